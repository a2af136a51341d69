package setutil_test

import (
	"errors"
	"math"
	"slices"
	"strings"
	"testing"

	"github.com/hashicorp/terraform-plugin-sdk/v2/helper/schema"

	"github.com/tfschemakit/tfschemakit/equiv"
	st "github.com/tfschemakit/tfschemakit/internal/testkit/schematest"
	"github.com/tfschemakit/tfschemakit/setutil"
)

const unknown = "74D93920-ED26-11E3-AC10-0800200C9A66"

type (
	block = map[string]any
	forms = map[string]equiv.Form
)

func optional(kind schema.ValueType) *schema.Schema {
	return &schema.Schema{Type: kind, Optional: true}
}

func collection(kind schema.ValueType, elem any) *schema.Schema {
	if primitive, ok := elem.(schema.ValueType); ok {
		elem = &schema.Schema{Type: primitive}
	}
	return &schema.Schema{Type: kind, Optional: true, Elem: elem}
}

func resource(fields map[string]*schema.Schema) *schema.Resource {
	return &schema.Resource{Schema: fields}
}

func lower(v any) string { return strings.ToLower(v.(string)) }

func TestHash(t *testing.T) {
	t.Parallel()
	alwaysA := func(string) (string, error) { return "a", nil }
	afterColon := func(s string) (string, error) {
		if _, rest, ok := strings.Cut(s, ":"); ok {
			return rest, nil
		}
		return "", errors.New("no colon")
	}
	for _, c := range []struct {
		reason string
		form   equiv.Form
		a, b   any
		same   bool
	}{
		{"equal under CRC32", equiv.Exact, "plumless", "buckeroo", false},
		{"ids equal under CRC32", equiv.Exact, "id-2eb1738c38", "id-25965b5197", false},
		{"equivalent", equiv.JSON, `{"a": 1}`, `{"a":1}`, true},
		{"two texts that do not parse", equiv.JSON, `{`, `[`, false},
		{"text that does not parse, against a canonical one", afterColon, "a", "x:a", false},
		{"no form sees an unknown", alwaysA, unknown, "a", false},
		{"an unknown number is not zero", equiv.Exact, nil, 0, false},
		{"numbers", equiv.Exact, 1, -1, false},
		{"fractions", equiv.Exact, 0.1, 0.2, false},
		{"bools", equiv.Exact, true, false, false},
	} {
		hash := setutil.Hash(c.form)
		if a, b := hash(c.a), hash(c.b); (a == b) != c.same || a < 0 || b < 0 {
			t.Errorf("%s: the hashes are %d and %d", c.reason, a, b)
		}
	}
}

// A plan and its apply run in different processes, and must agree.
func TestHashIsFixedAndAsWideAsInt(t *testing.T) {
	t.Parallel()
	if got, want := setutil.Hash(equiv.Exact)("plumless"), 0x683a26485bb03043&math.MaxInt; got != want {
		t.Errorf("got %#x, want %#x", got, want)
	}
}

func wideBlock() *schema.Resource {
	inner := resource(map[string]*schema.Schema{
		"host": optional(schema.TypeString),
		"id":   {Type: schema.TypeString, Computed: true},
	})
	return resource(map[string]*schema.Schema{
		"a": optional(schema.TypeString), "b": optional(schema.TypeString),
		"n": optional(schema.TypeInt), "on": optional(schema.TypeBool),
		"id":      {Type: schema.TypeString, Computed: true},
		"zone":    {Type: schema.TypeString, Optional: true, Computed: true},
		"lowered": {Type: schema.TypeString, Optional: true, StateFunc: lower},
		"list":    collection(schema.TypeList, schema.TypeString),
		"set":     collection(schema.TypeSet, schema.TypeString),
		"labels":  collection(schema.TypeMap, schema.TypeString),
		"weights": collection(schema.TypeMap, schema.TypeFloat),
		"targets": collection(schema.TypeList, inner),
		"peers":   collection(schema.TypeSet, inner),
	})
}

