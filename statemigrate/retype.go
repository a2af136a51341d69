package statemigrate

import (
	"encoding/json"
	"errors"
	"math"
	"strconv"
	"strings"

	"github.com/tfschemakit/tfschemakit/internal/parse"
)

// ToInt converts a string or number to an integer: "42", " 042 " and "4.2e1" all give 42,
// and a blank string gives null. A fraction, an overflow and any other string are errors.
func ToInt(path string) Step {
	return newRetypeStep("ToInt", path, blankToNull(convertToInt))
}

// ToFloat converts a string to a number, and a blank string to null. A number beyond the
// range of float64 and any other string, "NaN" included, are errors.
func ToFloat(path string) Step {
	return newRetypeStep("ToFloat", path, blankToNull(convertToFloat))
}

// ToBool converts "true" and "false", in any case, and 1 and 0, as strings or numbers, to
// a bool. A blank string gives null. Any other value is an error.
func ToBool(path string) Step {
	return newRetypeStep("ToBool", path, blankToNull(convertToBool))
}

// ToString converts a number or bool to a string. A number keeps its exact digits, and
// has an exponent only in place of more than 40 zeros.
func ToString(path string) Step {
	return newRetypeStep("ToString", path, func(_ *run, v any) (any, error) { return text(v) })
}

func newRetypeStep(name, path string, f action) Step {
	return Step{name, func(b *builder) action {
		at := b.source(path)
		b.traceInput(at, nil)
		return convert(at, f)
	}}
}

// blankToNull returns f, except that it trims a string first and converts a blank one to null.
func blankToNull(f action) action {
	return func(r *run, v any) (any, error) {
		if s, ok := v.(string); ok {
			v = strings.TrimSpace(s)
		}
		if v == "" {
			return nil, nil
		}
		return f(r, v)
	}
}

func convertToInt(r *run, v any) (any, error) {
	digits, err := digitsOf(v)
	if err != nil {
		return nil, err
	}
	if _, err := strconv.ParseInt(digits, 10, r.intBits); err != nil {
		return nil, errors.New("the value is not a whole number that fits in an int")
	}
	return json.Number(digits), nil
}

func convertToFloat(_ *run, v any) (any, error) {
	digits, err := digitsOf(v)
	if err != nil {
		return nil, err
	}
	if _, err := strconv.ParseFloat(digits, 64); err != nil {
		return nil, errors.New("the value does not fit in a float")
	}
	return json.Number(digits), nil
}

func convertToBool(_ *run, v any) (any, error) {
	word, err := text(v)
	if err != nil {
		return nil, err
	}
	switch strings.ToLower(word) {
	case "true", "1":
		return true, nil
	case "false", "0":
		return false, nil
	}
	return nil, errors.New("the value is not true, false, 1 or 0")
}

func text(v any) (string, error) {
	switch v := v.(type) {
	case string:
		return v, nil
	case bool:
		return strconv.FormatBool(v), nil
	case json.Number, float64:
		return digitsOf(v)
	}
	return "", newKindError("a string, number or bool", v)
}

// digitsOf returns the exact, canonical decimal string of a number.
func digitsOf(v any) (string, error) {
	var s string
	switch v := v.(type) {
	case string:
		s = v
	case json.Number:
		s = string(v)
	case float64:
		precision := -1
		if v == math.Trunc(v) {
			precision = 0 // every digit, where the shortest representation would end in zeros
		}
		s = strconv.FormatFloat(v, 'f', precision, 64)
	default:
		return "", newKindError("a string or number", v)
	}
	n, err := parse.ReadDecimal(s)
	if err != nil {
		return "", errors.New("the value is not a number")
	}
	return n.String(), nil
}
