package fw

import (
	"context"
	"reflect"
	"slices"
	"sync"
	"sync/atomic"

	"github.com/hashicorp/terraform-plugin-framework/diag"
	"github.com/hashicorp/terraform-plugin-framework/resource/schema"

	"github.com/tfschemakit/tfschemakit/internal/attrpath"
	"github.com/tfschemakit/tfschemakit/internal/declare"
	"github.com/tfschemakit/tfschemakit/internal/engine"
	"github.com/tfschemakit/tfschemakit/internal/errlist"
	"github.com/tfschemakit/tfschemakit/internal/model"
	"github.com/tfschemakit/tfschemakit/rule"
)

var dialect = engine.Dialect{Replace: "Replace", StaticReplace: "RequiresReplace"}

// binding is the model and the compiled rules of one resource type in one provider server.
type binding struct {
	root    *model.Node
	program *engine.Program
	errors  errlist.List
	// hasDeclarations is true if the resource has a helper or a rule.
	hasDeclarations bool
	// tracked holds the indexes of the top-level attributes that are declared or may need a repair.
	tracked []int
	// hasConfiguredPaths is true if private state holds a [configuredPaths].
	hasConfiguredPaths bool

	meta       atomic.Pointer[any] // the provider's data
	hasPlanned atomic.Bool         // ModifyPlan has been called
}

// The framework creates a resource for each request, but caches one schema for
// each type. So the addresses of that schema's maps identify a binding.
var bindings sync.Map // bindingKey to cachedBinding

type bindingKey struct {
	attributes, blocks uintptr
	isAttached         bool
}

type cachedBinding struct {
	schema schema.Schema // retained, so that no other schema gets its addresses
	get    func() *binding
}

func newBindingKey(s schema.Schema, isAttached bool) bindingKey {
	return bindingKey{reflect.ValueOf(s.Attributes).Pointer(), reflect.ValueOf(s.Blocks).Pointer(), isAttached}
}

// loadBinding calls build at most once for a schema. A unit test's request may have no schema.
func loadBinding(requestSchema any, isAttached bool, build func() *binding) *binding {
	s, ok := requestSchema.(schema.Schema)
	if !ok {
		return build()
	}
	key := newBindingKey(s, isAttached)
	entry, ok := bindings.Load(key)
	if !ok {
		entry, _ = bindings.LoadOrStore(key, cachedBinding{s, sync.OnceValue(build)})
	}
	return entry.(cachedBinding).get()
}

func newBinding(ctx context.Context, s schema.Schema, isAttached bool, rules []rule.Rule) *binding {
	b := &binding{root: newTypeNode(ctx, "", s.Type()), hasDeclarations: len(rules) > 0}
	loadFields(ctx, b.root, s)
	var names []string
	r := &model.Resource{Names: func() []string { return names }}
	for _, n := range b.root.Fields {
		r.Add(n)
		names = append(names, n.Name)
	}
	walkNodes(b.root, nil, func(n *model.Node, at attrpath.Path) {
		getOrigin(n).binding = b
		declareHelpers(declare.Context{Node: n, Path: at, Resource: r, Dialect: dialect, ReportError: b.addError}, isAttached)
	})
	compiler := engine.NewCompiler(r, dialect, &b.errors)
	b.program = compiler.Program
	b.compileRules(compiler, rules, isAttached)
	for _, target := range b.program.Recomputes {
		getOrigin(target.Node()).preservesComputed = true
	}
	for i, n := range b.root.Fields {
		b.classifyAttribute(i, n)
	}
	if !isAttached {
		walkNodes(b.root, nil, func(n *model.Node, at attrpath.Path) {
			target, _ := b.root.Resolve(at)
			b.validateStandalone(n, at, target.Chain[:len(at)-1])
		})
	}
	return b
}

