package engine

import (
	"slices"

	"github.com/tfschemakit/tfschemakit/internal/model"
)

// SplitValue is one value of the API that the schema represents as two attributes.
type SplitValue struct {
	Primary, Secondary model.Target
	// Join converts the plan or state to what CRUD functions see. It may be nil.
	Join func(Parts) Parts
	// Split converts what a CRUD function has stored back to the schema's representation.
	Split func(Response) Parts
	// IsAlias means that Secondary is another name for all or part of Primary.
	// Aliases are joined first, so that other split values see the complete Primary.
	IsAlias bool
	// IsMapPart means that Primary is a map which includes Secondary. On SDKv2 the
	// provider joins and splits such a value by calling the rule's methods.
	IsMapPart bool

	// sharedDepth is the number of steps to the element that contains both attributes.
	sharedDepth int
}

// Parts contains the two values of a [SplitValue].
type Parts struct{ Primary, Secondary model.Value }

// Response is the argument of [SplitValue.Split].
type Response struct {
	// Remote is what the CRUD function has stored.
	Remote Parts
	// Prior is the plan, or the state before a Read, as it was before Join.
	Prior Parts
	// Config is null in a Read.
	Config Parts
	IsRead bool
	// Meta is the provider's data.
	Meta any
}

// AddSplitValue adds split. Its two paths must have the same *, or none.
func (c Compiler) AddSplitValue(ruleName string, split SplitValue) {
	a, b := split.Primary.Path, split.Secondary.Path
	for a[split.sharedDepth:].HasEvery() || b[split.sharedDepth:].HasEvery() {
		split.sharedDepth++
		if split.sharedDepth >= min(len(a), len(b)) || !slices.Equal(a[:split.sharedDepth], b[:split.sharedDepth]) {
			c.Errors.Addf("%s: %q and %q must each name one value, or be under the same *", ruleName, a, b)
			return
		}
	}
	c.SplitValues = append(c.SplitValues, split)
}

func (p *Program) sortSplitValues() {
	var aliases, others []SplitValue
	for _, split := range p.SplitValues {
		if split.IsAlias {
			aliases = append(aliases, split)
		} else {
			others = append(others, split)
		}
	}
	p.SplitValues = slices.Concat(aliases, others)
}

// FindAliases returns the split values that are aliases into primary. Call it once all rules are compiled.
func (p *Program) FindAliases(primary model.Target) []SplitValue {
	return slices.DeleteFunc(slices.Clone(p.SplitValues), func(split SplitValue) bool {
		return !split.IsAlias || !slices.Equal(split.Primary.Path, primary.Path)
	})
}

// JoinValues returns a plan or state as CRUD functions see it. root is an object
// that has at least the attributes of the split values, and resource is its value.
func (p *Program) JoinValues(root *model.Node, resource model.Value) model.Value {
	for _, split := range p.SplitValues {
		resource = split.join(root, resource)
	}
	return resource
}

func (s SplitValue) join(root *model.Node, resource model.Value) model.Value {
	if s.Join == nil {
		return resource
	}
	return splitWalker{SplitValue: s, convert: func(r Response) Parts { return s.Join(r.Remote) }}.walk(root, 0, operands{remote: resource})
}

// SplitResponse undoes JoinValues on remote, which a CRUD function has stored. prior is
// the plan or state before JoinValues. config is null for a Read.
func (p *Program) SplitResponse(root *model.Node, meta any, config, prior, remote model.Value) model.Value {
	// Each split value is undone against the prior value that its own Join received.
	stages := []model.Value{prior}
	for i, split := range p.SplitValues {
		stages = append(stages, split.join(root, stages[i]))
	}
	readAttribute := func(resource model.Value) func(*model.Node) model.Value {
		return func(n *model.Node) model.Value { return resource.At(root.FieldIndex(n.Name)) }
	}
	view := &model.View{Config: readAttribute(stages[len(stages)-1]), State: readAttribute(remote)}
	for i, split := range slices.Backward(p.SplitValues) {
		convert := func(r Response) Parts {
			r.Meta, r.IsRead = meta, config.IsNull()
			return split.Split(r)
		}
		remote = splitWalker{split, view, convert}.walk(root, 0, operands{config: config, prior: stages[i], joined: stages[i+1], remote: remote})
	}
	return remote
}
