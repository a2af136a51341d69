package parse

import (
	"regexp"
	"slices"
	"strings"
	"sync"
)

// An IDSplitter returns the ways in which text fits a pattern: none, one, or two if
// there are several. Each way has the text of every placeholder.
type IDSplitter func(text string) (ways [][]string)

// Splitter matches fixed text in any case. Only an open placeholder holds a slash.
func (p IDPattern) Splitter() IDSplitter { return p.splitter("(?is)", false) }

// LooseSplitter lets every placeholder hold a slash, but matches fixed text exactly.
func (p IDPattern) LooseSplitter() IDSplitter { return p.splitter("(?s)", true) }

// Text fits in one way if the placeholders get the same parts when they take as
// little as they can, and when they take as much.
func (p IDPattern) splitter(flags string, loose bool) IDSplitter {
	// A provider may declare thousands of patterns, and use few of them in a run.
	compile := sync.OnceValue(func() [2]*regexp.Regexp {
		return [2]*regexp.Regexp{p.compile(flags, loose, false), p.compile(flags, loose, true)}
	})
	return func(text string) (ways [][]string) {
		for _, expression := range compile() {
			match := expression.FindStringSubmatch(text)
			if match == nil {
				return nil
			}
			ways = append(ways, match[1:])
			for i, h := range p.Placeholders {
				match[1+i], _ = h.normalize(match[1+i])
			}
		}
		return slices.CompactFunc(ways, slices.Equal)
	}
}

func (p IDPattern) compile(flags string, loose, greedy bool) *regexp.Regexp {
	rest := p.onlyOpen()
	expression := []string{flags, "^"}
	for i, h := range p.Placeholders {
		// A single open placeholder takes all that it can, also from those before it.
		yields := i < rest && (loose || !strings.Contains(strings.Join(p.fixed[i+1:rest+1], ""), "/"))
		expression = append(expression, regexp.QuoteMeta(p.fixed[i]), "(", h.expression(loose, i == rest || greedy && !yields), ")")
	}
	expression = append(expression, regexp.QuoteMeta(p.fixed[len(p.Placeholders)]), "$")
	return regexp.MustCompile(strings.Join(expression, ""))
}

// onlyOpen returns the position of the open placeholder, or -1 unless there is just one.
func (p IDPattern) onlyOpen() int {
	isOpen := func(h Placeholder) bool { return h.Open }
	i := slices.IndexFunc(p.Placeholders, isOpen)
	if slices.ContainsFunc(p.Placeholders[i+1:], isOpen) {
		return -1
	}
	return i
}

func (h Placeholder) expression(loose, greedy bool) string {
	if h.choices != nil {
		choices := slices.SortedFunc(slices.Values(h.choices), func(a, b string) int { return len(a) - len(b) })
		if greedy {
			slices.Reverse(choices)
		}
		for i, choice := range choices {
			choices[i] = regexp.QuoteMeta(choice)
		}
		return strings.Join(choices, "|")
	}
	expression := "[^/]+"
	if h.Open || loose {
		expression = ".+"
	}
	if !greedy {
		expression += "?"
	}
	return expression
}
