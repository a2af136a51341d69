package main

import (
	"context"
	"errors"
	"fmt"
	"strings"

	"github.com/hashicorp/terraform-plugin-go/tfprotov5"
	"github.com/hashicorp/terraform-plugin-sdk/v2/helper/schema"

	"github.com/tfschemakit/tfschemakit/examples/internal/cloud"
	"github.com/tfschemakit/tfschemakit/examples/internal/example"
	"github.com/tfschemakit/tfschemakit/internal/tfcli"
	"github.com/tfschemakit/tfschemakit/plantest"
)

// playDeleteOrder plays the one story that has several resources.
func playDeleteOrder(ctx context.Context, s scene) (outcome, error) {
	play := dropAddressWithCLI
	if s.engine == plantest.Builtin {
		play = replayDropAddress
	}
	refusal, err := play(ctx, s)
	if err != nil {
		return outcome{}, err
	}
	o := outcome{verdict: "applied in one run"}
	if refusal != "" {
		summary, detail, explained := strings.Cut(refusal, ": ")
		o.verdict = "error: " + summary
		if explained {
			o.details = strings.Split(detail, "\n")
		}
	}
	return o.withCalls(ctx, s.api, 3) // two addresses and the group
}

// dropAddressWithCLI returns the error of the second apply, if it has one, as
// "summary: detail".
func dropAddressWithCLI(ctx context.Context, s scene) (refusal string, err error) {
	server := schema.NewGRPCProviderServer(s.provider(s.api))
	workspace, err := tfcli.Open(string(s.engine), map[string]tfprotov5.ProviderServer{example.Name: server})
	if err != nil {
		return "", err
	}
	defer func() { err = errors.Join(err, workspace.Close()) }()

	apply := func(resources string) error {
		if err := workspace.SetConfig(fmt.Sprintf("provider %q {\n%s\n}\n%s", example.Name, s.settings, resources)); err != nil {
			return err
		}
		if _, err := workspace.Plan(ctx); err != nil {
			return err
		}
		return workspace.Apply(ctx)
	}
	if err := apply(s.config.before()); err != nil {
		return "", err
	}
	err = apply(s.config.after())
	if reported, ok := errors.AsType[*tfcli.Error](err); ok {
		return reported.Error(), nil
	}
	return "", err
}

// replayDropAddress does what both CLIs do with the story's configuration: it
// deletes the address and, only if that works, turns to the group.
func replayDropAddress(ctx context.Context, s scene) (refusal string, err error) {
	err = errors.Join(
		s.api.CreateAddress(ctx, cloud.Address{Name: "web", Subnet: "10.0.0.1/32"}),
		s.api.CreateAddress(ctx, cloud.Address{Name: "db", Subnet: "10.0.0.2/32"}),
		s.api.CreateGroup(ctx, cloud.Group{Name: "servers", Members: []string{"web", "db"}}),
	)
	if err != nil {
		return "", err
	}
	play := func(resourceType string, step plantest.Step) ([]plantest.Result, error) {
		return plantest.Play(ctx, plantest.Case{
			Provider: s.provider(s.api), ProviderConfig: s.settings, Type: resourceType,
			Engine: plantest.Builtin, Steps: []plantest.Step{step},
		})
	}
	results, err := play("example_address", plantest.Step{Import: "db", Config: "name = \"db\"\nsubnet = \"10.0.0.2/32\"", Destroy: true})
	if err != nil {
		if len(results) == 1 && results[0].Err != nil {
			return strings.TrimPrefix(results[0].Err.Error(), "apply: "), nil
		}
		return "", err
	}
	_, err = play("example_group", plantest.Step{Import: "servers", Config: "name = \"servers\"\nmember { name = \"web\" }"})
	return "", err
}
