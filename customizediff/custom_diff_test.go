package customizediff_test

import (
	"context"
	"errors"
	"fmt"
	"testing"

	"github.com/hashicorp/terraform-plugin-sdk/v2/helper/customdiff"
	"github.com/hashicorp/terraform-plugin-sdk/v2/helper/schema"

	"github.com/tfschemakit/tfschemakit/customizediff"
	st "github.com/tfschemakit/tfschemakit/internal/testkit/schematest"
	"github.com/tfschemakit/tfschemakit/plantest"
)

func onChange(key string, action func(*schema.ResourceDiff) error) schema.CustomizeDiffFunc {
	return func(_ context.Context, d *schema.ResourceDiff, _ any) error {
		if d.Id() == "" || !d.HasChange(key) {
			return nil
		}
		return action(d)
	}
}

func forceNewOnChange(key string) schema.CustomizeDiffFunc {
	return onChange(key, func(d *schema.ResourceDiff) error { return d.ForceNew(key) })
}

// The plain list is the control. It plans the same, but stores the input of the StateFunc.
func TestCustomizeDiff_BesideNestedStateFunc(t *testing.T) {
	t.Parallel()
	const (
		first   = `v {; name = "a"; secret = "plain1"; }; `
		initial = first + `v {; name = "b"; secret = "plain2"; }; `
		rotated = first + `v {; name = "b"; secret = "plain3"; }; `
	)
	for _, test := range []struct {
		name      string
		customize schema.CustomizeDiffFunc
		config    string
		expected  plantest.Outcome
		after     string
	}{
		{"SetNewComputed", onChange("v", func(d *schema.ResourceDiff) error { return d.SetNewComputed("revision") }), rotated, plantest.Update("v", "revision"), ""},
		{"SetNew", onChange("v", func(d *schema.ResourceDiff) error { return d.SetNew("zones", []string{"z"}) }), rotated, plantest.Update("v", "zones"), `{"zones":["z"]}`},
		{"an error", onChange("v", func(*schema.ResourceDiff) error { return errors.New("v is immutable") }), rotated, plantest.Error("v is immutable"), ""},
		{"ForceNew on a string", forceNewOnChange("flag"), initial + `flag = true`, plantest.Replace("flag"), ""},
		{"ForceNew on the number of blocks", forceNewOnChange("v"), first, plantest.Replace("v"), ""},
		{"ForceNew on a map", forceNewOnChange("labels"), initial + `labels = {"a.b" = "c"}`, plantest.Replace("labels"), ""},
		{"ForceNew on a field", forceNewOnChange("disk.0.size"), initial + `disk { size = 2 }`, plantest.Replace(), ""},
		{
			"SetNew and ForceNew", onChange("flag", func(d *schema.ResourceDiff) error {
				return errors.Join(d.SetNew("revision", "2"), d.ForceNew("revision"))
			}),
			initial + `flag = true`, plantest.Replace("revision"), "",
		},
		{
			"Clear", func(_ context.Context, d *schema.ResourceDiff, _ any) error { return d.Clear("zones") },
			initial + `zones = ["z"]`, plantest.NoChange(), "",
		},
	} {
		for _, kind := range []string{"plain list", "list", "set"} {
			t.Run(test.name+"/"+kind, func(t *testing.T) {
				t.Parallel()
				api := newEchoRecorder()
				r := api.newResource(st.Blocks(st.Fields{"name": st.String(st.Required), "secret": st.String(inHex)}))
				r.Schema["revision"], r.Schema["zones"], r.Schema["labels"] = st.String(st.ComputedOnly), st.Strings(st.Computed), st.Map()
				r.Schema["disk"], r.CustomizeDiff = st.Blocks(st.Fields{"size": st.Int()}), test.customize
				if kind == "set" {
					st.AsSet(r.Schema["v"])
				}
				echo := api.respond
				api.respond = func(d *schema.ResourceData) error {
					return errors.Join(echo(d), d.Set("revision", "1"), d.Set("zones", d.Get("zones")))
				}
				steps := []plantest.Step{
					st.Step(initial, plantest.Create(), ""),
					st.Step(initial+`other = "x"`, plantest.Update("other"), ""),
					st.Step(`other = "x"; `+test.config, test.expected, test.after),
				}
				if kind != "plain list" {
					customizediff.Attach(r)
					steps[0].Check, steps[1].Check = expectNoPlaintext, expectNoPlaintext
				}
				st.Play(t, r, steps...)
			})
		}
	}
}

