package generate

import (
	"regexp/syntax"
	"slices"
	"strings"
)

// generateMatch returns a string that probably matches the regular expression
// pattern. Variants 0 and 1 differ where the pattern allows.
func generateMatch(pattern string, variant int) string {
	re, err := syntax.Parse(pattern, syntax.Perl)
	if err != nil {
		return pattern
	}
	return expandRegexp(re, variant)
}

func expandRegexp(re *syntax.Regexp, variant int) string {
	switch re.Op {
	case syntax.OpLiteral:
		return string(re.Rune)
	case syntax.OpAnyChar, syntax.OpAnyCharNotNL:
		return string(rune('a' + variant))
	case syntax.OpCharClass:
		// Rune contains the two bounds of each range. A letter or digit is the most readable.
		for _, r := range []rune{rune('a' + variant), rune('A' + variant), rune('1' + variant)} {
			for bounds := range slices.Chunk(re.Rune, 2) {
				if bounds[0] <= r && r <= bounds[1] {
					return string(r)
				}
			}
		}
		return string(re.Rune[:min(1, len(re.Rune))])
	case syntax.OpAlternate:
		return expandRegexp(re.Sub[variant%len(re.Sub)], variant)
	case syntax.OpRepeat:
		return strings.Repeat(expandRegexp(re.Sub[0], variant), max(re.Min, min(1, re.Max)))
	}
	var match strings.Builder
	for _, sub := range re.Sub {
		match.WriteString(expandRegexp(sub, variant))
	}
	return match.String()
}
