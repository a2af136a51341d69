package fw

import (
	"slices"

	"github.com/tfschemakit/tfschemakit/internal/decision"
	"github.com/tfschemakit/tfschemakit/internal/declare"
	"github.com/tfschemakit/tfschemakit/internal/engine"
	"github.com/tfschemakit/tfschemakit/internal/model"
)

// Helper holds the declarations of one modifier or type of package fwequiv.
type Helper struct {
	Parts           []Part
	RequiresReplace bool
	ReplaceSource   decision.Source
	// IsType marks a string type. It affects a plan only under Attach.
	IsType bool
}

// Part is one declaration of a helper.
type Part struct {
	// Name is the name of the function that created the part.
	Name    string
	Source  decision.Source
	Declare declare.Declaration
	// NeedsAttach marks a declaration that a plan modifier alone cannot implement.
	NeedsAttach bool
	// IsKey marks a declaration that the others on its attribute depend on.
	IsKey bool
}

// getHelper returns the helper that a plan modifier or a type stands for, or nil.
var getHelper func(any) *Helper

// RegisterHelperLookup is for package fwequiv, which defines the modifier and the type.
func RegisterHelperLookup(lookup func(any) *Helper) { getHelper = lookup }

// Declare makes the declarations of parts at c, keys first.
func Declare(c declare.Context, parts []Part) {
	for _, isKey := range []bool{true, false} {
		for _, part := range parts {
			if part.IsKey == isKey {
				c.Declare(part.Source, part.Declare)
			}
		}
	}
}

// NeedsAttach reports whether any of parts needs Attach.
func NeedsAttach(parts []Part) bool {
	return slices.ContainsFunc(parts, func(part Part) bool { return part.NeedsAttach })
}

// declareHelpers adds the helpers of c.Node to the model.
func declareHelpers(c declare.Context, isAttached bool) {
	var parts []Part
	for _, h := range getOrigin(c.Node).helpers {
		switch {
		case h.IsType && !isAttached, h.IsType && c.Node.WriteOnly:
		case c.Node.WriteOnly:
			c.ReportError(c.Path, "a modifier has no effect on a write-only attribute, which is never stored")
		default:
			parts = append(parts, h.Parts...)
		}
	}
	for _, part := range parts {
		if part.NeedsAttach && !isAttached {
			c.Helper = part.Source.Name()
			c.Errorf("needs fwequiv.Attach on the resource")
			return
		}
	}
	Declare(c, parts)
}

// GetMetaFunc returns a function that reads the provider's data for the resource of c.
func GetMetaFunc(c declare.Context) func() any {
	o := getOrigin(c.Node)
	return func() any { return o.binding.getMeta() }
}

// DeclareNullIsDistinct excludes c.Node and its children from every declaration that equates null with an empty value.
func DeclareNullIsDistinct(c declare.Context) {
	c.Node.Visit(func(n *model.Node) { n.HasDistinctNull = true })
}

// NullEqualityRule declares how null compares at Paths, or in every attribute if there are none.
type NullEqualityRule struct {
	Source   decision.Source
	Equality model.NullEquality
	Paths    []string
}

// AddTo implements [engine.Rule].
func (r NullEqualityRule) AddTo(c engine.Compiler) {
	if c.Dialect.IsSDKv2 {
		c.Errors.Addf("%s is for the plugin framework; SDKv2 always compares null so", r.Source)
		return
	}
	if len(r.Paths) == 0 {
		for _, n := range c.Resource.Attributes() {
			r.declare(n, false)
		}
	}
	for _, path := range r.Paths {
		target, ok := c.Resolve(path, engine.Anything)
		switch {
		case !ok:
		case target.Node().HasDistinctNull:
			c.Errors.Addf("%s names %q, which has NullIsDistinct", r.Source, path)
		default:
			isInSet := slices.ContainsFunc(target.Chain, func(n *model.Node) bool { return n.Kind == model.Set })
			for _, n := range target.Chain[0].Select(target.Path[1:]) {
				r.declare(n, isInSet)
			}
		}
	}
}

func (r NullEqualityRule) declare(n *model.Node, isInSet bool) {
	if n.HasDistinctNull || n.WriteOnly || isDynamic(n) {
		return
	}
	hasEmptyValue := n.Kind != model.Number && n.Kind != model.Bool
	if hasEmptyValue || r.Equality == model.NullEqualsZero {
		declare.Context{Node: n}.Declare(r.Source, func(c declare.Context) {
			c.Node.NullEquality, c.Node.HasDeclaredNullEquality = max(c.Node.NullEquality, r.Equality), true
			// SDKv2 reads "" as an omitted Computed argument, unless a set hashes it.
			if r.Equality == model.NullEqualsZero && n.Kind == model.String && n.Computed && n.Default == nil && !isInSet {
				c.Node.EmptyMatchesAny = true
			}
		})
	}
	for _, child := range n.Children() {
		r.declare(child, isInSet || n.Kind == model.Set)
	}
}
