package statemigrate_test

import (
	"context"
	"fmt"
	"strings"
	"testing"

	"github.com/hashicorp/go-cty/cty"
	"github.com/hashicorp/terraform-plugin-go/tfprotov5"
	"github.com/hashicorp/terraform-plugin-go/tftypes"
	"github.com/hashicorp/terraform-plugin-sdk/v2/helper/schema"

	sm "github.com/tfschemakit/tfschemakit/statemigrate"
)

func sized() *schema.Resource {
	return resource(map[string]*schema.Schema{"bytes": optional(schema.TypeInt)})
}

func TestAttach(t *testing.T) {
	t.Parallel()
	history := []sm.Version{
		version(sm.Move("size", "length")),
		{
			Steps:  []sm.Step{sm.ToInt("length"), sm.Move("length", "bytes")},
			Schema: resource(map[string]*schema.Schema{"length": optional(schema.TypeString)}),
		},
	}
	r := sm.Attach(sized(), history...)
	if r.SchemaVersion != 2 || !r.UseJSONNumber {
		t.Errorf("SchemaVersion = %d, UseJSONNumber = %t", r.SchemaVersion, r.UseJSONNumber)
	}
	const five = `{"bytes":5,"id":"x"}`
	for _, c := range []struct {
		reason  string
		version int64
		state   tfprotov5.RawState
		want    string
	}{
		{"from the first version", 0, stored(`{"id":"x","size":"5"}`), five},
		{"from the second", 1, stored(`{"id":"x","size":"9","length":"5"}`), five},
		{"the latest keeps its digits", 2, stored(`{"id":"x","bytes":9007199254740995}`), `{"bytes":9007199254740995,"id":"x"}`},
		{"a failure names the version", 0, stored(`{"id":"x","size":"1.5"}`), "cannot upgrade state from version 1: ToInt at length: "},
		{"flatmap with the old schema", 1, tfprotov5.RawState{Flatmap: map[string]string{"id": "x", "length": "5"}}, five},
		{"flatmap without it", 0, tfprotov5.RawState{Flatmap: map[string]string{"id": "x", "size": "5"}}, "cannot upgrade state from version 0: it was last written by Terraform 0.11"},
	} {
		if got := open(t, r, c.version, c.state); !strings.HasPrefix(got, c.want) {
			t.Errorf("%s: got %s, want %s", c.reason, got, c.want)
		}
		if c.state.JSON == nil || c.version == 2 {
			continue
		}
		raw, err := sm.JSON(history...)[c.version](t.Context(), c.state.JSON, nil)
		if got := fmt.Sprint(string(raw), err); !strings.Contains(got, strings.TrimSuffix(c.want, "}")) {
			t.Errorf("%s, as raw JSON: got %s, want %s", c.reason, got, c.want)
		}
	}
}

func TestAttachCallsNoSchemaFunc(t *testing.T) {
	t.Parallel()
	for _, test := range []struct {
		reason, target, expected string
		isNested                 bool
	}{
		{"top level", "bytes", `{"bytes":5,"id":"x"}`, false},
		{"top level, unknown attribute", "byte", `there is no attribute "byte"; the nearest is "bytes"`, false},
		{"nested", "disk.0.bytes", `{"disk":[{"bytes":5}],"id":"x"}`, true},
		{"nested, unknown attribute", "disk.0.byte", `there is no attribute "byte"`, true},
	} {
		callCount := 0
		r := &schema.Resource{SchemaFunc: func() map[string]*schema.Schema {
			callCount++
			return sized().Schema
		}}
		if test.isNested {
			r = resource(map[string]*schema.Schema{"disk": {Type: schema.TypeList, Optional: true, Elem: r}})
		}
		sm.Attach(r, version(sm.Move("size", test.target)))
		if callCount != 0 {
			t.Errorf("%s: Attach called SchemaFunc %d times", test.reason, callCount)
		}
		if actual := open(t, r, 0, stored(`{"id":"x","size":5}`)); !strings.Contains(actual, test.expected) {
			t.Errorf("%s: got %s, expected %s", test.reason, actual, test.expected)
		}
	}
}

func TestJSONRejectsWhatIsNotState(t *testing.T) {
	t.Parallel()
	for _, raw := range []string{``, `{"a":hunter2}`, `{} {}`, `["hunter2"]`} {
		_, err := sm.JSON(version())[0](t.Context(), []byte(raw), nil)
		if err == nil || strings.Contains(err.Error(), secret) {
			t.Errorf("%s gave the error %v", raw, err)
		}
	}
}

