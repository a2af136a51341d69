package sdkdifferential

import (
	"fmt"
	"math/rand/v2"
	"slices"
	"strings"

	"github.com/hashicorp/terraform-plugin-sdk/v2/helper/schema"

	st "github.com/tfschemakit/tfschemakit/internal/testkit/schematest"
)

type kind string

const (
	kindString     kind = "string"
	kindInt        kind = "int"
	kindBool       kind = "bool"
	kindStringList kind = "list of strings"
	kindStringSet  kind = "set of strings"
	kindMap        kind = "map"
	kindBlockList  kind = "list of blocks"
	kindBlockSet   kind = "set of blocks"
)

type mode string

const (
	required         mode = "required"
	optional         mode = "optional"
	defaulted        mode = "defaulted"
	optionalComputed mode = "optional and computed"
	computed         mode = "computed"
)

// field describes one attribute or block.
type field struct {
	name     string
	kind     kind
	mode     mode
	forceNew bool
	// stateFunc, suppressor and hash name a custom function, or are empty.
	stateFunc, suppressor, hash string
	fields                      []field
}

const digestPrefix = "digest-"

var stateFuncs = map[string]schema.SchemaStateFunc{
	"lowercase": func(value any) string { return strings.ToLower(value.(string)) },
	// Like a real digest, it is not idempotent.
	"digest": func(value any) string { return fmt.Sprint(digestPrefix, schema.HashString(value)) },
}

var suppressors = map[string]schema.SchemaDiffSuppressFunc{
	"foldCase": func(_, oldValue, newValue string, _ *schema.ResourceData) bool {
		return strings.EqualFold(oldValue, newValue)
	},
	"omitted": func(_, _, newValue string, _ *schema.ResourceData) bool { return newValue == "" },
}

func choose[T any](random *rand.Rand, options ...T) T { return options[random.IntN(len(options))] }

func generateFields(random *rand.Rand, depth int) []field {
	fields := make([]field, 1+random.IntN(3))
	for i := range fields {
		f := field{name: fmt.Sprintf("%c%d", 'a'+depth, i), forceNew: random.IntN(7) == 0}
		kinds := []kind{kindString, kindString, kindString, kindString, kindInt, kindBool, kindStringList, kindStringSet, kindMap}
		switch depth {
		case 0:
			kinds = append(kinds, kindBlockList, kindBlockList, kindBlockSet, kindBlockSet, kindBlockSet)
		case 1:
			kinds = append(kinds, kindBlockList, kindBlockSet)
		}
		f.kind, f.mode = choose(random, kinds...), choose(random, required, optional, optional, defaulted, optionalComputed, computed)
		switch {
		case f.mode == defaulted && !f.isPrimitive(), f.mode == computed && f.isBlock():
			f.mode = optional
		case f.mode == computed && i == 0:
			// A block needs an argument.
			f.mode = required
		}
		if f.isBlock() {
			f.fields = generateFields(random, depth+1)
		}
		if f.mode == computed {
			f.forceNew = false
		} else {
			f.addCustomFuncs(random)
		}
		fields[i] = f
	}
	return fields
}

func (f *field) addCustomFuncs(random *rand.Rand) {
	if random.IntN(8) == 0 {
		f.suppressor = choose(random, "foldCase", "foldCase", "omitted")
	}
	canHaveStateFunc := f.kind == kindString || f.kind == kindStringList || f.kind == kindStringSet
	if canHaveStateFunc && random.IntN(8) == 0 {
		f.stateFunc = choose(random, "lowercase", "digest")
	}
	if f.isSet() && random.IntN(3) == 0 {
		f.hash = choose(random, "arguments", "foldCase", "firstField")
	}
}

func (f field) isPrimitive() bool {
	return f.kind == kindString || f.kind == kindInt || f.kind == kindBool
}

func (f field) isBlock() bool { return f.kind == kindBlockList || f.kind == kindBlockSet }

func (f field) isSet() bool { return f.kind == kindStringSet || f.kind == kindBlockSet }

func (f field) isComputed() bool { return f.mode == computed || f.mode == optionalComputed }

// contains reports whether test is true for f or for a field inside it.
func (f field) contains(test func(field) bool) bool {
	return test(f) || slices.ContainsFunc(f.fields, func(child field) bool { return child.contains(test) })
}

func (f field) String() string {
	parts := []string{fmt.Sprintf("%s: %s %s", f.name, f.mode, f.kind)}
	for _, option := range []string{"StateFunc=" + f.stateFunc, "suppressor=" + f.suppressor, "hash=" + f.hash} {
		if !strings.HasSuffix(option, "=") {
			parts = append(parts, option)
		}
	}
	if f.forceNew {
		parts = append(parts, "ForceNew")
	}
	if f.isBlock() {
		parts = append(parts, fmt.Sprintf("%q", f.fields))
	}
	return strings.ReplaceAll(strings.Join(parts, " "), `"`, "|")
}

func buildFields(fields []field) st.Fields {
	schemas := make(st.Fields, len(fields))
	for _, f := range fields {
		schemas[f.name] = f.buildSchema()
	}
	return schemas
}

func (f field) buildSchema() *schema.Schema {
	var s *schema.Schema
	switch f.kind {
	case kindString:
		s = st.String(st.Default("x"))
		s.StateFunc = stateFuncs[f.stateFunc]
	case kindInt:
		s = st.Int(st.Default(1))
	case kindBool:
		s = st.Bool(st.Default(true))
	case kindMap:
		s = st.Map()
	case kindStringList, kindStringSet:
		s = st.List(&schema.Schema{Type: schema.TypeString, StateFunc: stateFuncs[f.stateFunc]})
	default:
		s = st.Blocks(buildFields(f.fields))
	}
	if f.isSet() {
		s.Type = schema.TypeSet
	}
	if f.mode != defaulted {
		s.Default = nil
	}
	if f.hash != "" {
		s.Set = f.hashElement
	}
	s.Required, s.Computed = f.mode == required, f.isComputed()
	s.Optional = f.mode != required && f.mode != computed
	s.ForceNew, s.DiffSuppressFunc = f.forceNew, suppressors[f.suppressor]
	return s
}

func (f field) hashElement(element any) int {
	key := formatValue(element)
	if f.isBlock() {
		block, _ := element.(map[string]any)
		var parts []string
		for _, child := range f.fields {
			if child.mode != computed {
				parts = append(parts, formatValue(block[child.name]))
			}
		}
		if f.hash == "firstField" {
			parts = parts[:1]
		}
		key = strings.Join(parts, "/")
	}
	if f.hash == "foldCase" {
		key = strings.ToLower(key)
	}
	return schema.HashString(key)
}
