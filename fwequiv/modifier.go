package fwequiv

import (
	"maps"
	"slices"
	"strings"

	"github.com/tfschemakit/tfschemakit/equiv"
	"github.com/tfschemakit/tfschemakit/internal/decision"
	"github.com/tfschemakit/tfschemakit/internal/declare"
	"github.com/tfschemakit/tfschemakit/internal/engine"
	"github.com/tfschemakit/tfschemakit/internal/fw"
	"github.com/tfschemakit/tfschemakit/internal/model"
)

// Modifier is a plan modifier for an attribute or block of any type. It declares
// which values are semantically equal. The plan then has the prior value in place
// of an equal configured one. The zero value compares exactly.
//
// Several modifiers on one attribute combine, and so do those on a nested
// attribute and on its fields. An omitted argument is compared as its Default.
// Computed and write-only fields are not compared.
//
// [By], [Matching], [ByJoined], [Fields], [IgnoreOrder] and [RequiresReplace] also
// work without [Attach]. Every other modifier needs it.
//
// If a Modifier is invalid for its attribute, every plan fails with an error that gives the reason.
type Modifier struct{ helper *fw.Helper }

var exactHelper fw.Helper

func (m Modifier) getHelper() *fw.Helper {
	if m.helper == nil {
		return &exactHelper
	}
	return m.helper
}

func (m Modifier) hasPart(name string) bool {
	return slices.ContainsFunc(m.getHelper().Parts, func(part fw.Part) bool { return part.Name == name })
}

// sourceList formats the parts of a modifier that is an argument of another.
type sourceList []fw.Part

func (parts sourceList) String() string {
	sources := make([]string, len(parts))
	for i, part := range parts {
		sources[i] = part.Source.String()
	}
	return strings.Join(sources, ", ")
}

// newPart takes the arguments that the decision log shows. None may be an attribute's value.
func newPart(name string, declaration declare.Declaration, loggedArguments ...any) fw.Part {
	return fw.Part{Name: name, Source: decision.NewSource("fwequiv."+name, loggedArguments...), Declare: declaration}
}

func newModifier(part fw.Part) Modifier { return Modifier{&fw.Helper{Parts: []fw.Part{part}}} }

// newAttachedModifier returns a modifier that needs Attach.
func newAttachedModifier(name string, declaration declare.Declaration, loggedArguments ...any) Modifier {
	part := newPart(name, declaration, loggedArguments...)
	part.NeedsAttach = true
	return newModifier(part)
}

const ignoreOrderName, byJoinedName = "IgnoreOrder", "ByJoined"

// By makes two strings semantically equal if the normalization function f maps
// them to the same result. On a list, set or map it applies to each element. A
// string that f cannot parse equals only itself.
//
// On a number, f receives its decimal representation: By(equiv.Float32) is for an
// API that returns 0.001 as 0.0010000000474974513. By panics if f is nil.
func By(f equiv.Form) Modifier {
	if f == nil {
		panic("fwequiv: the form is nil; use equiv.Exact to compare strings exactly")
	}
	form := model.Form{Normalize: f}
	return newModifier(newPart("By", func(c declare.Context) {
		if element := findInnermostElement(c).Node; element.Kind == model.Number {
			declareNumberForm(c.Node, form)
			return
		}
		requireStrings(declare.By(form))(c)
	}, f))
}

func declareNumberForm(n *model.Node, form model.Form) {
	n.Visit(func(n *model.Node) {
		if n.Kind == model.Number {
			n.Forms = append(n.Forms, form)
		}
	})
}

// Matching is [By] for a one-way match, which receives the configured string and
// then the prior one. Matching(equiv.NameOrPath) accepts a prior
// "zones/a/disks/data" for a configured "data". It is not called for an omitted or
// empty argument, which is always a change.
//
// Under [Attach], Read stores the API's longer value. On a field in a list or set
// of objects, Matching needs Attach. It panics if m is nil.
func Matching(m equiv.Match) Modifier {
	if m == nil {
		panic("fwequiv.Matching: the match is nil")
	}
	return newModifier(newPart("Matching", requireStrings(declare.Matching(m)), m))
}

// MatchingWith is [Matching] for a match that also needs the planned value of a
// sibling string. MatchingWith("zone", equiv.NameInZone) accepts a prior
// "www.example.com." for a configured "www" while zone is "example.com".
//
// The sibling's path starts in the object that contains the attribute. While the
// sibling is unknown, only equal strings match.
func MatchingWith(sibling string, match func(config, remote, sibling string) bool) Modifier {
	if match == nil {
		panic("fwequiv.MatchingWith: the match is nil")
	}
	validateSibling("MatchingWith", sibling)
	return newAttachedModifier("MatchingWith", requireStrings(declare.MatchingWith(sibling, match)), sibling, match)
}

func requireStrings(declaration declare.Declaration) declare.Declaration {
	return func(c declare.Context) {
		if findInnermostElement(c).CheckType(engine.OfKinds("strings; for objects, use Fields", model.String)) {
			declaration(c)
		}
	}
}

