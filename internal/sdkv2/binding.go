package sdkv2

import (
	"context"
	"fmt"
	"maps"
	"slices"

	"github.com/hashicorp/go-cty/cty"
	"github.com/hashicorp/terraform-plugin-sdk/v2/diag"
	"github.com/hashicorp/terraform-plugin-sdk/v2/helper/schema"

	"github.com/tfschemakit/tfschemakit/internal/attrpath"
	"github.com/tfschemakit/tfschemakit/internal/decision"
	"github.com/tfschemakit/tfschemakit/internal/engine"
	"github.com/tfschemakit/tfschemakit/internal/errlist"
	"github.com/tfschemakit/tfschemakit/internal/model"
)

// binding is one schema with its model and its compiled rules.
type binding struct {
	scope
	schemaScan
	program *engine.Program
	// needsUpdate means that the resource has no Update, but must be able to record a value.
	needsUpdate bool
	// withSuppressedSet lists the top-level attributes that contain a set for which isSuppressedSet is true.
	withSuppressedSet []*model.Node
	crudAttributes
}

// bindOptions is what a binding is built from, beside the schema.
type bindOptions struct {
	rules                  []engine.Rule
	hasCustomCustomizeDiff bool
	// canUpdate means that the resource has an Update. canAddUpdate means that Attach can still add one.
	canUpdate, canAddUpdate bool
	// providerFuncs identifies the resource in a panic.
	providerFuncs providerFuncs
}

// schemaScan lists the top-level attributes that Attach has work for even if no rule names them.
type schemaScan struct {
	// namesToBind is sorted.
	namesToBind []string
	// computedSets names the sets for which the SDK would lose an unknown value.
	computedSets []string
	// setsWithMaps names the sets to which the SDK would add an empty block.
	setsWithMaps []string
}

func scanSchema(fields map[string]*schema.Schema) (scan schemaScan) {
	for name, field := range fields {
		if needsBinding(field, false, false) {
			scan.namesToBind = append(scan.namesToBind, name)
		}
		if field.Type != schema.TypeSet {
			continue
		}
		if losesUnknownValue(field) {
			scan.computedSets = append(scan.computedSets, name)
		}
		isConfigurable := field.Optional || field.Required
		if isConfigurable && containsMapField(field) {
			scan.setsWithMaps = append(scan.setsWithMaps, name)
		}
	}
	slices.Sort(scan.namesToBind)
	return scan
}

func (s schemaScan) isEmpty() bool {
	return len(s.namesToBind)+len(s.computedSets)+len(s.setsWithMaps) == 0
}

// bind panics, listing every error, if a helper or a rule is invalid for fields.
func (o bindOptions) bind(fields map[string]*schema.Schema) *binding {
	// A data source may share the author's map, so that is not modified.
	b := &binding{scope: scope{fields: make(map[string]*schema.Schema, len(fields)+1)}}
	maps.Copy(b.fields, fields)
	b.schemaScan = scanSchema(b.fields)

	var errs errlist.List
	b.resource = newResourceOf(b.fields, func(path attrpath.Path, message string) { errs.Addf("attribute %q: %s", path, message) })
	for _, name := range b.namesToBind {
		if n := b.resource.Attribute(name); n.Contains(model.IsWriteOnly) {
			b.resource.LoadAll() // for reorderMovesWriteOnly
		}
	}
	forceNewRules := b.compile(o, &errs)
	if err := errs.Err("customizediff.Attach"); err != nil {
		panic(fmt.Sprintf("%v\n%s", err, describeResource(o.providerFuncs, fields)))
	}

	b.hasHiddenChanges = o.hasCustomCustomizeDiff || len(b.program.Plans) > 0
	b.bindAttributes()
	b.selectCRUDAttributes()
	if forceNewRules != nil {
		b.guard = &forceNewGuard{rules: forceNewRules}
	}
	if len(b.program.Replaces) > 0 && fields["id"] == nil {
		b.fields["id"] = newID()
	}
	if len(b.program.Decisions) > 0 {
		registerByAddress(b)
	}
	return b
}

