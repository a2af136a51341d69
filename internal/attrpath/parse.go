package attrpath

import (
	"errors"
	"fmt"
	"strconv"
	"strings"
)

// Parse reads a path: names, list indexes and * joined by dots, with map keys
// quoted in brackets.
func Parse(text string) (Path, error) {
	var path Path
	for rest := text; ; {
		step, after, err := cutStep(rest, len(path) == 0)
		if err != nil {
			return nil, fmt.Errorf("path %q: %w", text, err)
		}
		path, rest = append(path, step), after
		if rest == "" {
			return path, nil
		}
	}
}

func cutStep(text string, first bool) (step Step, rest string, err error) {
	if inside, ok := strings.CutPrefix(text, "["); ok {
		return cutKey(inside)
	}
	if !first {
		var ok bool
		if text, ok = strings.CutPrefix(text, "."); !ok {
			return Step{}, "", errors.New("a dot must follow the bracket")
		}
	}
	end := strings.IndexAny(text, ".[")
	if end < 0 {
		end = len(text)
	}
	step, err = bareStep(text[:end])
	return step, text[end:], err
}

func cutKey(text string) (step Step, rest string, err error) {
	quoted, err := strconv.QuotedPrefix(text)
	rest, closed := strings.CutPrefix(text[len(quoted):], "]")
	if err != nil || !closed {
		return Step{}, "", errors.New(`write a map key as name["key"] and a list index as name.0`)
	}
	key, err := strconv.Unquote(quoted)
	return Step{Kind: Key, Name: key}, rest, err
}

func bareStep(word string) (Step, error) {
	switch {
	case word == "":
		return Step{}, errors.New("a name is missing")
	case word == "*":
		return Step{Kind: Every}, nil
	case strings.Trim(word, "0123456789") == "":
		index, err := strconv.Atoi(word)
		return Step{Kind: Index, Index: index}, err
	case strings.ContainsAny(word, "*]\" \t\n"):
		return Step{}, fmt.Errorf(`%q is not a name; write a map key as name["key"]`, word)
	}
	return Step{Kind: Attr, Name: word}, nil
}