func TestAttachFollowsExistingUpgraders(t *testing.T) {
	t.Parallel()
	double := func(_ context.Context, state map[string]any, _ any) (map[string]any, error) {
		state["n"] = state["n"].(float64) * 2
		state["moved"] = state["old"]
		return state, nil
	}
	shared := &schema.ResourceIdentity{Version: 1, IdentityUpgraders: []schema.IdentityUpgrader{{Upgrade: double}}}
	r := resource(map[string]*schema.Schema{
		"text": optional(schema.TypeString), "moved": optional(schema.TypeString),
		"near": {Type: schema.TypeList, Optional: true, Elem: &schema.Schema{Type: schema.TypeString}},
	})
	r.SchemaVersion, r.Identity = 1, shared
	r.StateUpgraders = []schema.StateUpgrader{{Type: cty.EmptyObject, Upgrade: double}}
	sm.Attach(r, version(sm.ToString("n"), sm.Move("n", "text")))

	if _, err := r.Identity.IdentityUpgraders[0].Upgrade(t.Context(), parse(t, `{"n":1}`), nil); err != nil || r.Identity == shared {
		t.Errorf("the identity's upgrader: error %v, shared %t", err, r.Identity == shared)
	}
	r.Identity = nil
	got := open(t, r, 0, stored(`{"id":"x","n":21,"old":9007199254741995,"near":[9007199254740992,9007199254740993]}`))
	if want := `{"id":"x","moved":"9007199254741995","near":["9007199254740992","9007199254740993"],"text":"42"}`; got != want || r.SchemaVersion != 2 {
		t.Errorf("at version %d got %s, want %s", r.SchemaVersion, got, want)
	}
}

// Two numbers round to one float64 here, so a moved one must not get the other's digits.
func TestAnExistingUpgraderNeverSwapsNumbers(t *testing.T) {
	t.Parallel()
	r := resource(map[string]*schema.Schema{"first": optional(schema.TypeString)})
	r.StateUpgraders = []schema.StateUpgrader{{Type: cty.EmptyObject, Upgrade: func(_ context.Context, state map[string]any, _ any) (map[string]any, error) {
		state["first"] = state["near"].([]any)[0]
		return state, nil
	}}}
	got := open(t, sm.Attach(r, version()), 0, stored(`{"id":"x","near":[9007199254740992,9007199254740993]}`))
	if want := `{"first":"9007199254740992","id":"x"}`; got != want {
		t.Errorf("got %s, want %s", got, want)
	}
}

func TestAttachTwice(t *testing.T) {
	t.Parallel()
	r := sm.Attach(sm.Attach(sized(), version(sm.ToInt("size"))), version(sm.Move("size", "bytes")))
	if got, want := open(t, r, 0, stored(`{"id":"x","size":"5"}`)), `{"bytes":5,"id":"x"}`; got != want {
		t.Errorf("got %s, want %s", got, want)
	}
}

// The SDK deletes unknown fields in place, from every attribute that shares a map.
func TestCopiesShareNothing(t *testing.T) {
	t.Parallel()
	a := blocks(map[string]*schema.Schema{"a": optional(schema.TypeInt)})
	b := blocks(map[string]*schema.Schema{"b": optional(schema.TypeInt)})
	r := sm.Attach(resource(map[string]*schema.Schema{"x": a, "y": b}),
		version(sm.Default("x", []map[string]int{{"a": 1, "b": 2}}), sm.Copy("x", "y")))
	for range 2 {
		if got, want := open(t, r, 0, stored(`{"id":"x"}`)), `{"id":"x","x":[{"a":1}],"y":[{"b":2}]}`; got != want {
			t.Errorf("got %s, want %s", got, want)
		}
	}
}

func TestSomeChangesNeedNoUpgrader(t *testing.T) {
	t.Parallel()
	r := resource(map[string]*schema.Schema{
		"was_list": {Type: schema.TypeSet, Optional: true, Elem: &schema.Schema{Type: schema.TypeString}},
		"was_int":  optional(schema.TypeString),
		"added":    optional(schema.TypeString),
	})
	got := open(t, r, 0, stored(`{"id":"x","was_list":["b","a"],"was_int":5,"removed":1}`))
	if want := `{"added":null,"id":"x","was_int":"5","was_list":["a","b"]}`; got != want {
		t.Errorf("got %s, want %s", got, want)
	}
}

func TestJSONChecksOnlyValuesThatItsStepsMoved(t *testing.T) {
	t.Parallel()
	ctx := context.WithValue(t.Context(), (*tftypes.Type)(nil), tftypes.Object{AttributeTypes: map[string]tftypes.Type{"name": tftypes.String}})
	from := sm.JSON(version(sm.Move("old", "gone")), version())
	for _, c := range []struct {
		reason, state string
		version       int
		fails         bool
	}{
		{"a value is moved", `{"old":1}`, 0, true},
		{"null is moved", `{"old":null}`, 0, false},
		{"an attribute that was removed later", `{"gone":1}`, 1, false},
	} {
		if _, err := from[c.version](ctx, []byte(c.state), nil); (err != nil) != c.fails {
			t.Errorf("%s: got the error %v", c.reason, err)
		}
	}
}