// compile sets b.program. It also returns the rules for cleared ForceNew flags by themselves, or nil.
func (b *binding) compile(options bindOptions, errs *errlist.List) (forceNewRules *engine.Program) {
	c := engine.NewCompiler(b.resource, newDialect(false), errs)
	for _, rule := range options.rules {
		c.Add(rule)
	}
	b.program = c.Program
	rules := extractForceNewRules(c.Program, options)
	b.rejectUnrecordable(options, errs)
	if len(rules) == 0 {
		c.Finish()
		return nil
	}
	b.needsUpdate = !options.canUpdate
	guard := engine.NewCompiler(b.resource, newDialect(false), errs)
	for _, rule := range rules {
		c.Add(rule)
		guard.Add(rule)
	}
	c.Finish()
	guard.Finish()
	return guard.Program
}

// rejectUnrecordable reports each IgnoreUnrecorded, which would ignore every edit after an import if it could not record a value.
func (b *binding) rejectUnrecordable(options bindOptions, errs *errlist.List) {
	for _, n := range b.resource.Attributes() {
		switch {
		case !containsIgnoredWhileUnset(n):
		case !options.canUpdate && !options.canAddUpdate:
			errs.Addf("attribute %q: diffsuppress.IgnoreUnrecorded records a value in an update, and Attach cannot add an Update "+
				"to a resource with a SchemaFunc; set UpdateContext to schema.NoopContext", n.Name)
		case !canRecordUnset(n):
			errs.Addf("attribute %q: diffsuppress.IgnoreUnrecorded cannot record a value that has ForceNew in a set with a custom suppressor; "+
				"replace that suppressor with diffsuppress.By", n.Name)
		}
	}
}

func (b *binding) bindAttributes() {
	for _, n := range b.resource.Attributes() {
		_, isScanned := slices.BinarySearch(b.namesToBind, n.Name)
		// ResourceDiff.ForceNew needs a copy of the blocks that has no nested SchemaFunc.
		isReplacingBlock := n.IsObjectCollection() && slices.Contains(b.program.Replaces, n.Name)
		isDeclared := isReplacingBlock || hasDeclaration(n)
		if isScanned || isDeclared {
			attribute := binder{scope: &b.scope, attribute: n, isDeclared: isDeclared}
			b.fields[n.Name] = attribute.bind(n, attrpath.Path{n.Step()})
		}
		if n.Contains(isSuppressedSet) {
			b.withSuppressedSet = append(b.withSuppressedSet, n)
		}
	}
}

// hasDeclaration reports whether n contains a helper, a key or one of the library's hashes.
func hasDeclaration(n *model.Node) bool {
	return n.IsDeclared() || n.Contains(func(n *model.Node) bool {
		return n.Key != nil || getOrigin(n).hasher != nil || hadForceNew(n)
	})
}

// isCurrent is false for an attribute that the author has deleted or reassigned since Attach.
func (b *binding) isCurrent(n *model.Node) bool { return b.fields[n.Name] == getOrigin(n).boundSchema }

func (b *binding) validate(ctx context.Context, config cty.Value) diag.Diagnostics {
	r := &engine.Run{Ctx: ctx, View: &model.View{Config: func(n *model.Node) model.Value { return readConfig(config, n) }}}
	b.program.Validate(r)
	return toDiagnostics(r)
}

func toDiagnostics(r *engine.Run) (diags diag.Diagnostics) {
	for _, d := range r.Diagnostics {
		severity := diag.Error
		if d.IsWarning {
			severity = diag.Warning
		}
		diags = append(diags, diag.Diagnostic{Severity: severity, Summary: d.Summary, Detail: d.Detail, AttributePath: toCtyPath(d.Path)})
	}
	return append(diags, diag.FromErr(r.Err)...)
}

func (b *binding) customize(ctx context.Context, d *schema.ResourceDiff, meta any) error {
	if b.guard != nil {
		b.guard.recordPlan(d.Id())
	}
	if decision.IsEnabled(ctx) {
		b.explainSets(ctx, d)
	}
	if err := b.restoreUnknownSets(d); err != nil {
		return err
	}
	if b.program.IsEmpty() {
		return nil
	}
	config := getRawConfig(d, b.fields)
	if config.IsNull() {
		return errNoConfig
	}
	host := newDiffHost(d, config, func(name string) *schema.Schema { return b.fields[name] })
	host.mayBeCleared = b.hasHiddenChanges
	return host.run(ctx, b.program, meta)
}