// compileRules compiles rules, and then the rules that the schema's helpers stand for.
func (b *binding) compileRules(compiler engine.Compiler, rules []rule.Rule, isAttached bool) {
	var replacingNodes []*model.Node
	var replacingRules []func()
	walkNodes(b.root, nil, func(n *model.Node, at attrpath.Path) {
		o := getOrigin(n)
		switch {
		case o.resetsOnRemoval, enclosesReset(n):
			rules = append(slices.Clip(rules), resetRule{at.String()})
		case n.Computed && n.Default == nil && !n.ServerDefault.IsNull():
			// The plan can show the value of OmittedIs.
			serverDefault := n.ServerDefault
			n.Default = func() model.Value { return serverDefault }
		}
		if i := slices.IndexFunc(o.helpers, func(h *Helper) bool { return h.RequiresReplace }); i >= 0 && isAttached {
			static := compiler
			static.StaticSource, n.ForceNew = &o.helpers[i].ReplaceSource, true
			replacingRules = append(replacingRules, func() { static.Add(rule.ReplaceIf(rule.Always, at.String())) })
		}
		if n.ForceNew || o.hasStockRequiresReplace && !n.WriteOnly {
			replacingNodes, n.ForceNew = append(replacingNodes, n), true
		}
	})
	for _, each := range rules {
		compiler.Add(each)
	}
	// A replacing rule rejects a node that has ForceNew. These rules implement that flag.
	for _, n := range replacingNodes {
		n.ForceNew = false
	}
	for _, add := range replacingRules {
		add()
	}
	for _, n := range replacingNodes {
		n.ForceNew = true
	}
	for _, split := range b.program.SplitValues {
		// CRUD functions see one map for both attributes, so they cannot tell which of the two is null.
		primary, secondary := split.Primary.Node(), split.Secondary.Node()
		isRename := split.IsAlias && primary.Kind == secondary.Kind
		if primary.Kind == model.Map && !isRename {
			primary.NullEquality = max(primary.NullEquality, model.NullEqualsEmpty)
			secondary.NullEquality = max(secondary.NullEquality, model.NullEqualsEmpty)
		}
	}
	compiler.Finish()
}

// classifyAttribute sets the origin fields of the top-level attribute n, which has index i.
func (b *binding) classifyAttribute(i int, n *model.Node) {
	o := getOrigin(n)
	if widest := n.WithAllConditions(); widest != n {
		widest.Finish()
		widest.Visit(func(n *model.Node) {
			if !n.IsMapEntry { // which shares its origin with the other entries
				getOrigin(n).withAllConditions = n
			}
		})
	}
	hasHelper := n.Contains(func(n *model.Node) bool { return len(getOrigin(n).helpers) > 0 })
	hasRuleDeclaration := n.Contains(func(n *model.Node) bool {
		return len(n.Forms) > 0 || n.Key != nil || n.NullEquality != model.NullIsDistinct
	})
	isSplit := slices.ContainsFunc(b.program.SplitValues, func(split engine.SplitValue) bool {
		return split.Primary.Path[0].Name == n.Name || split.Secondary.Path[0].Name == n.Name
	})
	o.isRuleTarget = slices.Contains(b.program.Plans, n.Name)
	o.isDeclared = hasHelper || hasRuleDeclaration || isSplit || o.isRuleTarget
	// A rule's declaration cannot affect the plan of an attribute that is only computed.
	isAffected := hasRuleDeclaration && n.IsConfigurable()
	o.isAlwaysDeferred = o.isNested && (hasHelper || isAffected || o.isRuleTarget)
	b.hasDeclarations = b.hasDeclarations || o.isDeclared
	b.hasConfiguredPaths = b.hasConfiguredPaths || containsConfiguredPath(n)
	if o.isDeclared || n.Contains(isRemovable) || n.Contains(isSetWithDefaults) {
		b.tracked = append(b.tracked, i)
	}
}

func (b *binding) addError(at attrpath.Path, problem string) {
	b.errors.Addf("attribute %q: %s", at, problem)
}

// validate adds one diagnostic that lists every invalid declaration, and reports whether there is none.
func (b *binding) validate(diags *diag.Diagnostics) bool {
	err := b.errors.Err("fwequiv")
	if err != nil {
		diags.AddError("Invalid plan modifier or rule", "This is an error in the provider. "+err.Error())
	}
	return err == nil
}

// getMeta returns the provider's data, which is nil until the provider is configured.
func (b *binding) getMeta() any {
	if meta := b.meta.Load(); meta != nil {
		return *meta
	}
	return nil
}

// newView returns a view of the config and the prior state of the whole resource.
func (b *binding) newView(config, prior model.Value) *model.View {
	return &model.View{Config: b.newAttributeReader(config), State: b.newAttributeReader(prior), Creating: prior.IsNull()}
}

func (b *binding) newAttributeReader(object model.Value) func(*model.Node) model.Value {
	return func(n *model.Node) model.Value { return object.At(b.root.FieldIndex(n.Name)) }
}

func appendRunDiagnostics(run *engine.Run, diags *diag.Diagnostics) {
	for _, found := range run.Diagnostics {
		var d diag.Diagnostic = diag.NewErrorDiagnostic(found.Summary, found.Detail)
		if found.IsWarning {
			d = diag.NewWarningDiagnostic(found.Summary, found.Detail)
		}
		if len(found.Path) > 0 {
			d = diag.WithPath(toFrameworkPath(found.Path), d)
		}
		diags.Append(d)
	}
	if run.Err != nil {
		diags.AddError("Cannot apply the resource's rules", run.Err.Error())
	}
}
