package statemigrate

import (
	"bytes"
	"encoding/json"
	"errors"
	"io"
)

// missing stands for an attribute or map key that is not there. An edit that
// returns it deletes the value.
type missing struct{}

func isNull(v any) bool { return v == nil || v == missing{} }

// isEmpty reports whether v is one of the ways that the SDK stores "not set".
func isEmpty(v any) bool {
	switch v := v.(type) {
	case []any:
		return len(v) == 0
	case map[string]any:
		return len(v) == 0
	}
	return isNull(v) || v == ""
}

// isZero reports whether v may be what the SDK stores for a block's omitted field.
func isZero(v any) bool {
	return isEmpty(v) || v == false || kindOf(v) == "a number" && fingerprint(v) == "0"
}

func kindOf(v any) string {
	switch v.(type) {
	case nil, missing:
		return "null"
	case string:
		return "a string"
	case bool:
		return "a bool"
	case json.Number, float64:
		return "a number"
	case []any:
		return "a list"
	case map[string]any:
		return "a map or block"
	}
	return "something that is not JSON"
}

// decoded returns v in a type that decoding JSON gives. An earlier upgrader may
// have left any Go value in the state, an int or a []string for instance.
func decoded(v any) any {
	switch v.(type) {
	case nil, missing, string, bool, json.Number, float64, []any, map[string]any:
		return v
	}
	if same, err := viaJSON(v); err == nil {
		return same
	}
	return v
}

func viaJSON(v any) (any, error) {
	text, err := json.Marshal(v)
	if err != nil {
		return nil, err
	}
	return decode(text)
}

func decode(text []byte) (v any, err error) {
	decoder := json.NewDecoder(bytes.NewReader(text))
	decoder.UseNumber()
	if decoder.Decode(&v) == nil {
		if _, err := decoder.Token(); err == io.EOF {
			return v, nil
		}
	}
	return nil, errors.New("the state is not valid JSON") // the decoder's error quotes it
}

// mapLeaves returns a copy of v that shares no map or list with it, and has
// passed everything else through f.
func mapLeaves(v any, f func(leaf any) any) any {
	switch v := v.(type) {
	case map[string]any:
		entries := make(map[string]any, len(v))
		for key, entry := range v {
			entries[key] = mapLeaves(entry, f)
		}
		if v != nil {
			return entries
		}
	case []any:
		items := make([]any, len(v))
		for i, item := range v {
			items[i] = mapLeaves(item, f)
		}
		if v != nil {
			return items
		}
	default:
		return f(v)
	}
	return v
}

func clone(v any) any { return mapLeaves(v, decoded) }

// fingerprint is the same for two values exactly when they are equal, whichever
// Go types hold their numbers.
func fingerprint(v any) string {
	text, _ := json.Marshal(mapLeaves(clone(v), func(leaf any) any { // state is JSON, so it encodes
		if kindOf(leaf) == "a number" {
			if digits, err := digitsOf(leaf); err == nil {
				return json.Number(digits)
			}
		}
		return leaf
	}))
	return string(text)
}
