package combined

import (
	"fmt"
	"maps"
	"slices"
	"strings"
)

// Object is a resource, a block or a map. A value in it is a string, an int, a
// bool, an Object, a []any, an Unknown, or nil where it is omitted. Values are
// shared between steps, so none is changed in place.
type Object = map[string]any

// Unknown is a value that is not known until apply.
type Unknown struct{ Later any }

func asList(v any) []any {
	list, _ := v.([]any)
	return list
}

func asObject(v any) Object {
	object, _ := v.(Object)
	return object
}

func with(o Object, name string, v any) Object {
	changed := Object{}
	maps.Copy(changed, o)
	changed[name] = v
	return changed
}

func isUnknown(v any) bool {
	_, is := v.(Unknown)
	return is
}

func hasUnknown(v any) bool {
	for _, inner := range asObject(v) {
		if hasUnknown(inner) {
			return true
		}
	}
	return isUnknown(v) || slices.ContainsFunc(asList(v), hasUnknown)
}

// known returns v as it is during apply.
func known(v any) any {
	switch v := v.(type) {
	case Unknown:
		return v.Later
	case []any:
		return mapList(v, known)
	case Object:
		return mapObject(v, known)
	}
	return v
}

func mapList(list []any, change func(any) any) []any {
	changed := make([]any, len(list))
	for i, v := range list {
		changed[i] = change(v)
	}
	return changed
}

func mapObject(o Object, change func(any) any) Object {
	changed := Object{}
	for _, name := range slices.Sorted(maps.Keys(o)) { // change may draw random numbers
		changed[name] = change(o[name])
	}
	return changed
}

// hcl writes the body of a resource or block.
func hcl(fields []*Field, o Object) string {
	var body strings.Builder
	for _, f := range fields {
		if unknown, is := o[f.Name].(Unknown); is && f.Elem == Block {
			for _, block := range asList(unknown.Later) {
				fmt.Fprintf(&body, "dynamic %q {\nfor_each = unknown([0])\ncontent {\n%s}\n}\n", f.Name, hcl(f.Fields, asObject(block)))
			}
		} else if f.Elem == Block {
			for _, block := range asList(o[f.Name]) {
				fmt.Fprintf(&body, "%s {\n%s}\n", f.Name, hcl(f.Fields, asObject(block)))
			}
		} else if o[f.Name] != nil {
			fmt.Fprintf(&body, "%s = %s\n", f.Name, expression(o[f.Name]))
		}
	}
	return body.String()
}

func expression(v any) string {
	var parts []string
	switch v := v.(type) {
	case Unknown:
		return "unknown(" + expression(v.Later) + ")"
	case []any:
		for _, element := range v {
			parts = append(parts, expression(element))
		}
		return "[" + strings.Join(parts, ", ") + "]"
	case Object:
		for _, name := range slices.Sorted(maps.Keys(v)) {
			parts = append(parts, fmt.Sprintf("%q = %s", name, expression(v[name])))
		}
		return "{" + strings.Join(parts, ", ") + "}"
	}
	return fmt.Sprintf("%#v", v)
}
