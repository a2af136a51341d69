package equiv

import (
	"maps"
	"slices"

	"github.com/tfschemakit/tfschemakit/internal/attrpath"
	"github.com/tfschemakit/tfschemakit/internal/errlist"
	"github.com/tfschemakit/tfschemakit/internal/jsondoc"
)

// JSONOptions describe how an API normalizes a document, beyond its formatting. They
// configure [JSONWith], [JSONSubsetWith] and yamlform.DocumentWith.
//
// A path is keys and array indexes joined by dots, with * for every key or element,
// and brackets for other keys: rules.*.id, steps.0.name, labels["app.io/name"]. Only
// keys are dropped, never array elements. A path that a document lacks has no effect.
type JSONOptions struct {
	// Ignore lists keys whose values and presence are not compared. A configuration
	// change to one is suppressed, so list only server-managed keys.
	Ignore []string

	// Defaults gives, as JSON, the value that the API sets for an absent key. That
	// value equals absence. Every other value, even an empty one, is compared.
	Defaults map[string]string

	// EmptyIsAbsent lists keys at and below which null, "", [] and {} equal absence,
	// as does an object that these options leave empty. "*" covers the whole document.
	// The values 0 and false never equal absence.
	EmptyIsAbsent []string

	// Unordered lists arrays whose order is ignored. Duplicates are compared. The
	// path "" is the document itself.
	Unordered []string

	// OneOrMany lists keys whose value x equals [x]. Other paths must treat that
	// value as an array.
	OneOrMany []string

	// Forms gives the form of the string or number at a path, such as [Duration] for
	// "rules.*.timeout". A number is passed as its decimal string, and stays a number
	// if the result is one. A value that the form cannot parse is compared exactly.
	// Forms apply before the other options, and also to the values in Defaults.
	Forms map[string]Form
}

// JSONWith returns [JSON] under options. Its canonical string omits the keys that the
// options drop.
//
//	with Ignore "etag":    {"a":1,"etag":"7f"} equals {"a":1}
//	with Unordered "tags": {"tags":[1,2]} equals {"tags":[2,1]}, but not {"tags":[1,2,2]}
//
// It panics, listing every error, if:
//
//   - A path or a default does not parse, or a form is nil.
//   - A path selects an index of an unordered array.
//   - A value has two defaults or two forms.
func JSONWith(options JSONOptions) Form {
	rules := buildRules(options.compile("equiv.JSONWith"))
	return func(s string) (string, error) { return jsondoc.CanonicalWith(s, rules) }
}

// compile returns one rule for each path of o. It panics, naming caller, if o is invalid.
func (o JSONOptions) compile(caller string) []jsonRule {
	var (
		rules []jsonRule
		errs  errlist.List
	)
	add := func(rule jsonRule, pathText string) {
		if pathText == "" && rule.kind == unordered {
			rules = append(rules, rule)
			return
		}
		path, err := attrpath.Parse(pathText)
		if err != nil {
			errs.Addf("%v", err)
			return
		}
		if rule.kind.requiresKey() && path[len(path)-1].Kind == attrpath.Index {
			errs.Addf(`path %q must end in a key; write a key of digits as name["0"]`, pathText)
		}
		rule.path = path
		rules = append(rules, rule)
	}
	for kind, paths := range [...][]string{ignore: o.Ignore, emptyIsAbsent: o.EmptyIsAbsent, unordered: o.Unordered, oneOrMany: o.OneOrMany} {
		for _, path := range paths {
			add(jsonRule{kind: jsonRuleKind(kind)}, path)
		}
	}
	for _, path := range slices.Sorted(maps.Keys(o.Defaults)) {
		value, err := jsondoc.Canonical(o.Defaults[path])
		if err != nil {
			errs.Addf("default for %q: %v; a string needs its quotes", path, err)
		}
		add(jsonRule{kind: serverDefault, defaultValue: value}, path)
	}
	for _, path := range slices.Sorted(maps.Keys(o.Forms)) {
		if o.Forms[path] == nil {
			errs.Addf("the form for %q is nil", path)
		}
		add(jsonRule{kind: scalarForm, form: o.Forms[path]}, path)
	}
	for _, a := range rules {
		for _, b := range rules {
			checkConflict(a, b, &errs)
		}
	}
	errs.Panic(caller)
	return rules
}

func checkConflict(a, b jsonRule, errs *errlist.List) {
	depth := len(a.path)
	if a.kind == unordered && len(b.path) > depth && b.path[depth].Kind == attrpath.Index && pathsOverlap(a.path, b.path[:depth]) {
		errs.Addf("path %q picks an index from the unordered array %q; use *", b.path, a.path)
	}
	// Each pair is visited in both orders, and reported in one.
	if a.kind != b.kind || !pathsOverlap(a.path, b.path) || a.path.String() >= b.path.String() {
		return
	}
	if a.kind == serverDefault {
		errs.Addf("paths %q and %q give one key two defaults", a.path, b.path)
	}
	if a.kind == scalarForm {
		errs.Addf("paths %q and %q give one value two forms", a.path, b.path)
	}
}

// pathsOverlap reports whether two paths can select the same value.
func pathsOverlap(a, b attrpath.Path) bool {
	return slices.EqualFunc(a, b, func(a, b attrpath.Step) bool {
		return a.Kind == attrpath.Every || b.Kind == attrpath.Every || equalSteps(a, b)
	})
}