func TestCustomizeDiff_BesideNestedStateFunc_ExpectsOutputAsPriorValue(t *testing.T) {
	t.Parallel()
	for name, customize := range map[string]func(d *schema.ResourceDiff, prior, configured any) error{
		"it compares the output": func(d *schema.ResourceDiff, prior, configured any) error {
			if prior != fmt.Sprintf("%x", configured) {
				return d.SetNewComputed("revision")
			}
			return nil
		},
		"it copies the prior value": func(d *schema.ResourceDiff, prior, _ any) error {
			if d.HasChange("other") {
				return d.SetNew("revision", prior)
			}
			return nil
		},
	} {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			r := resource(st.Fields{"v": st.Blocks(st.Fields{"secret": st.String(inHex)}), "revision": st.String(st.ComputedOnly)})
			r.CustomizeDiff = func(_ context.Context, d *schema.ResourceDiff, _ any) error {
				prior, configured := d.GetChange("v.0.secret")
				return customize(d, prior, configured)
			}
			const state = `{"revision":"706c61696e","v":[{"secret":"706c61696e"}]}`
			edit := st.Step(`v { secret = "plain" }; other = "x"`, plantest.Update("other"), "")
			edit.Check = expectNoPlaintext
			st.Play(t, customizediff.Attach(r), withState(state, st.Step(`v { secret = "plain" }`, plantest.NoChange(), "")), edit)
		})
	}
}

func TestCustomizeDiff_BesideNestedStateFunc_ReadsIdentity(t *testing.T) {
	t.Parallel()
	api := &recorder{respond: func(d *schema.ResourceData) error {
		identity, err := d.Identity()
		if err != nil {
			return err
		}
		return identity.Set("name", "stored")
	}}
	api.read = api.respond
	r := api.newResource(st.Blocks(st.Fields{"secret": st.String(inHex)}))
	r.Identity = &schema.ResourceIdentity{SchemaFunc: func() st.Fields { return st.Fields{"name": {Type: schema.TypeString, RequiredForImport: true}} }}
	r.CustomizeDiff = onChange("other", func(d *schema.ResourceDiff) error {
		identity, err := d.Identity()
		if err != nil {
			return err
		}
		return fmt.Errorf("the identity is %q", identity.Get("name"))
	})
	plantest.Run(t, plantest.Case{Engine: plantest.Builtin, Resource: customizediff.Attach(r), Steps: []plantest.Step{
		st.Step(`v { secret = "a" }`, plantest.Create(), ""),
		st.Step(`other = "x"; v { secret = "a" }`, plantest.Error(`the identity is "stored"`), ""),
	}})
}

func TestCustomizeDiff_BesideRepairedSet(t *testing.T) {
	t.Parallel()
	newSet := func(options ...st.Option) *schema.Schema {
		return st.Blocks(st.Fields{"name": st.String(options...), "zones": st.Strings(st.AsSet, st.Computed)}, st.AsSet)
	}
	const state, block = `[{"name":"61","zones":["z"]}]`, `{ name = "61" }; `
	for name, test := range map[string]struct {
		v                             *schema.Schema
		key, state, unchanged, larger string
	}{
		"no declaration": {newSet(), "v", state, `v ` + block, `v ` + block + `v { name = "b" }`},
		"a form":         {newSet(folded), "v", state, `v ` + block, `v ` + block + `v { name = "b" }`},
		"a StateFunc":    {newSet(inHex), "v", state, `v { name = "a" }`, `v { name = "a" }; v { name = "b" }`},
		"in a list": {
			st.Blocks(st.Fields{"inner": newSet()}), "v.0.inner", `[{"inner":` + state + `}]`,
			`v {; inner ` + block + `}`, `v {; inner ` + block + `inner { name = "b" }; }`,
		},
	} {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			r := resource(st.Fields{"v": test.v, "revision": st.String(st.ComputedOnly)})
			r.CustomizeDiff = customdiff.All(forceNewOnChange(test.key), onChange(test.key, func(d *schema.ResourceDiff) error { return d.SetNewComputed("revision") }))
			prior := `{"revision":"1","v":` + test.state + `}`
			st.Run(t, customizediff.Attach(r), []st.Row{
				{Reason: "unchanged", State: prior, Config: test.unchanged, Want: plantest.NoChange()},
				{Reason: "beside another change", State: prior, Config: `other = "x"; ` + test.unchanged, Want: plantest.Update("other")},
				{Reason: "a block is added", State: prior, Config: test.larger, Want: plantest.Replace(), PlanOnly: true},
			})
		})
	}
}
