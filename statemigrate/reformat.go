package statemigrate

import (
	"fmt"
	"slices"

	"github.com/hashicorp/terraform-plugin-go/tftypes"

	"github.com/tfschemakit/tfschemakit/internal/attrpath"
	"github.com/tfschemakit/tfschemakit/internal/errlist"
	"github.com/tfschemakit/tfschemakit/internal/parse"
)

// Reformat rewrites a string, usually the "id", from one template to another:
//
//	Reformat("id", "{project}/{name}", "projects/{project}/disks/{name}")
//
// Templates have the syntax of [equiv.Template]. If the string does not otherwise match
// from, a plain {name} may also contain a "/". A placeholder that only to has is filled from
// the attribute with that name or path, in the same block:
//
//	Reformat("id", "{name}", "{zone}/{name}")
//
// The string is not rewritten if it is "", or if it does not match from, but matches to and
// agrees with the attributes that fill to. The latter does not apply where Reformat extracts
// a part from the result of a [Copy].
//
// The upgrade fails if:
//
//   - Any other string does not match from in exactly one way. For example, "a/b/c" matches
//     "{project}/{name}" in two ways; write {name...} to let it take the remainder.
//   - The string matches both templates and to has more literal text, so that it may have
//     been rewritten already. This does not apply if from ends in {name...}.
//   - An attribute that fills to is not set.
func Reformat(path, from, to string) Step {
	return Step{"Reformat", func(b *builder) action {
		at := b.source(path)
		b.traceInput(at, tftypes.String)
		owner := len(at) - 1
		for owner > 0 && at[owner].Kind != attrpath.Attr {
			owner--
		}

		var errs errlist.List
		f := reformatter{from: newTemplate(from, &errs), to: newTemplate(to, &errs), attributes: map[string]attrpath.Path{}}
		f.from.CheckSplittable(&errs)
		for _, text := range errs {
			b.errorf("%s", text)
		}
		for _, h := range f.to.Placeholders {
			if f.from.Index(h.Name) >= 0 {
				continue
			}
			attribute, err := attrpath.Parse(h.Name)
			if err != nil || attribute.HasEvery() {
				b.errorf("{%s} is neither in %q nor the path of one attribute", h.Name, from)
			}
			b.checkRead(slices.Concat(at[:owner], attribute))
			f.attributes[h.Name] = attribute
		}
		f.extracts = b.holdsCopy(at) &&
			slices.ContainsFunc(f.from.Placeholders, func(h parse.Placeholder) bool { return f.to.Index(h.Name) < 0 })

		return convert(at[:owner], func(r *run, block any) (any, error) {
			return convert(at[owner:], onString(func(_ *run, s string) (string, error) { return f.apply(s, block) }))(r, block)
		})
	}}
}

type template struct {
	parse.IDPattern
	strict, loose parse.IDSplitter
}

func newTemplate(source string, errs *errlist.List) template {
	p := parse.ReadIDPattern(source, errs)
	return template{p, p.Splitter(), p.LooseSplitter()}
}

// split falls back on the loose reading, since a stored id cannot be corrected by
// its user, and names in it may hold slashes.
func (t template) split(s string) [][]string {
	strict := t.strict(s)
	if len(strict) != 1 {
		if loose := t.loose(s); len(loose) > 0 {
			return loose
		}
	}
	return strict
}

func (t template) endsOpen() bool {
	return len(t.Placeholders) > 0 && t.Placeholders[len(t.Placeholders)-1].Open
}

type reformatter struct {
	from, to   template
	attributes map[string]attrpath.Path
	extracts   bool // the string is another attribute's, so it is never a result already
}

func (f reformatter) apply(s string, block any) (string, error) {
	ways := f.from.split(s)
	done := f.asResult(s, block)
	// Of two templates that both fit, the one with more fixed text says more.
	looksDone := !f.extracts && (len(ways) == 0 || f.to.FixedLength() > f.from.FixedLength()) && done != ""
	switch {
	case looksDone && len(ways) != 1:
		return done, nil
	case looksDone && !f.from.endsOpen():
		return "", fmt.Errorf("the value fits both %q and %q", f.from.Source, f.to.Source)
	case len(ways) == 0:
		return "", fmt.Errorf("the value does not fit %q", f.from.Source)
	case len(ways) > 1:
		return "", fmt.Errorf("the value fits %q in more than one way", f.from.Source)
	}

	parts := make([]string, len(f.to.Placeholders))
	for i, h := range f.to.Placeholders {
		if j := f.from.Index(h.Name); j >= 0 {
			parts[i] = ways[0][j]
		} else if parts[i] = f.attribute(h.Name, block); parts[i] == "" {
			return "", fmt.Errorf("there is no string or number in %s to fill {%[1]s} with", h.Name)
		}
	}
	return f.to.Build(parts)
}

// asResult returns s, with its fixed text as in to, if s could be a result of this
// step. Otherwise it returns "".
func (f reformatter) asResult(s string, block any) string {
	ways := f.to.split(s)
	if len(ways) != 1 {
		return ""
	}
	for i, h := range f.to.Placeholders {
		if want := f.attribute(h.Name, block); want != "" && want != ways[0][i] {
			return ""
		}
	}
	result, _ := f.to.Build(ways[0]) // the parts came from this template
	return result
}

// attribute returns the text that block has for a placeholder of to, or "".
func (f reformatter) attribute(name string, block any) string {
	path, ok := f.attributes[name]
	if !ok {
		return ""
	}
	v, _ := lookup(block, path) // an error leaves it missing, which has no text
	part, _ := text(v)
	return part
}
