package customizediff_test

import (
	"fmt"
	"strings"
	"testing"

	"github.com/hashicorp/go-cty/cty"
	"github.com/hashicorp/terraform-plugin-sdk/v2/helper/schema"

	"github.com/tfschemakit/tfschemakit/customizediff"
	"github.com/tfschemakit/tfschemakit/diffsuppress"
	"github.com/tfschemakit/tfschemakit/equiv"
	st "github.com/tfschemakit/tfschemakit/internal/testkit/schematest"
	"github.com/tfschemakit/tfschemakit/plantest"
)

// checkSecrets does what a provider does: it reads each name from the plan, and the secret at the same index from the configuration.
func checkSecrets(d *schema.ResourceData, key string, blocks cty.Value) error {
	for i, block := range blocks.AsValueSlice() {
		blockKey := fmt.Sprintf("%s.%d", key, i)
		if block.Type().HasAttribute("inner") {
			if err := checkSecrets(d, blockKey+".inner", block.GetAttr("inner")); err != nil {
				return err
			}
		}
		if !block.Type().HasAttribute("secret") || block.GetAttr("secret").IsNull() {
			continue
		}
		name, secret := d.Get(blockKey+".name").(string), block.GetAttr("secret").AsString()
		if !strings.HasSuffix(strings.ToLower(name), secret) {
			return fmt.Errorf("%s has the name %q and the secret of %q", blockKey, name, secret)
		}
	}
	return nil
}

func TestWriteOnly_StaysWithItsBlock(t *testing.T) {
	t.Parallel()
	newUser := func(options ...st.Option) st.Fields {
		return st.Fields{"name": st.String(options...), "secret": st.String(st.WriteOnly)}
	}
	formatUsers := func(block string, names ...string) (config string) {
		for _, name := range names {
			config += fmt.Sprintf(`%s {; name = %q; secret = %[2]q; }; `, block, name)
		}
		return config
	}
	const users = `[{"name":"a"},{"name":"b"}]`
	swapped, swappedInner := formatUsers("v", "b", "a"), formatUsers("inner", "b", "a")
	isServerManaged := func(name string) bool { return name == "sys" }
	for _, test := range []struct {
		name          string
		v             *schema.Schema
		rules         []customizediff.Rule
		state, config string
	}{
		{name: "IgnoreOrder", v: st.Blocks(newUser(), unordered), state: users, config: swapped},
		{name: "When", v: st.Blocks(newUser(), st.Suppress(diffsuppress.When(customizediff.Not(flagOn), diffsuppress.IgnoreOrder))), state: users, config: swapped},
		{name: "Any", v: st.Blocks(newUser(), st.Suppress(diffsuppress.Any(diffsuppress.OmittedKeeps, diffsuppress.IgnoreOrder))), state: users, config: swapped},
		{name: "Blocks.Key", v: st.Blocks(newUser(), blockOrder(diffsuppress.Blocks{Key: "name"})), state: users, config: swapped},
		{name: "a form", v: st.Blocks(newUser(folded), unordered), state: `[{"name":"A"},{"name":"B"}]`, config: swapped},
		{
			name: "a match", v: st.Blocks(newUser(st.Suppress(diffsuppress.Matching(equiv.NameOrPath))), unordered),
			state: `[{"name":"users/a"},{"name":"users/b"}]`, config: swapped,
		},
		{
			name: "a server-managed block", v: st.Blocks(newUser(), blockOrder(diffsuppress.Blocks{Key: "name", IgnoreExtra: isServerManaged})),
			state: `[{"name":"sys"},{"name":"a"}]`, config: formatUsers("v", "a"),
		},
		{
			name: "an unordered inner list", v: st.Blocks(st.Fields{"inner": st.Blocks(newUser(), unordered)}),
			state: `[{"inner":` + users + `}]`, config: `v {; ` + swappedInner + `}`,
		},
		{
			name: "an unordered outer list", v: st.Blocks(st.Fields{"inner": st.Blocks(newUser())}, unordered),
			state:  `[{"inner":[{"name":"a"}]},{"inner":[{"name":"b"}]}]`,
			config: `v {; ` + formatUsers("inner", "b") + `}; v {; ` + formatUsers("inner", "a") + `}`,
		},
		{
			name: "two unordered lists", v: st.Blocks(st.Fields{"inner": st.Blocks(newUser(), unordered)}, unordered),
			state: `[{"inner":` + users + `}]`, config: `v {; ` + swappedInner + `}`,
		},
		{
			name: "a match in an unordered inner list", v: st.Blocks(st.Fields{"inner": st.Blocks(newUser(st.Suppress(diffsuppress.Matching(equiv.NameOrPath))), unordered)}, unordered),
			state: `[{"inner":[{"name":"users/a"},{"name":"users/b"}]}]`, config: `v {; ` + swappedInner + `}`,
		},
	} {
		t.Run(test.name, func(t *testing.T) {
			t.Parallel()
			api := &recorder{respond: func(d *schema.ResourceData) error { return checkSecrets(d, "v", d.GetRawConfig().GetAttr("v")) }}
			state := `{"v":` + test.state + `}`
			st.Play(t, api.attach(test.v, test.rules...),
				withState(state, st.Step(test.config, plantest.NoChange(), "")),
				withState(state, st.Step(test.config+`; other = "x"`, plantest.Update("other", "v"), "")),
				withState(state, st.Step(test.config+`; other = unknown("x")`, plantest.Update("other", "v"), "")),
			)
		})
	}
}

func TestIgnoreAfterCreate_WithoutAttachStaysWithItsBlock(t *testing.T) {
	t.Parallel()
	for name, nameHelper := range map[string]schema.SchemaDiffSuppressFunc{
		"no helper": nil, "FoldCase": diffsuppress.FoldCase, "By": diffsuppress.By(equiv.TrimSpace), "Matching": diffsuppress.Matching(equiv.NameOrPath),
	} {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			v := st.Blocks(st.Fields{"name": st.String(st.Suppress(nameHelper)), "secret": st.String(st.ForceNew, createOnly)})
			api := &recorder{respond: func(d *schema.ResourceData) error { return checkSecrets(d, "v", d.GetRawConfig().GetAttr("v")) }}
			const a, b = `v {; name = "a"; secret = "a"; }; `, `v {; name = "b"; secret = "b"; }; `
			st.Play(t, api.newResource(v),
				st.Step(a+b, plantest.Create(), ""),
				st.Step(b+a, plantest.Replace(), `{"v":[{"name":"b","secret":"b"},{"name":"a","secret":"a"}]}`),
			)
		})
	}
}
