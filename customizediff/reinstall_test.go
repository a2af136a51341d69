package customizediff_test

import (
	"context"
	"fmt"
	"slices"
	"sync/atomic"
	"testing"

	"github.com/hashicorp/terraform-plugin-sdk/v2/diag"
	"github.com/hashicorp/terraform-plugin-sdk/v2/helper/schema"

	"github.com/tfschemakit/tfschemakit/customizediff"
	"github.com/tfschemakit/tfschemakit/diffsuppress"
	"github.com/tfschemakit/tfschemakit/equiv"
	st "github.com/tfschemakit/tfschemakit/internal/testkit/schematest"
	"github.com/tfschemakit/tfschemakit/plantest"
)

var reinstall = customizediff.Reinstall{
	Enabled:   "reinstall.0.enabled",
	On:        []string{"os", "user_data", "keys"},
	Also:      map[string]customizediff.Condition{"ipxe": flagOn},
	Allowed:   "allow",
	Recompute: []string{"password"},
}

func machine() st.Fields {
	return st.Fields{
		"os":        st.String(st.Suppress(diffsuppress.FoldCase)),
		"plan":      st.String(st.ForceNew),
		"user_data": st.String(),
		"keys":      st.Strings(st.Computed, st.Suppress(diffsuppress.IgnoreOrder)),
		"ipxe":      st.String(),
		"reinstall": st.Blocks(st.Fields{"enabled": st.Bool(st.Default(true))}),
		"allow":     st.Strings(),
		"password":  st.String(st.ComputedOnly),
	}
}

func TestReinstall(t *testing.T) {
	t.Parallel()
	const on, off = `reinstall {}; `, `reinstall { enabled = false }; `
	tests := []struct {
		reason, config     string
		want               plantest.Outcome
		recomputed, needed bool
	}{
		{"flag on", on + `os = "v2"`, plantest.Update(), true, true},
		{"replaced for another cause", on + `os = "v2"; plan = "large"`, plantest.Replace("plan"), true, false},
		{"flag off", off + `os = "v2"`, plantest.Replace("os"), true, false},
		{"block absent, whatever its default", `os = "v2"`, plantest.Replace("os"), true, false},
		{"only the flag", on + `os = "v1"`, plantest.Update("reinstall"), false, false},
		{"an argument is deleted", on, plantest.Update(), true, true},
		{"a suppressed change", on + `os = "V1"; keys = ["b", "a"]`, plantest.Update("reinstall"), false, false},
		{"a list", on + `os = "v1"; keys = ["a"]`, plantest.Update(), true, true},
		{"allowed, flag on", on + `os = "v1"; user_data = "x"; allow = ["user_data"]`, plantest.Update(), false, false},
		{"allowed, flag off", `os = "v1"; user_data = "x"; allow = ["user_data"]`, plantest.Update(), false, false},
		{"another is allowed", `os = "v2"; allow = ["user_data"]`, plantest.Replace("os"), true, false},
		{"not asked for", on + `os = "v1"; ipxe = "u"`, plantest.Update(), false, false},
		{"asked for", on + `os = "v1"; ipxe = "u"; flag = true`, plantest.Update(), true, true},
		{"asked for, flag off", `os = "v1"; ipxe = "u"; flag = true`, plantest.Update(), false, false},
		{"an unknown value, flag off", `os = unknown("v1")`, plantest.Replace("os"), true, false},
		{"an unknown value that changes", on + `os = unknown("v2")`, plantest.Update(), true, true},
		{"an unknown value that does not", on + `os = unknown("V1")`, plantest.Update(), true, false},
		{"an unknown flag that is on", `reinstall { enabled = unknown(true) }; os = "v2"`, plantest.Update(), true, true},
		{"an unknown flag that is off", `reinstall { enabled = unknown(false) }; os = "v2"`, plantest.Error("inconsistent final plan"), true, false},
		{"an unknown list that allows it", `os = "v2"; allow = unknown(["os"])`, plantest.Update(), false, false},
	}
	for name, wire := range map[string]func(st.Fields, ...customizediff.Rule) *schema.Resource{"Attach": attach, "Build": build} {
		for _, test := range tests {
			t.Run(name+"/"+test.reason, func(t *testing.T) {
				t.Parallel()
				var needed atomic.Bool
				r := wire(machine(), reinstall)
				r.UpdateContext = func(_ context.Context, d *schema.ResourceData, _ any) diag.Diagnostics {
					needed.Store(needed.Load() || reinstall.Needed(d))
					return nil
				}
				r.CreateContext = func(ctx context.Context, d *schema.ResourceData, meta any) diag.Diagnostics {
					d.SetId("new")
					return r.UpdateContext(ctx, d, meta)
				}
				plantest.Run(t, plantest.Case{Resource: r, Steps: []plantest.Step{{
					State: `{"os":"v1","keys":["a","b"],"password":"p"}`, Config: st.HCL(test.config), Want: test.want,
					Check: func(t testing.TB, r plantest.Result) {
						if recomputed := !r.Planned.GetAttr("password").IsKnown(); recomputed != test.recomputed || needed.Load() != test.needed {
							t.Errorf("recomputed %t and Needed %t, want %t and %t", recomputed, needed.Load(), test.recomputed, test.needed)
						}
					},
				}}})
			})
		}
	}
}

func TestReinstallRefusesAMisspeltAllowance(t *testing.T) {
	t.Parallel()
	runBoth(t, machine(), rules(reinstall), []st.Row{
		{
			Reason: "misspelt",
			State:  `{"os":"v1"}`,
			Config: `os = "v1"; user_data = "x"; allow = ["userdata"]`,
			Want:   plantest.Error("may contain only these names: os, user_data, keys, ipxe"),
		},
	})
}

