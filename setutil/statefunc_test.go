package setutil_test

import (
	"context"
	"fmt"
	"slices"
	"strings"
	"testing"

	"github.com/hashicorp/terraform-plugin-sdk/v2/diag"
	"github.com/hashicorp/terraform-plugin-sdk/v2/helper/schema"

	"github.com/tfschemakit/tfschemakit/customizediff"
	"github.com/tfschemakit/tfschemakit/diffsuppress"
	"github.com/tfschemakit/tfschemakit/equiv"
	st "github.com/tfschemakit/tfschemakit/internal/testkit/schematest"
	"github.com/tfschemakit/tfschemakit/plantest"
	"github.com/tfschemakit/tfschemakit/setutil"
)

// sent plays one step, and returns the members and the changes that CRUD was given.
func sent(t *testing.T, v *schema.Schema, attached bool, state, config string) string {
	t.Helper()
	spell := func(members []any) string {
		texts := make([]string, len(members))
		for i, member := range members {
			texts[i] = strings.TrimPrefix(fmt.Sprint(member), "map")
		}
		slices.Sort(texts)
		return strings.Join(texts, " ")
	}
	var got string
	write := func(_ context.Context, d *schema.ResourceData, _ any) diag.Diagnostics {
		_, after := setutil.Members[any](d, "v")
		added, removed := setutil.Changes[any](d, "v")
		got = spell(after) + " + " + spell(added) + " - " + spell(removed)
		return diag.Errorf("that is all")
	}
	r := &schema.Resource{Schema: st.Fields{"v": v}, CreateContext: write, UpdateContext: write}
	if attached {
		customizediff.Attach(r)
	}
	st.Play(t, r, plantest.Step{State: state, Config: st.HCL(config), Want: plantest.Error("that is all")})
	return got
}

func TestMembersAreAsConfiguredUnderAStateFunc(t *testing.T) {
	t.Parallel()
	hex := func(s *schema.Schema) { s.StateFunc = func(v any) string { return fmt.Sprintf("%x", v) } }
	sinks := st.Blocks(st.Fields{"name": st.String(), "key": st.String(hex)}, st.AsSet)
	for _, attached := range []bool{false, true} {
		for _, test := range []struct {
			v                   *schema.Schema
			state, config, want string
		}{
			{sinks, "", `v {; name = "a"; key = "Z"; }; v {; name = "b"; key = "A"; }`, "[key:A name:b] [key:Z name:a] + [key:A name:b] [key:Z name:a] - "},
			{
				sinks, `{"v":[{"name":"a","key":"5a"},{"name":"b","key":"41"}]}`, `v {; name = "a"; key = "Z"; }; v {; name = "b"; key = "B"; }`,
				"[key:B name:b] [key:Z name:a] + [key:B name:b] - [key:41 name:b]",
			},
			{st.List(st.String(hex), st.AsSet), "", `v = ["Z", "A"]`, "A Z + A Z - "},
		} {
			if got := sent(t, test.v, attached, test.state, test.config); got != test.want {
				t.Errorf("attached %t, %s:\n got %s\nwant %s", attached, test.config, got, test.want)
			}
		}
	}
	// Only Attach can call the StateFunc to learn which of the two is new.
	keys := st.List(st.String(hex), st.AsSet)
	for attached, want := range map[bool]string{true: "A Z + A - ", false: "A Z + A Z - "} {
		if got := sent(t, keys, attached, `{"v":["5a"]}`, `v = ["Z", "A"]`); got != want {
			t.Errorf("attached %t: got %s, want %s", attached, got, want)
		}
	}
}

func TestChangesReadsTheHelpersUnderAttach(t *testing.T) {
	t.Parallel()
	names := st.Strings(st.Suppress(diffsuppress.IgnoreOrderAndExtra(equiv.FoldCase, func(s string) bool { return s == "sys" })))
	if got, want := sent(t, names, true, `{"v":["A","B","sys"]}`, `v = ["c", "a"]`), "a c + c - B"; got != want {
		t.Errorf("got %s, want %s", got, want)
	}
}

func TestHashBlockReadsTheHelpersOnItsFields(t *testing.T) {
	t.Parallel()
	hash := setutil.HashBlock(&schema.Resource{Schema: st.Fields{
		"name":  st.String(st.Suppress(diffsuppress.By(equiv.FoldCase))),
		"tier":  st.String(st.Suppress(diffsuppress.OmittedIs("fast"))),
		"roles": st.Strings(st.Suppress(diffsuppress.IgnoreOrder)),
	}}, nil)
	a := hash(block{"name": "a", "roles": []any{"r", "w"}})
	if a != hash(block{"name": "A", "tier": "fast", "roles": []any{"w", "r"}}) {
		t.Error("equivalent blocks hash apart")
	}
	if a == hash(block{"name": "a", "roles": []any{"r", "w", "w"}}) {
		t.Error("a repeat in a list does not count")
	}
}

func TestAnOmittedArgumentStaysNil(t *testing.T) {
	t.Parallel()
	key := setutil.Key(equiv.Exact)
	if setutil.KeepKeys(map[string]string(nil), map[string]string{"sys": "x"}) != nil ||
		setutil.KeepOrder(nil, []string{}, key) != nil || setutil.KeepSpelling(equiv.Exact, nil, []string{}) != nil {
		t.Error("the framework would store an empty value for a null one")
	}
	if setutil.KeepKeys(map[string]string{}, map[string]string(nil)) == nil ||
		setutil.KeepOrder([]string{}, nil, key) == nil || setutil.KeepSpelling(equiv.Exact, []string{}, nil) == nil {
		t.Error("the framework would store null for an empty value")
	}
}
