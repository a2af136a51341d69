package plantest

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"maps"
	"slices"
	"strings"

	"github.com/hashicorp/terraform-plugin-go/tfprotov5"
	"github.com/hashicorp/terraform-plugin-go/tfprotov6"
	"github.com/hashicorp/terraform-plugin-sdk/v2/helper/schema"

	"github.com/tfschemakit/tfschemakit/internal/tfcli"
	"github.com/tfschemakit/tfschemakit/plantest/internal/clifile"
	"github.com/tfschemakit/tfschemakit/plantest/internal/config"
	"github.com/tfschemakit/tfschemakit/plantest/internal/terraform"
)

// testedResource is the resource under test, in its running provider.
type testedResource struct {
	resource       *terraform.Resource
	redactedSchema *terraform.Block // the resource's schema, with every attribute to redact marked as sensitive
	anyLabel       bool             // a pasted block may name any type, as the provider has only one
	interceptor    *terraform.Interceptor
	// openCLI serves the provider to a CLI, in the provider's own protocol.
	openCLI func(name string) (*tfcli.Workspace, error)
}

func (c Case) startResource(ctx context.Context) (testedResource, error) {
	if count(c.Resource != nil, c.Provider != nil, c.Server != nil, c.Server6 != nil) != 1 {
		return testedResource{}, errors.New("set exactly one of Case.Resource, Case.Provider, Case.Server and Case.Server6")
	}
	s := testedResource{interceptor: &terraform.Interceptor{Unconfigured: c.ProviderConfig == "" && !c.hasStep(Step.callsAPI)}}
	server, err := s.start(c)
	if err != nil {
		return testedResource{}, err
	}
	provider, err := terraform.Connect(ctx, server)
	if err != nil && c.Server != nil {
		err = fmt.Errorf("%w\nIf the provider has nested attributes, it needs protocol 6: set Case.Server6", err)
	}
	if err != nil {
		return testedResource{}, err
	}
	typeName, err := c.selectType(provider.Types())
	if err != nil {
		return testedResource{}, err
	}
	s.resource, s.redactedSchema = provider.Resource(typeName), provider.Resource(typeName).Schema
	// newServer5 may have removed the other types from the copy of Case.Provider.
	hasRemovedTypes := c.Provider != nil && len(c.Provider.ResourcesMap) > 1
	s.anyLabel = c.Type == "" && len(provider.Types()) == 1 && !hasRemovedTypes
	if c.Resource != nil {
		markSensitive(s.redactedSchema, c.Resource, false)
	} else if c.Provider != nil {
		markSensitive(s.redactedSchema, c.Provider.ResourcesMap[typeName], false)
	}
	return s, nil
}

// start starts the case's provider, and returns it as the builtin engine calls it.
func (s *testedResource) start(c Case) (terraform.Server, error) {
	if c.Server6 != nil {
		server := s.interceptor.Wrap6(c.Server6())
		s.openCLI = func(name string) (*tfcli.Workspace, error) {
			return tfcli.Open6(name, map[string]tfprotov6.ProviderServer{clifile.Source: server})
		}
		return server, nil
	}
	server, err := c.newServer5()
	if err != nil {
		return nil, err
	}
	server = s.interceptor.Wrap5(server)
	s.openCLI = func(name string) (*tfcli.Workspace, error) {
		return tfcli.Open(name, map[string]tfprotov5.ProviderServer{clifile.Source: server})
	}
	return terraform.UpgradeServer(server), nil
}

func (c Case) newServer5() (tfprotov5.ProviderServer, error) {
	var p schema.Provider
	switch {
	case c.Server != nil:
		return c.Server(), nil
	case c.Resource != nil:
		p.ResourcesMap = map[string]*schema.Resource{cmp.Or(c.Type, "test_resource"): withCRUD(c.Resource)}
	default:
		typeName, err := c.selectType(slices.Sorted(maps.Keys(c.Provider.ResourcesMap)))
		if err != nil {
			return nil, err
		}
		// Publishing a thousand other schemas would take longer than the case.
		// They stay only for an importer, which may return objects of any type.
		p = *c.Provider
		p.DataSourcesMap = nil
		if !c.hasStep(Step.imports) {
			p.ResourcesMap = map[string]*schema.Resource{typeName: p.ResourcesMap[typeName]}
		}
	}
	if err := p.InternalValidate(); err != nil {
		return nil, fmt.Errorf("the SDK rejects the schema: %w", err)
	}
	return schema.NewGRPCProviderServer(&p), nil
}

// selectType returns Case.Type, or the only type, or that of the first pasted block.
func (c Case) selectType(names []string) (string, error) {
	typeName, from := c.Type, "Case.Type"
	if typeName == "" && len(names) == 1 {
		return names[0], nil
	}
	for _, s := range c.Steps {
		for _, source := range []string{s.PriorConfig, s.Config} {
			if typeName != "" {
				break
			}
			if body, err := config.Parse("", source); err == nil && body.Label != "" { // the step reports an error
				typeName, from = body.Label, "the type of the resource block"
			}
		}
	}
	if slices.Contains(names, typeName) {
		return typeName, nil
	}
	if len(names) > 10 {
		names = append(names[:10], "...")
	}
	return "", fmt.Errorf("%s is %q, but must be one of the provider's resource types: [%s]", from, typeName, strings.Join(names, ", "))
}

func (c Case) hasStep(test func(Step) bool) bool {
	return slices.ContainsFunc(c.Steps, test)
}

func (s Step) callsAPI() bool {
	return !s.PlanOnly || s.imports()
}
