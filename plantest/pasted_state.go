package plantest

import (
	"cmp"
	"encoding/json"
	"errors"
	"fmt"
	"maps"
	"slices"
	"strings"

	"github.com/zclconf/go-cty/cty"

	"github.com/tfschemakit/tfschemakit/internal/attrpath"
	"github.com/tfschemakit/tfschemakit/plantest/internal/clifile"
	"github.com/tfschemakit/tfschemakit/plantest/internal/terraform"
)

// pastedState is the parsed value of Step.State.
type pastedState struct {
	terraform.StoredObject
	attributesOnly bool            // it has no schema version
	sensitivePaths []attrpath.Path // the names that lead to each value marked as sensitive
}

// parsePastedState accepts the attributes of an instance, a whole instance, or a resource or
// a state file that has one instance of r's type.
func parsePastedState(r *terraform.Resource, source string) (pastedState, error) {
	// An editor may have saved a byte order mark, and an instance that is copied from a list ends in a comma.
	data := []byte(strings.TrimSuffix(strings.TrimSpace(strings.TrimPrefix(source, "\ufeff")), ","))
	var keys map[string]json.RawMessage
	err := json.Unmarshal(data, &keys)
	if syntaxErr, ok := errors.AsType[*json.SyntaxError](err); ok {
		leadingSize := strings.Index(source, string(data))
		err = fmt.Errorf("%w (line %d)", err, 1+strings.Count(source[:leadingSize+int(syntaxErr.Offset)], "\n"))
	}
	if err != nil || keys == nil {
		return pastedState{}, fmt.Errorf("is not a JSON object: %w", cmp.Or(err, errors.New("it is null")))
	}
	// A resource may have attributes with the same names as a state file's keys.
	hasKeys := func(a, b string) bool {
		areAttributes := r.Schema.Type.HasAttribute(a) && r.Schema.Type.HasAttribute(b)
		return keys[a] != nil && keys[b] != nil && !areAttributes
	}
	var file clifile.StateFile
	switch {
	case hasKeys("lineage", "resources"):
		err = json.Unmarshal(data, &file)
		file.Resources = slices.DeleteFunc(file.Resources, func(found clifile.Resource) bool { return found.Mode != "managed" })
		if len(file.Resources) > 1 {
			file.Resources = slices.DeleteFunc(file.Resources, func(found clifile.Resource) bool { return found.Type != r.Type })
		}
	case hasKeys("mode", "instances"):
		file.Resources = make([]clifile.Resource, 1)
		err = json.Unmarshal(data, &file.Resources[0])
	case hasKeys("schema_version", "attributes"), hasKeys("schema_version", "attributes_flat"):
		file.Resources = []clifile.Resource{{Instances: make([]clifile.Instance, 1)}}
		err = json.Unmarshal(data, &file.Resources[0].Instances[0])
	default:
		return pastedState{StoredObject: terraform.StoredObject{JSON: data}, attributesOnly: true}, nil
	}
	if err != nil {
		return pastedState{}, fmt.Errorf("does not have the format of a state file: %w", err)
	}
	var instances []clifile.Instance
	for _, found := range file.Resources {
		instances = append(instances, found.Instances...)
	}
	if len(instances) != 1 {
		return pastedState{}, fmt.Errorf("has %d instances of %s, and must have one", len(instances), r.Type)
	}
	return pastedState{StoredObject: instances[0].Stored(), sensitivePaths: instances[0].SensitiveNames()}, nil
}

// findUndeclaredKeys returns the path of each key in attributes that the schema lacks.
func findUndeclaredKeys(schema *terraform.Block, attributes []byte) []attrpath.Path {
	var value any
	_ = json.Unmarshal(attributes, &value) // parsePastedState has parsed it
	return collectUndeclaredKeys(nil, schema.Type, value)
}

// collectUndeclaredKeys leaves values of the wrong type for the provider to report.
func collectUndeclaredKeys(path attrpath.Path, ty cty.Type, value any) (undeclared []attrpath.Path) {
	elements, _ := value.([]any)
	for i, element := range elements {
		if ty.IsListType() || ty.IsSetType() {
			undeclared = append(undeclared, collectUndeclaredKeys(path.With(attrpath.Step{Kind: attrpath.Index, Index: i}), ty.ElementType(), element)...)
		}
	}
	entries, _ := value.(map[string]any)
	for _, key := range slices.Sorted(maps.Keys(entries)) {
		switch {
		case ty.IsMapType(): // the key may be sensitive
			undeclared = append(undeclared, collectUndeclaredKeys(path.With(attrpath.Step{Kind: attrpath.Every}), ty.ElementType(), entries[key])...)
		case !ty.IsObjectType():
		case ty.HasAttribute(key):
			undeclared = append(undeclared, collectUndeclaredKeys(path.With(terraform.AttributeStep(key)), ty.AttributeType(key), entries[key])...)
		default:
			undeclared = append(undeclared, path.With(terraform.AttributeStep(key)))
		}
	}
	return undeclared
}
