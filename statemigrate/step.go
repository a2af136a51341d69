package statemigrate

import (
	"context"

	"github.com/hashicorp/terraform-plugin-go/tftypes"

	"github.com/tfschemakit/tfschemakit/internal/attrpath"
	"github.com/tfschemakit/tfschemakit/internal/errlist"
)

// Step is one change to stored state. An invalid argument, such as a malformed path, makes
// [Attach], [Upgrade] or [JSON] panic.
type Step struct {
	name  string
	build func(b *builder) action
}

// action returns a changed copy of v. It copies only the maps and lists on the
// way to what it changes, and shares the rest with v.
type action func(r *run, v any) (any, error)

// run is what one upgrade of one resource knows.
type run struct {
	ctx     context.Context
	meta    any
	intBits int
	schema  tftypes.Type // of the latest version, or nil if that is unknown
}

// builder turns steps into actions, and records what they do to the state's shape.
type builder struct {
	errs  errlist.List
	step  string        // the name of the step being built
	scope attrpath.Path // the block that an enclosing OnlyIf runs its steps on

	isConditional bool // the step is inside an OnlyIf
	isSDKState    bool // SDKv2 wrote the state that the step upgrades
	lacksSchema   bool // the steps will run without the resource's schema

	typeEffects  []func(*typeTrace)
	destinations []destination
	relocations  []relocation
	known        []attrpath.Path // where this version's state can have values; nil if that is not known
	mutates      bool            // an author's function writes to the state
}

func (b *builder) errorf(format string, args ...any) {
	b.errs.Addf("%s: "+format, append([]any{b.step}, args...)...)
}

// path parses text, and returns it relative to the current scope. After an
// error it returns a placeholder, so that later errors are reported too.
func (b *builder) path(text string) attrpath.Path {
	path, err := attrpath.Parse(text)
	switch {
	case err != nil:
		b.errorf("%v", err)
	case path[0].Kind != attrpath.Attr:
		b.errorf("path %q must start with an attribute's name", text)
	case len(path) <= len(b.scope) || !hasPrefix(path, b.scope):
		b.errorf("path %q must lie inside %s, as the condition of its OnlyIf does", text, b.scope)
	default:
		b.traceAccess(path)
		return path[len(b.scope):]
	}
	return attrpath.Path{{Name: text}}
}

// source is path for a value that the step reads.
func (b *builder) source(text string) attrpath.Path {
	path := b.path(text)
	b.checkRead(path)
	return path
}

// named is path for a step that needs one attribute or map key at the end.
func (b *builder) named(text string) attrpath.Path {
	path := b.path(text)
	if last := path[len(path)-1]; last.Kind != attrpath.Attr && last.Kind != attrpath.Key {
		b.errorf("path %q must end in an attribute's name or a map key", text)
	}
	return path
}

// sequence builds the action that runs steps in order.
func (b *builder) sequence(steps []Step) action {
	var names []string
	var actions []action
	for _, step := range steps {
		if step.build == nil {
			b.errs.Addf("a Step is empty; make it with a function such as Move")
			continue
		}
		b.step = step.name
		names, actions = append(names, step.name), append(actions, step.build(b))
	}
	return func(r *run, v any) (any, error) {
		for i, act := range actions {
			var err error
			if v, err = act(r, v); err != nil {
				return nil, inStep(names[i], err)
			}
		}
		return v, nil
	}
}

// convert builds the action that passes each value at path through f, unless
// it is missing or null.
func convert(path attrpath.Path, f action) action {
	return func(r *run, state any) (any, error) {
		return update(state, path, func(v any) (any, error) {
			if isNull(v) {
				return v, nil
			}
			return f(r, v)
		})
	}
}
