package fwdifferential

import (
	"fmt"
	"math/rand/v2"
	"slices"
	"strings"
)

// configValue is the config of one field: an HCL expression, or the objects of a nested field.
type configValue struct {
	expression string // empty if the field is omitted or nested
	objects    [][]configValue
	isSet      bool
}

// editObject returns previous with a new value in about one of editOdds fields. If previous is nil, every value is new.
func editObject(random *rand.Rand, fields []field, previous []configValue, editOdds int) []configValue {
	values := make([]configValue, len(fields))
	for i, f := range fields {
		switch {
		case previous == nil, random.IntN(editOdds) == 0 && !f.isNested():
			values[i] = generateValue(random, f)
		case f.isNested():
			values[i] = editNested(random, f, previous[i], editOdds)
		default:
			values[i] = previous[i]
		}
	}
	return values
}

func editNested(random *rand.Rand, f field, previous configValue, editOdds int) configValue {
	edited := configValue{isSet: previous.isSet}
	for _, object := range previous.objects {
		edited.objects = append(edited.objects, editObject(random, f.fields, object, editOdds))
	}
	switch {
	case random.IntN(editOdds) != 0:
	case f.kind == kindObject, !previous.isSet, random.IntN(3) == 0:
		return generateValue(random, f)
	case random.IntN(2) == 0:
		edited.objects = slices.Insert(edited.objects, 0, editObject(random, f.fields, nil, editOdds))
	default:
		slices.Reverse(edited.objects)
	}
	return edited
}

func generateValue(random *rand.Rand, f field) configValue {
	if f.mode == modeComputed || f.mode != modeRequired && random.IntN(3) == 0 {
		return configValue{}
	}
	value := configValue{isSet: true}
	switch f.kind {
	case kindString:
		value.expression = choose(random, `"a"`, `"A"`, `"b"`, `"c"`, `""`)
	case kindNumber:
		value.expression = choose(random, "0", "1", "2")
	case kindStrings:
		value.expression = choose(random, `[]`, `["a"]`, `["a", "b"]`, `["b", "a"]`)
	case kindLabels:
		value.expression = choose(random, `{}`, `{k = "a"}`, `{k = "b"}`, `{k = null}`)
	case kindDynamic:
		value.expression = choose(random, `"a"`, `1`, `["a"]`, `tostring(null)`)
	case kindObject:
		value.objects = append(value.objects, editObject(random, f.fields, nil, 1))
	default:
		for range random.IntN(3) {
			value.objects = append(value.objects, editObject(random, f.fields, nil, 1))
		}
	}
	return value
}

// formatBody returns HCL in which about one of unknownOdds expressions is unknown.
func formatBody(random *rand.Rand, fields []field, values []configValue, unknownOdds int) string {
	var body strings.Builder
	for i, f := range fields {
		value := values[i]
		var objects []string
		for j, object := range value.objects {
			formatted := "{\n" + formatBody(random, f.fields, object, unknownOdds) + "}"
			if f.kind == kindMap {
				formatted = fmt.Sprintf("k%d = %s", j, formatted)
			}
			objects = append(objects, formatted)
		}
		switch {
		case !value.isSet:
			continue
		case f.mode == modeBlock:
			for _, object := range objects {
				fmt.Fprintf(&body, "%s %s\n", f.name, object)
			}
			continue
		case f.kind == kindObject:
			value.expression = objects[0]
		case f.kind == kindMap:
			value.expression = "{" + strings.Join(objects, ", ") + "}"
		case f.isNested():
			value.expression = "[" + strings.Join(objects, ", ") + "]"
		}
		if !f.isNested() && random.IntN(unknownOdds) == 0 {
			value.expression = "unknown(" + value.expression + ")"
		}
		fmt.Fprintf(&body, "%s = %s\n", f.name, value.expression)
	}
	return body.String()
}
