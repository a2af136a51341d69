package equiv

import (
	"strconv"

	"github.com/tfschemakit/tfschemakit/internal/attrpath"
	"github.com/tfschemakit/tfschemakit/internal/jsondoc"
)

// JSONAt returns a Form that selects the value at path in a JSON document, so that a
// rule can depend on one part of it. The path has the syntax of [JSONOptions].
//
// The result is the canonical [JSON] of the value, or "" if the document has no value
// at path. A null is the value "null". For a * the result is an array or object of the
// values found under it. A document that does not parse is an error.
//
//	with "spec.type":    {"spec":{"type":"ssd","size":1}} gives "ssd", with its quotes
//	with "disks.*.type": {"disks":[{"type":"a"},{},{"type":"b"}]} gives ["a","b"]
//
// Unlike other forms it is not idempotent, and it discards the rest of the document.
// Do not use it as the attribute's semantic equality: that suppresses every change
// outside path. JSONAt panics if path is malformed.
func JSONAt(path string) Form {
	steps, err := attrpath.Parse(path)
	if err != nil {
		panic("equiv.JSONAt: " + err.Error())
	}
	return func(s string) (string, error) {
		document, err := jsondoc.Parse(s, nil)
		if err != nil {
			return "", err
		}
		selected, found := selectValue(document, steps)
		if !found {
			return "", nil
		}
		return selected.String(), nil
	}
}

func selectValue(value jsondoc.Value, path attrpath.Path) (selected jsondoc.Value, found bool) {
	if len(path) == 0 {
		return value, true
	}
	step, rest := path[0], path[1:]
	if step.Kind == attrpath.Every {
		return selectFromEachItem(value, rest)
	}
	name := step.Name
	if step.Kind == attrpath.Index {
		if value.IsArray() && step.Index < len(value.Items) {
			return selectValue(value.Items[step.Index], rest)
		}
		name = strconv.Itoa(step.Index) // as in responses.200
	}
	quotedName := jsondoc.Quote(name)
	for _, member := range value.Items {
		if member.Name == quotedName {
			return selectValue(member, rest)
		}
	}
	return jsondoc.Value{}, false
}

func selectFromEachItem(collection jsondoc.Value, path attrpath.Path) (selected jsondoc.Value, found bool) {
	selected.Text = collection.Text
	for _, item := range collection.Items {
		if value, found := selectValue(item, path); found {
			value.Name = item.Name
			selected.Items = append(selected.Items, value)
		}
	}
	return selected, len(selected.Items) > 0
}