// findInnermostElement returns the context of the elements of c at any depth, or c if it is no collection.
func findInnermostElement(c declare.Context) declare.Context {
	for c.Node.IsCollection() {
		c = c.At(c.Node.Elem, c.Node.Elem.Step())
	}
	return c
}

// ByJoined is for a list of strings that the API stores as one string. Two lists
// are semantically equal if f maps them to the same result once each is joined by
// sep. It panics if f is nil.
func ByJoined(sep string, f equiv.Form) Modifier {
	if f == nil {
		panic("fwequiv.ByJoined: the form is nil")
	}
	return newModifier(newPart(byJoinedName, declare.Joined(sep, f), sep, f))
}

// Fields assigns modifiers to the fields of an object, or of the objects in a
// collection. It is the same as putting each on its field, which an
// ObjectAttribute does not allow. fields may be nil.
//
// It panics if one of them is a [RequiresReplace]. Put that around Fields, or on
// the field's own attribute.
func Fields(fields map[string]Modifier) Modifier {
	fields = maps.Clone(fields)
	part := newPart("Fields", func(c declare.Context) {
		object := findInnermostElement(c)
		if !object.CheckType(engine.OfKinds("objects; for strings, use By", model.Object)) {
			return
		}
		for _, name := range slices.Sorted(maps.Keys(fields)) {
			i := object.Node.FieldIndex(name)
			if i < 0 {
				c.Errorf("is invalid: there is no field %q", name)
				continue
			}
			field := object.Node.Fields[i]
			fw.Declare(object.At(field, field.Step()), fields[name].getHelper().Parts)
		}
	})
	for name, field := range fields {
		if field.getHelper().RequiresReplace {
			panic("fwequiv.Fields: put RequiresReplace around Fields or on the attribute " + name + ", not inside Fields")
		}
		part.NeedsAttach = part.NeedsAttach || fw.NeedsAttach(field.getHelper().Parts)
	}
	return newModifier(part)
}

// IgnoreOrder returns m for a list whose order has no meaning. Duplicates count:
// [a, a, b] differs from [a, b, b]. For a list of objects whose fields have their
// own modifiers, m can be Fields(nil) or a [Key].
//
// Terraform checks a list of blocks index by index. So a reordering of blocks is
// an update, with no replacement, if either is true:
//
//   - An optional argument moves to an index that had none.
//   - The blocks contain different numbers of nested blocks.
//
// Nested attributes have no such limit. If they are reordered in that way beside
// a real change, their computed fields get new values only at the next refresh.
//
// IgnoreOrder panics if m is [ByJoined].
func IgnoreOrder(m Modifier) Modifier {
	if m.hasPart(byJoinedName) {
		panic("fwequiv.IgnoreOrder: it does not work with ByJoined, as a joined string has an order")
	}
	helper := *m.getHelper()
	helper.Parts = append(slices.Clip(helper.Parts), newPart(ignoreOrderName, declare.Unordered))
	return Modifier{&helper}
}

// Key names the field that identifies an object in a list or set. For a key of
// several fields, join their names with commas: "protocol,port".
//
// Every rule and modifier then compares an object with the prior one that has
// the same key, at whatever index. UseStateForUnknown gives an object its own
// computed values, and leaves those of a new object unknown.
//
// The order of a list still counts. To ignore it, use IgnoreOrder(Key("name")).
func Key(fields string) Modifier {
	part := newPart("Key", declare.Key(fields), fields)
	part.NeedsAttach, part.IsKey = true, true
	return newModifier(part)
}

// RequiresReplace returns m, and makes it replace the resource on a real change
// or an unknown argument. It does not replace for a semantically equal value at
// any depth, nor for a computed or write-only value that is unknown.
//
// On a field it also replaces when the field's object is removed, which the
// framework's RequiresReplace does not. That needs [Attach]: without it, a plan
// fails unless every enclosing object is a Required single nested attribute.
func RequiresReplace(m Modifier) Modifier {
	helper := *m.getHelper()
	helper.RequiresReplace, helper.ReplaceSource = true, decision.NewSource("fwequiv.RequiresReplace")
	return Modifier{&helper}
}

// AtKey applies m to one key of a map, as if that key were an optional attribute.
// For several keys, list several modifiers:
//
//	fwequiv.AtKey("policy", fwequiv.By(equiv.JSON)),
//	fwequiv.AtKey("type", fwequiv.OmittedIs("HTTP")),
//
// It panics if m is a [RequiresReplace]. For that, pass the key's path to rule.ReplaceIf.
func AtKey(key string, m Modifier) Modifier {
	helper := m.getHelper()
	if helper.RequiresReplace {
		panic("fwequiv.AtKey: to replace on a change to one key, use rule.ReplaceIf")
	}
	return newAttachedModifier("AtKey", declare.AtKey(key, func(c declare.Context) { fw.Declare(c, helper.Parts) }), sourceList(helper.Parts))
}
