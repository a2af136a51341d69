package sdkv2

import (
	"context"

	"github.com/hashicorp/terraform-plugin-sdk/v2/helper/schema"

	"github.com/tfschemakit/tfschemakit/internal/engine"
	"github.com/tfschemakit/tfschemakit/internal/errlist"
	"github.com/tfschemakit/tfschemakit/internal/model"
)

// Build returns rules as a CustomizeDiffFunc, which reads the schema by reflection in each plan.
func Build(rules []engine.Rule) schema.CustomizeDiffFunc {
	const caller = "customizediff.Build"
	_, errs := compileRules(nil, rules, newDialect(true))
	errs.Panic(caller)
	return func(ctx context.Context, d *schema.ResourceDiff, meta any) error {
		config := getRawConfig(d, nil)
		if config.IsNull() {
			return errNoConfig
		}
		program, errs := compileRules(reflectResource(d, config.Type(), nil), rules, newDialect(true))
		for _, target := range program.Reinstalled {
			if target.Node().ForceNew {
				errs.Addf("Reinstall recomputes %q, whose ForceNew would then replace the resource; use Attach", target.Path)
			}
		}
		if err := errs.Err(caller); err != nil {
			return err
		}
		host := newDiffHost(d, config, func(name string) *schema.Schema { return reflectAttribute(d, config.Type(), name) })
		host.noSchemaFuncs, host.mayBeCleared = true, true
		return host.run(ctx, program, meta)
	}
}

// compileRules validates only the syntax of paths if resource is nil.
func compileRules(resource *model.Resource, rules []engine.Rule, dialect engine.Dialect) (*engine.Program, *errlist.List) {
	c := engine.NewCompiler(resource, dialect, new(errlist.List))
	for _, rule := range rules {
		c.Add(rule)
	}
	c.Finish()
	return c.Program, c.Errors
}
