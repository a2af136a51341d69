package diffsuppress_test

import (
	"context"
	"testing"

	"github.com/hashicorp/go-cty/cty"
	"github.com/hashicorp/terraform-plugin-sdk/v2/diag"
	"github.com/hashicorp/terraform-plugin-sdk/v2/helper/schema"

	"github.com/tfschemakit/tfschemakit/customizediff"
	"github.com/tfschemakit/tfschemakit/diffsuppress"
	"github.com/tfschemakit/tfschemakit/equiv"
	st "github.com/tfschemakit/tfschemakit/internal/testkit/schematest"
	"github.com/tfschemakit/tfschemakit/plantest"
)

func TestNoBlockGetsAnothersValue(t *testing.T) {
	t.Parallel()
	for name, ignore := range map[string]schema.SchemaDiffSuppressFunc{
		"IgnoreAfterCreate": diffsuppress.IgnoreAfterCreate,
		"IgnoreWhileSet":    diffsuppress.IgnoreWhileSet("user"),
		"When":              diffsuppress.When(customizediff.Always, diffsuppress.IgnoreAfterCreate),
	} {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			login := st.Fields{"user": st.String(), "secret": st.String(st.Suppress(ignore))}
			const one, two = `{"v":[{"user":"prod/db","secret":"old"}]}`, `{"v":[{"user":"a","secret":"1"},{"user":"a","secret":"2"}]}`
			runBoth(t, st.Fields{"v": st.Blocks(login), "only": st.Blocks(login, st.Single)}, []st.Row{
				{Reason: "the same block", State: one, Config: `v {; user = "prod/db"; secret = "new"; }`, Want: plantest.NoChange()},
				{
					Reason: "one login for another",
					State:  one, Config: `v {; user = "dev/db"; secret = "new"; }`, Want: plantest.Update("v"),
					After: `{"v":[{"user":"dev/db","secret":"new"}]}`,
				},
				{
					Reason: "a like one in front",
					State:  one, Config: `v {; user = "dev/db"; secret = "new"; }; v {; user = "prod/db"; secret = "old"; }`, Want: plantest.Update("v"),
					After: `{"v":[{"user":"dev/db","secret":"new"},{"user":"prod/db","secret":"old"}]}`,
				},
				{
					Reason: "one added behind",
					State:  one, Config: `v {; user = "prod/db"; secret = "new"; }; v {; user = "b"; secret = "2"; }`, Want: plantest.Update("v.1"),
					After: `{"v":[{"user":"prod/db","secret":"old"},{"user":"b","secret":"2"}]}`,
				},
				{
					Reason: "either of two may have gone",
					State:  two, Config: `v {; user = "a"; secret = "3"; }`, Want: plantest.Update("v"),
					After: `{"v":[{"user":"a","secret":"3"}]}`,
				},
				{
					Reason: "the only block is itself",
					State:  `{"only":[{"user":"a","secret":"old"}]}`, Config: `only {; user = "b"; secret = "new"; }`, Want: plantest.Update("only.0.user"),
				},
			})
		})
	}
}

func TestAKeySaysWhichBlockIsWhich(t *testing.T) {
	t.Parallel()
	login := st.Fields{"user": st.String(), "host": st.String(), "role": st.String(), "secret": st.String(st.Suppress(diffsuppress.IgnoreAfterCreate))}
	const stored = `{"v":[{"user":"a","host":"h","role":"r","secret":"old"}]}`
	st.Run(t, customizediff.Attach(resource(st.Fields{"v": st.Blocks(login)}), customizediff.PairBy("v", "user, host", nil)), []st.Row{
		{Reason: "another field changes", State: stored, Config: `v {; user = "a"; host = "h"; role = "w"; secret = "new"; }`, Want: plantest.Update("v.0.role")},
		{Reason: "half of the key changes", State: stored, Config: `v {; user = "a"; host = "i"; role = "r"; secret = "new"; }`, Want: plantest.Update("v.0.host", "v.0.secret")},
	})
}

