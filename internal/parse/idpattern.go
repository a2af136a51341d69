package parse

import (
	"fmt"
	"regexp"
	"slices"
	"strings"
	"unicode/utf8"

	"github.com/tfschemakit/tfschemakit/internal/errlist"
)

// IDPattern is literal text with placeholders, such as "/orgs/{org}/{kind:A|AAAA}/{rest...}".
type IDPattern struct {
	Source       string
	Placeholders []Placeholder
	fixed        []string // the text before each placeholder, and after the last
}

// Placeholder is one {name}, {name...} or {name:a|b}.
type Placeholder struct {
	Name    string
	Open    bool // it may hold a slash
	choices []string
}

var braces = regexp.MustCompile(`\{([^{}]*)\}`)

// ReadIDPattern reads source, and adds its syntax errors to errs.
func ReadIDPattern(source string, errs *errlist.List) IDPattern {
	p := IDPattern{Source: source}
	end := 0
	for _, at := range braces.FindAllStringSubmatchIndex(source, -1) {
		text := source[at[2]:at[3]]
		h, ok := parsePlaceholder(text)
		if !ok {
			errs.Addf("template %q: write {%s} as {name}, {name...} or {name:one|other}, with choices that differ by more than case", source, text)
		}
		p.Placeholders, p.fixed, end = append(p.Placeholders, h), append(p.fixed, source[end:at[0]]), at[1]
	}
	p.fixed = append(p.fixed, source[end:])
	if source == "" || strings.ContainsAny(strings.Join(p.fixed, ""), "{}") {
		errs.Addf("template %q is empty or has a stray brace", source)
	}
	if !utf8.ValidString(source) {
		errs.Addf("template %q is not valid UTF-8", source)
	}
	return p
}

func parsePlaceholder(text string) (h Placeholder, ok bool) {
	afterKey := strings.LastIndex(text, `"]`) + 1 // the name may be a path such as tags["a:b"]
	name, choices, isChoice := strings.Cut(text[afterKey:], ":")
	h.Name, h.Open = strings.CutSuffix(text[:afterKey]+name, "...")
	if isChoice {
		h.choices = strings.Split(choices, "|")
	}
	for i, choice := range h.choices {
		if choice == "" || h.Open || slices.IndexFunc(h.choices, foldsTo(choice)) < i {
			return h, false
		}
	}
	return h, h.Name != ""
}

func foldsTo(s string) func(string) bool {
	return func(other string) bool { return strings.EqualFold(s, other) }
}

// normalize returns a choice as the pattern writes it, and any other value as it is.
func (h Placeholder) normalize(value string) (normalized string, ok bool) {
	if h.choices == nil {
		return value, true
	}
	if i := slices.IndexFunc(h.choices, foldsTo(value)); i >= 0 {
		return h.choices[i], true
	}
	return "", false
}

// Index returns the position of the first placeholder with this name, or -1.
func (p IDPattern) Index(name string) int {
	return slices.IndexFunc(p.Placeholders, func(h Placeholder) bool { return h.Name == name })
}

// FixedLength returns the number of bytes outside the placeholders.
func (p IDPattern) FixedLength() int { return len(strings.Join(p.fixed, "")) }

// Build returns the text that has one of parts in each placeholder.
func (p IDPattern) Build(parts []string) (string, error) {
	var out strings.Builder
	for i, h := range p.Placeholders {
		part, ok := h.normalize(parts[i])
		if !ok {
			return "", fmt.Errorf("the value for {%s} is not one of %s", h.Name, strings.Join(h.choices, ", "))
		}
		out.WriteString(p.fixed[i])
		out.WriteString(part)
	}
	out.WriteString(p.fixed[len(p.Placeholders)])
	return out.String(), nil
}

// CheckSplittable adds to errs whatever stops text from being split by p.
func (p IDPattern) CheckSplittable(errs *errlist.List) {
	for i, h := range p.Placeholders {
		if p.Index(h.Name) < i {
			errs.Addf("template %q has {%s} twice", p.Source, h.Name)
		}
		if i > 0 && p.fixed[i] == "" && h.choices == nil && p.Placeholders[i-1].choices == nil {
			errs.Addf("template %q needs some text between its placeholders", p.Source)
		}
	}
}
