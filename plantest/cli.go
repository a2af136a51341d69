package plantest

import (
	"context"
	"fmt"
	"os"

	"github.com/hashicorp/terraform-exec/tfexec"

	"github.com/tfschemakit/tfschemakit/internal/tfcli"
	"github.com/tfschemakit/tfschemakit/plantest/internal/clifile"
	"github.com/tfschemakit/tfschemakit/plantest/internal/config"
	"github.com/tfschemakit/tfschemakit/plantest/internal/terraform"
)

// cli has tofu or terraform run each command.
type cli struct {
	workspace *tfcli.Workspace
	resource  *terraform.Resource
	module    clifile.Module
}

func startCLI(name string, s testedResource, provider *config.Body) (driver, error) {
	dir, err := os.Getwd()
	if err != nil {
		return nil, err
	}
	workspace, err := s.openCLI(name)
	if err != nil {
		return nil, fmt.Errorf("starting the engine: %w", err)
	}
	return &cli{workspace: workspace, resource: s.resource, module: clifile.Module{Type: s.resource.Type, Provider: provider, Dir: dir}}, nil
}

func (c *cli) close() error { return c.workspace.Close() }

func (c *cli) setConfig(body *config.Body) error {
	c.module.Resource = body
	c.module.Serial++
	return nil
}

func (c *cli) writeConfig(providerKnown bool) error {
	c.module.ProviderKnown = providerKnown
	return c.workspace.SetConfig(c.module.String())
}

func (c *cli) setState(s terraform.StoredObject) error {
	file, err := clifile.WriteState(c.resource.Type, s)
	if err != nil {
		return err
	}
	return c.workspace.SetState(file)
}

func (c *cli) state() (terraform.StoredObject, error) {
	file, err := c.workspace.State()
	if err != nil || len(file) == 0 {
		return terraform.StoredObject{}, err
	}
	return clifile.ReadState(c.resource.Type, file)
}

func (c *cli) importID(ctx context.Context, id string) error {
	if err := c.writeConfig(true); err != nil {
		return err
	}
	return c.workspace.Import(ctx, c.resource.Type+"."+clifile.Name, id)
}

func (c *cli) plan(ctx context.Context, refresh, destroy bool) (terraform.Change, error) {
	if err := c.writeConfig(destroy); err != nil {
		return terraform.Change{}, err
	}
	if _, err := c.workspace.Plan(ctx, tfexec.Refresh(refresh), tfexec.Destroy(destroy)); err != nil {
		return terraform.Change{}, err
	}
	return c.show(ctx)
}

func (c *cli) apply(ctx context.Context) error {
	return c.workspace.Apply(ctx)
}

// planAgain saves a run of the CLI when the plan is empty, as it nearly always is.
func (c *cli) planAgain(ctx context.Context) (terraform.Change, error) {
	if changes, err := c.workspace.Plan(ctx); err != nil || !changes {
		return terraform.Change{Action: terraform.NoChange}, err
	}
	return c.show(ctx)
}

func (c *cli) show(ctx context.Context) (terraform.Change, error) {
	plan, err := c.workspace.Show(ctx)
	if err != nil {
		return terraform.Change{}, err
	}
	return clifile.ReadPlan(c.resource, plan)
}
