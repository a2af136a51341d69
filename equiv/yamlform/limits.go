package yamlform

import (
	"errors"
	"strings"
)

const (
	maxBytes = 4 << 20
	// The parser holds every value in memory, at nearly 200 bytes each.
	maxValues = 2_100_000
	// What aliases may expand to, however long the text is.
	maxExpansion = 20 << 20
	// The parser copies a directive's prefix into every tag that uses it.
	maxTagDirectiveBytes = 500
)

var (
	errValues       = errors.New("YAML with punctuation for more than 2,100,000 values")
	errTagDirective = errors.New("more than 500 bytes of YAML %TAG directives")
)

// checkLimits refuses text that would take too much memory to parse.
func checkLimits(s string) error {
	switch {
	case 3*len(s) > maxValues && mostValues(s) > maxValues:
		return errValues
	case strings.Contains(s, "%TAG") && tagDirectiveBytes(s) > maxTagDirectiveBytes:
		return errTagDirective
	}
	return nil
}

// mostValues returns an upper bound on the number of values in a document.
func mostValues(s string) int {
	count := func(marks ...string) (n int) {
		for _, mark := range marks {
			n += strings.Count(s, mark)
		}
		return n
	}
	n := count("- ", "-\t", "-\n", "[", ",") + 2*count(":", "?", "{")
	n += 2 * min(count("#"), count("\n")+1) // a comment takes the memory of two values
	if strings.Contains(s, "{") {
		n += count(",") // each item of {a, b} is a key and a null
	}
	return n
}

func tagDirectiveBytes(s string) (n int) {
	for line := range strings.Lines(s) {
		if strings.HasPrefix(line, "%TAG") {
			n += len(line)
		}
	}
	return n
}