func TestAnEditInPlaceBringsNoDiffBack(t *testing.T) {
	t.Parallel()
	runBoth(t, st.Fields{"v": st.Blocks(st.Fields{
		"size":   st.Int(),
		"image":  st.String(st.ForceNew, st.Suppress(diffsuppress.Matching(equiv.NameOrPath))),
		"tier":   st.String(st.ForceNew, st.Suppress(diffsuppress.OmittedIs("fast"))),
		"labels": st.Map(st.ForceNew, st.Suppress(diffsuppress.IgnoreKeyPrefixes("sys/"))),
	})}, []st.Row{{
		Reason: "a size",
		State:  `{"v":[{"size":1,"image":"i/x","tier":"fast","labels":{"sys/a":"1"}},{"size":5,"image":"i/y","tier":"fast"}]}`,
		Config: `v {; size = 2; image = "x"; }; v {; size = 5; image = "y"; }`,
		Want:   plantest.Update("v.0.size"),
	}})
}

func TestHelpersInOneBlockDoNotUndoEachOther(t *testing.T) {
	t.Parallel()
	runBoth(t, st.Fields{"v": st.Blocks(st.Fields{
		"auto":   st.Bool(),
		"nodes":  st.Int(st.Suppress(diffsuppress.IgnoreWhile("auto", true))),
		"port":   st.Int(st.Suppress(diffsuppress.OmittedIs(80))),
		"secret": st.String(st.Suppress(diffsuppress.IgnoreAfterCreate)),
	}), "w": st.Blocks(st.Fields{
		"image":  st.String(st.Suppress(diffsuppress.Matching(equiv.NameOrPath))),
		"secret": st.String(st.ForceNew, st.Suppress(diffsuppress.IgnoreUnrecorded)),
	})}, []st.Row{
		{
			Reason: "two ignored fields and a default",
			State:  `{"v":[{"auto":true,"nodes":9,"port":80,"secret":"old"}]}`,
			Config: `v {; auto = true; nodes = 1; secret = "new"; }`, Want: plantest.NoChange(),
		},
		{Reason: "after an import", State: `{"w":[{"image":"i/x"}]}`, Config: `w {; image = "x"; secret = "new"; }`, Want: plantest.NoChange(), Attached: &st.Row{Want: plantest.Update("w.0.secret")}},
	})
}

func TestAWriteOnlyValueStaysBesideItsBlock(t *testing.T) {
	t.Parallel()
	const reordered = `v {; user = "b"; secret = "of b"; }; v {; user = "a"; secret = "of a"; }`
	for name, wire := range map[string]func(*schema.Resource, ...customizediff.Rule) *schema.Resource{
		"bare": func(r *schema.Resource, _ ...customizediff.Rule) *schema.Resource { return r }, "Attach": customizediff.Attach,
	} {
		r := resource(st.Fields{"v": st.Blocks(st.Fields{"user": st.String(), "secret": st.String(st.WriteOnly)}, st.Suppress(diffsuppress.IgnoreOrder))})
		r.UpdateContext = func(_ context.Context, d *schema.ResourceData, _ any) diag.Diagnostics {
			secret, _ := d.GetRawConfigAt(cty.GetAttrPath("v").IndexInt(0).GetAttr("secret"))
			if user := d.Get("v.0.user").(string); !secret.IsNull() && secret.AsString() != "of "+user {
				return diag.Errorf("%s gets the secret %s", user, secret.AsString())
			}
			return nil
		}
		const stored = `{"v":[{"user":"a"},{"user":"b"}]}`
		t.Run(name, func(t *testing.T) {
			st.Run(t, wire(r), []st.Row{
				{Reason: "only the order", State: stored, Config: reordered, Want: plantest.NoChange()},
				{Reason: "beside another change", State: stored, Config: `other = "x"; ` + reordered, Want: plantest.Update("other", "v")},
				{Reason: "with no such value", State: stored, Config: `other = "x"; v { user = "b" }; v { user = "a" }`, Want: plantest.Update("other")},
			})
		})
	}
}