func TestHashBlock(t *testing.T) {
	t.Parallel()
	type enum string
	set := func(items ...any) *schema.Set { return schema.NewSet(schema.HashString, items) }
	hosts := func(a, b string) block { return block{"targets": []any{block{"host": a}, block{"host": b}}} }
	fold := func(path string) forms { return forms{path: equiv.FoldCase} }
	for _, c := range []struct {
		reason string
		forms  forms
		a, b   any
		same   bool
	}{
		{"a number", nil, block{"n": 10}, block{"n": 20}, false},
		{"text that runs together", nil, block{"a": "x;b:y"}, block{"a": "x", "b": "y;b:"}, false},
		{"elements that run together", nil, block{"list": []any{"x;y"}}, block{"list": []any{"x", "y"}}, false},
		{"a key and value that run together", nil, block{"labels": block{"a:b": "c"}}, block{"labels": block{"a": "b:c"}}, false},
		{"computed only", nil, block{"id": "1"}, block{}, true},
		{"computed only, nested", nil, block{"peers": []any{block{"id": "1"}}}, block{"peers": []any{nil}}, true},
		{"optional and computed", nil, block{"zone": "1"}, block{"zone": "2"}, false},
		{"nil is all zeros", nil, nil, block{"a": "", "n": 0, "on": false, "list": []any{}, "set": set(), "labels": block{}}, true},
		{"an empty block is not none", nil, block{"targets": []any{nil}}, block{}, false},
		{"nil in a list of strings", nil, block{"list": []any{nil}}, block{"list": []any{""}}, true},
		{"a list has an order", nil, hosts("x", "y"), hosts("y", "x"), false},
		{"a set has none", nil, block{"set": set("x", "y")}, block{"set": []string{"y", "x"}}, true},
		{"a null entry", nil, block{"labels": block{"k": nil}}, block{}, true},
		{"an empty entry", nil, block{"labels": block{"k": ""}}, block{}, false},
		{"a whole float", nil, block{"weights": block{"k": 1}}, block{"weights": block{"k": 1.0}}, true},
		{"a StateFunc", nil, block{"lowered": "X"}, block{"lowered": "x"}, true},
		{"an API client's types", nil,
			block{"a": new(enum("x")), "b": (*string)(nil), "n": uint8(1), "on": new(true), "weights": map[enum]float32{"k": 0.5}},
			block{"a": "x", "n": int32(1), "on": true, "weights": block{"k": 0.5}}, true},
		{"a block of strings", nil, map[string]string{"a": "x"}, block{"a": "x"}, true},

		{"a form", fold("a"), block{"a": "X"}, block{"a": "x"}, true},
		{"a form on another field", fold("a"), block{"b": "X"}, block{"b": "x"}, false},
		{"a form on a set", fold("set"), block{"set": set("X", "x", "y")}, block{"set": set("Y", "x")}, true},
		{"a form on a map leaves the keys", fold("labels.*"), block{"labels": block{"K": "x"}}, block{"labels": block{"k": "x"}}, false},
		{"a form on one key", fold(`labels["k"]`), block{"labels": block{"k": "X"}}, block{"labels": block{"k": "x"}}, true},
		{"a form on every block", fold("targets.*.host"), hosts("X", "Y"), hosts("x", "y"), true},
		{"a form on the first block", fold("targets.0.host"), hosts("X", "y"), hosts("x", "y"), true},
		{"and not on the second", fold("targets.0.host"), hosts("x", "Y"), hosts("x", "y"), false},
		{"the narrower path wins", forms{"targets.*.host": equiv.FoldCase, "targets.0.host": equiv.Exact}, hosts("X", "y"), hosts("x", "y"), false},
	} {
		hash := setutil.HashBlock(wideBlock(), c.forms)
		if a, b := hash(c.a), hash(c.b); (a == b) != c.same {
			t.Errorf("%s: the hashes are %d and %d", c.reason, a, b)
		}
	}
}

// Small numbers and swapped fields are where a weak mix of digests would show.
func TestHashBlockKeepsAMillionNearbyBlocksApart(t *testing.T) {
	t.Parallel()
	if math.MaxInt == math.MaxInt32 {
		t.Skip("31 bits cannot keep so many apart")
	}
	number := optional(schema.TypeInt)
	hash := setutil.HashBlock(resource(map[string]*schema.Schema{"a": number, "b": number, "c": number}), nil)
	codes, b := make([]int, 1e6), block{}
	for i := range codes {
		b["a"], b["b"], b["c"] = i%100, i/100%100, i/10000
		codes[i] = hash(b)
	}
	slices.Sort(codes)
	if kept := len(slices.Compact(codes)); kept != 1e6 {
		t.Errorf("%d blocks were lost", 1e6-kept)
	}
}

func TestHashBlockOfComputedFieldsCoversThem(t *testing.T) {
	t.Parallel()
	hash := setutil.HashBlock(resource(map[string]*schema.Schema{"id": {Type: schema.TypeString, Computed: true}}), nil)
	if hash(block{"id": "1"}) == hash(block{"id": "2"}) {
		t.Error("the set would keep one element")
	}
}

func TestMistakes(t *testing.T) {
	t.Parallel()
	wrongForms := func() {
		f := equiv.Exact
		setutil.HashBlock(wideBlock(), forms{"zome": f, "id": f, "n": f, "targets": f, "a.": f, "b": nil, "list": f, "list.*": f})
	}
	for want, f := range map[string]func(){
		"setutil.HashBlock: 7 errors":             wrongForms,
		`the nearest is "zone"`:                   wrongForms,
		"id is computed only":                     wrongForms,
		`"n": a form applies only to strings`:     wrongForms,
		`"list.*" has two forms`:                  wrongForms,
		"the block is nil":                        func() { setutil.HashBlock(nil, nil) },
		"setutil.Hash: the form is nil":           func() { setutil.Hash(nil) },
		"a set cannot hold a struct {}":           func() { setutil.Hash(equiv.Exact)(struct{}{}) },
		"want a list or a set, not a string":      func() { setutil.Slice[string]("a") },
		"want an element of type string, not int": func() { setutil.Slice[string]([]any{65}) },
	} {
		if got := st.PanicText(f); !strings.Contains(got, want) {
			t.Errorf("got the panic %q, want %q", got, want)
		}
	}
}