// At apply the plan still holds unknowns, for what is computed.
func TestNeededAgreesWithAPlanThatHoldsUnknowns(t *testing.T) {
	t.Parallel()
	fields := st.Fields{
		"disk":   st.Blocks(st.Fields{"name": st.String(), "uid": st.String(st.ComputedOnly)}, st.AsSet),
		"zones":  st.Strings(st.Computed),
		"nic":    st.Blocks(st.Fields{"name": st.String(), "mtu": st.Int()}),
		"ipxe":   st.String(),
		"status": st.String(st.ComputedOnly),
	}
	rule := customizediff.Reinstall{
		Enabled: "flag", On: []string{"disk", "zones", "nic.*.name"}, Recompute: []string{"status"},
		Also: map[string]customizediff.Condition{"ipxe": customizediff.Equals("status", "up")},
	}
	for config, want := range map[string]bool{
		`disk { name = "a" }; nic { name = "n" }`: true,
		`disk { name = "a" }; nic { mtu = 9000 }`: false,
		`disk { name = "b" }`:                     true,
		`disk { name = "a" }; ipxe = "u"`:         true,
		`disk { name = "a" }; other = "x"`:        false,
	} {
		var needed atomic.Bool
		r := attach(fields, rule)
		r.ReadContext = schema.NoopContext
		r.UpdateContext = func(_ context.Context, d *schema.ResourceData, _ any) diag.Diagnostics {
			needed.Store(rule.Needed(d))
			return nil
		}
		got := play(t, plantest.Case{Resource: r}, plantest.Step{
			State: `{"flag":true,"status":"up","disk":[{"name":"a","uid":"1"}]}`, Config: `flag = true; ` + config,
		})
		if planned := !got.Planned.GetAttr("status").IsKnown(); planned != want || needed.Load() != want {
			t.Errorf("%s: planned %t and Needed %t, want %t", config, planned, needed.Load(), want)
		}
	}
}

// Needed reads the schema from inside Update, where a nested SchemaFunc does not tell an int from a float.
func TestNeededWithAnIntInsideASchemaFunc(t *testing.T) {
	t.Parallel()
	large := customizediff.Satisfies("disk.0.size", func(size int) bool { return size > 10 })
	rule := customizediff.Reinstall{Enabled: "flag", On: []string{"os"}, Also: map[string]customizediff.Condition{"other": large}}
	r := attach(st.Fields{"os": st.String(), "disk": st.Blocks(st.Fields{"size": st.Int()}, st.Lazy)}, rule)
	var needed atomic.Bool
	r.UpdateContext = func(_ context.Context, d *schema.ResourceData, _ any) diag.Diagnostics {
		needed.Store(rule.Needed(d))
		return nil
	}
	got := play(t, plantest.Case{Resource: r}, plantest.Step{
		State: `{"flag":true,"disk":[{"size":20}]}`, Config: `flag = true; other = "x"; disk { size = 20 }`,
	})
	if got.Err != nil || !needed.Load() {
		t.Errorf("Needed is %t, error %v", needed.Load(), got.Err)
	}
}

func TestNeededIsWhatThePlanShowed(t *testing.T) {
	t.Parallel()
	const stored = `{"flag":true,"key":"k","image":"x","v":[{"name":"a","image":"Debian","size":1},{"name":"b","image":"blank","size":1}]}`
	disks := func(image string, size int) string {
		return fmt.Sprintf(`flag = true; v {; name = "a"; image = %q; size = 1; }; v {; name = "b"; image = "blank"; size = %d; }`, image, size)
	}
	recompute := customizediff.ComputedIf(customizediff.Changed("other"), "image")
	for _, test := range []struct {
		reason, config string
		before, after  []customizediff.Rule
		want           bool
	}{
		{reason: "a respelling beside another edit", config: disks("debian", 2)},
		{reason: "another image", config: disks("alpine", 1), want: true},
		{reason: "recomputed by an earlier rule", config: disks("Debian", 1) + `; other = "x"`, before: rules(recompute), want: true},
		{reason: "recomputed by a later rule", config: disks("Debian", 1) + `; other = "x"`, after: rules(recompute)},
	} {
		for _, shown := range [][]string{{"key"}, nil} {
			for _, updateComesLast := range []bool{false, true} {
				wipe := customizediff.Reinstall{Enabled: "flag", On: []string{"image", "v.*.image"}, Recompute: shown}
				r := resource(st.Fields{
					"key": st.String(st.ComputedOnly), "image": st.String(st.Computed),
					"v": st.Blocks(st.Fields{"name": st.String(), "image": st.String(), "size": st.Int()}, hashed(map[string]equiv.Form{"image": equiv.FoldCase})),
				})
				var needed bool
				update := func(_ context.Context, d *schema.ResourceData, _ any) diag.Diagnostics {
					needed = wipe.Needed(d)
					return nil
				}
				r.UpdateContext = update
				if customizediff.Attach(r, slices.Concat(test.before, rules(wipe), test.after)...); updateComesLast {
					r.UpdateContext = update
				}
				result := play(t, plantest.Case{Resource: r}, plantest.Step{State: stored, Config: test.config})
				if planned := !result.Planned.GetAttr("key").IsKnown(); result.Action != plantest.ActionUpdate || needed != test.want || shown != nil && planned != test.want {
					t.Errorf("%s: %s, Needed %t, shown %t, want %t", test.reason, result.Action, needed, planned, test.want)
				}
			}
		}
	}
}
