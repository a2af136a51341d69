package equiv

import (
	"fmt"
	"slices"
	"strings"

	"github.com/tfschemakit/tfschemakit/internal/errlist"
	"github.com/tfschemakit/tfschemakit/internal/parse"
)

// Template returns the Form for ids that match pattern. A pattern consists of:
//
//   - Literal text, which matches in any case. The canonical string has it as in pattern.
//   - {name}, which matches one or more characters other than "/". Its case is significant.
//   - {name...}, which also matches "/", and is greedy.
//   - {name:A|AAAA}, which matches one of the choices, in the same way as literal text.
//
// A string that does not match is an error. Template panics if pattern is malformed or is not
// valid UTF-8. To split and build such ids, use [NewIDFormat].
//
//	with "/orgs/{org}/{kind:A|AAAA}/{name}":
//	equal:     "/Orgs/Acme/aaaa/www" and "/orgs/Acme/AAAA/www"
//	different: "/orgs/Acme/A/www" and "/orgs/acme/A/www"
func Template(pattern string) Form {
	format := newIDFormat("equiv.Template", []string{pattern})
	return func(s string) (canonical string, err error) {
		ways := format.splitters[0](parse.TrimLineBreaks(s))
		if len(ways) == 0 {
			return "", format.errNoFit()
		}
		for i, parts := range ways {
			text, _ := format.patterns[0].Build(parts) // the parts came from this pattern
			if i > 0 && text != canonical {
				return "", errManyFits(format.patterns[0])
			}
			canonical = text
		}
		return canonical, nil
	}
}

// An IDFormat splits ids into their parts and builds them. Its errors name the patterns and
// never quote the id. statemigrate.Importer and fwequiv.ImportState make an importer of it.
type IDFormat struct {
	patterns  []parse.IDPattern
	splitters []parse.IDSplitter
	checks    []partCheck
}

type partCheck struct {
	name string
	form Form
}

// NewIDFormat returns the format for a pattern, written as for [Template].
// [IDFormat.Split] also accepts the alternatives, such as the short ids that users
// may import by. It panics if a pattern is malformed.
func NewIDFormat(pattern string, alternatives ...string) *IDFormat {
	return newIDFormat("equiv.NewIDFormat", append([]string{pattern}, alternatives...))
}

func newIDFormat(caller string, sources []string) *IDFormat {
	var (
		f     IDFormat
		wrong errlist.List
	)
	for _, source := range sources {
		p := parse.ReadIDPattern(source, &wrong)
		p.CheckSplittable(&wrong)
		f.patterns, f.splitters = append(f.patterns, p), append(f.splitters, p.Splitter())
	}
	wrong.Panic(caller)
	return &f
}

// Where returns a copy of f in which a pattern matches only if form accepts its part name, as
// in Where("project", UUID). The part is not normalized. Where panics if no pattern has that part.
func (f *IDFormat) Where(name string, form Form) *IDFormat {
	if form == nil || !slices.ContainsFunc(f.patterns, func(p parse.IDPattern) bool { return p.Index(name) >= 0 }) {
		panic(fmt.Sprintf("equiv.IDFormat.Where: the form is nil, or %s has no {%s}", f, name))
	}
	checked := *f
	checked.checks = append(slices.Clip(f.checks), partCheck{name, form})
	return &checked
}

// findInvalidPart returns the name of a part that its form rejects, or "".
func (f *IDFormat) findInvalidPart(parts map[string]string) string {
	for _, check := range f.checks {
		if part, exists := parts[check.name]; exists {
			if _, err := check.form(part); err != nil {
				return check.name
			}
		}
	}
	return ""
}

// Split returns the parts of id, by placeholder name, under the first pattern that id matches.
// It is an error if id matches none, or matches that pattern in more than one way, as "a-b-c"
// matches "{x}-{y}". Write {y...} if the last part may contain the separator.
func (f *IDFormat) Split(id string) (map[string]string, error) {
	var invalidPartErr error
	for i, p := range f.patterns {
		switch ways := f.splitters[i](parse.TrimLineBreaks(id)); len(ways) {
		case 0:
		case 1:
			parts := make(map[string]string, len(p.Placeholders))
			for j, h := range p.Placeholders {
				parts[h.Name] = ways[0][j]
			}
			name := f.findInvalidPart(parts)
			if name == "" {
				return parts, nil
			}
			// The form's own error may quote the part.
			invalidPartErr = fmt.Errorf("the id has an invalid {%s} in %q", name, p.Source)
		default:
			return nil, errManyFits(p)
		}
	}
	if invalidPartErr != nil {
		return nil, invalidPartErr
	}
	return nil, f.errNoFit()
}

// Build returns the id that has these parts, in the first pattern. It ignores parts
// that the pattern does not name. It is an error if a part is missing or empty, or
// if [IDFormat.Split] would not return the same parts.
func (f *IDFormat) Build(parts map[string]string) (string, error) {
	p := f.patterns[0]
	values := make([]string, len(p.Placeholders))
	for i, h := range p.Placeholders {
		if values[i] = parts[h.Name]; values[i] == "" {
			return "", fmt.Errorf("there is no value for {%s} in %q", h.Name, p.Source)
		}
	}
	if name := f.findInvalidPart(parts); name != "" {
		return "", fmt.Errorf("the value for {%s} in %q is invalid", name, p.Source)
	}
	id, err := p.Build(values)
	if err != nil {
		return "", err
	}
	if ways := f.splitters[0](parse.TrimLineBreaks(id)); len(ways) != 1 || !slices.EqualFunc(ways[0], values, strings.EqualFold) {
		return "", fmt.Errorf("a value holds a separator of %q, so the id could not be split again", p.Source)
	}
	return id, nil
}

// String returns the quoted patterns, joined by "or".
func (f *IDFormat) String() string {
	sources := make([]string, len(f.patterns))
	for i, p := range f.patterns {
		sources[i] = fmt.Sprintf("%q", p.Source)
	}
	return strings.Join(sources, " or ")
}

func (f *IDFormat) errNoFit() error { return fmt.Errorf("the id does not fit %s", f) }

func errManyFits(p parse.IDPattern) error {
	return fmt.Errorf("the id fits %q in more than one way", p.Source)
}
