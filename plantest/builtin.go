package plantest

import (
	"context"
	"errors"
	"slices"

	"github.com/tfschemakit/tfschemakit/plantest/internal/config"
	"github.com/tfschemakit/tfschemakit/plantest/internal/terraform"
)

// builtin runs each command as a CLI would, with the state in memory.
type builtin struct {
	resource   *terraform.Resource
	provider   *config.Body
	hasPlanned bool

	config  terraform.Config
	stored  terraform.StoredObject
	prior   terraform.Object // refreshed for planned, and stored only if that is applied
	planned terraform.Plan

	// What the config passes to sensitive, and what it did at the last apply.
	marked, storedMarked []string
}

func (b *builtin) setConfig(body *config.Body) (err error) {
	b.marked = nil
	for _, path := range terraform.SortPaths(slices.Clone(body.Sensitive)) {
		if a, _ := b.resource.Schema.AttributeAt(path); !a.Sensitive && !a.WriteOnly {
			b.marked = append(b.marked, path.String())
		}
	}
	b.config, err = body.Decode(b.resource.Schema)
	return err
}

func (b *builtin) setState(s terraform.StoredObject) error {
	b.stored = s
	return nil
}

func (b *builtin) state() (terraform.StoredObject, error) { return b.stored, nil }

func (b *builtin) close() error { return nil }

// configure hands the provider its block. Unless known is set, unknown(x) is unknown.
func configure(ctx context.Context, r *terraform.Resource, provider *config.Body, known bool) error {
	c, err := provider.Decode(r.ProviderSchema)
	if err != nil {
		return err
	}
	if known {
		return r.Configure(ctx, c.AtApply)
	}
	return r.Configure(ctx, c.AtPlan)
}

func (b *builtin) importID(ctx context.Context, id string) error {
	if err := configure(ctx, b.resource, b.provider, true); err != nil {
		return err
	}
	imported, err := b.resource.Import(ctx, id)
	if err == nil {
		b.stored, err = b.resource.Store(imported)
	}
	return err
}

func (b *builtin) plan(ctx context.Context, refresh, destroy bool) (terraform.Change, error) {
	return b.planWith(ctx, refresh, destroy, destroy)
}

func (b *builtin) planWith(ctx context.Context, refresh, destroy, providerKnown bool) (_ terraform.Change, err error) {
	r, written := b.resource, b.config.AtPlan
	if err = r.Validate(ctx, written); err != nil {
		return terraform.Change{}, err
	}
	if err = configure(ctx, r, b.provider, providerKnown); err != nil {
		return terraform.Change{}, err
	}
	// Terraform validates before the provider is configured, and again after.
	if !b.hasPlanned {
		if err = r.Validate(ctx, written); err != nil {
			return terraform.Change{}, err
		}
	}
	b.hasPlanned = true
	if b.prior, err = r.Load(ctx, b.stored); err == nil && refresh {
		b.prior, err = r.Refresh(ctx, b.prior)
	}
	if err != nil {
		return terraform.Change{}, err
	}
	if destroy && refresh && b.stored.Exists() {
		// Terraform refreshes by making an ordinary plan, which can fail.
		if _, err = r.Plan(ctx, b.prior, written, b.config.Lifecycle); err != nil {
			return terraform.Change{}, err
		}
	}
	if destroy {
		written = r.Null()
	}
	b.planned, err = r.Plan(ctx, b.prior, written, b.config.Lifecycle)
	if b.planned.Action == terraform.NoChange && !destroy && !slices.Equal(b.marked, b.storedMarked) {
		b.planned.Action = terraform.Update // of the state alone
	}
	return b.planned.Change, err
}

func (b *builtin) apply(ctx context.Context) (err error) {
	r := b.resource
	b.storedMarked = b.marked
	if b.stored, err = r.Store(b.prior); err != nil || b.planned.Action == terraform.NoChange {
		return err
	}
	if err := configure(ctx, r, b.provider, true); err != nil {
		return err
	}
	prior, err := r.Load(ctx, b.stored)
	if err != nil {
		return err
	}
	left, failure := r.Apply(ctx, prior, b.planned, b.config)
	b.stored, err = r.Store(left)
	return errors.Join(failure, err)
}

func (b *builtin) planAgain(ctx context.Context) (terraform.Change, error) {
	b.config.AtPlan = b.config.AtApply
	return b.planWith(ctx, true, false, true)
}
