package sdkdifferential

import (
	"encoding/json"
	"fmt"
	"math/rand/v2"
	"strings"
)

// configValue is the configuration of one field. The zero value is an omitted one.
type configValue struct {
	value  any
	blocks [][]configValue
}

var valuesByKind = map[kind][]any{
	kindString:     {"x", "X", "y", "z", "server", ""},
	kindInt:        {0, 1, 2},
	kindBool:       {true, false},
	kindStringList: {[]any{}, []any{"x"}, []any{"X"}, []any{"x", "y"}, []any{"y", "x"}},
	kindStringSet:  {[]any{}, []any{"x"}, []any{"X"}, []any{"x", "y"}, []any{"z"}},
	kindMap:        {map[string]any{}, map[string]any{"k": "x"}, map[string]any{"k": "X"}, map[string]any{"k": "x", "l": "y"}},
}

// editBody changes about one in editRate of the prior values. It generates all of them if prior is nil.
func editBody(random *rand.Rand, fields []field, prior []configValue, editRate int) []configValue {
	values := make([]configValue, len(fields))
	copy(values, prior)
	for i, f := range fields {
		isEdited := prior == nil || random.IntN(editRate) == 0
		switch {
		case f.mode == computed:
		case isEdited && f.mode != required && random.IntN(3) == 0:
			values[i] = configValue{}
		case f.isBlock():
			values[i].blocks = editBlocks(random, f, values[i].blocks, isEdited, editRate)
		case isEdited:
			values[i].value = choose(random, valuesByKind[f.kind]...)
		}
	}
	return values
}

func editBlocks(random *rand.Rand, f field, prior [][]configValue, changesCount bool, editRate int) (blocks [][]configValue) {
	for _, block := range prior {
		blocks = append(blocks, editBody(random, f.fields, block, editRate))
	}
	switch {
	case !changesCount:
	case len(blocks) > 1:
		blocks = blocks[1:]
	default:
		for range 1 + random.IntN(2) {
			blocks = append([][]configValue{editBody(random, f.fields, nil, editRate)}, blocks...)
		}
	}
	return blocks
}

// formatBody returns HCL in which about one in unknownRate values is unknown.
func formatBody(random *rand.Rand, fields []field, values []configValue, unknownRate int) string {
	var body strings.Builder
	for i, f := range fields {
		encoded, _ := json.Marshal(values[i].value) // JSON is a valid expression
		expression, isUnknown := string(encoded), random.IntN(unknownRate) == 0
		switch {
		case values[i].value == nil:
		case isUnknown && random.IntN(2) == 0 && !f.isPrimitive():
			expression = strings.Replace(expression, `"x"`, `unknown("x")`, 1)
		case isUnknown:
			expression = "unknown(" + expression + ")"
		}
		if values[i].value != nil {
			fmt.Fprintf(&body, "%s = %s\n", f.name, expression)
		}
		for _, block := range values[i].blocks {
			content := formatBody(random, f.fields, block, unknownRate)
			if isUnknown {
				fmt.Fprintf(&body, "dynamic %q {\nfor_each = unknown([1])\ncontent {\n%s}\n}\n", f.name, content)
			} else {
				fmt.Fprintf(&body, "%s {\n%s}\n", f.name, content)
			}
		}
	}
	return body.String()
}
