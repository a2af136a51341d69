package customizediff_test

import (
	"context"
	"slices"
	"strings"
	"testing"

	"github.com/hashicorp/go-cty/cty"
	"github.com/hashicorp/terraform-plugin-sdk/v2/diag"
	"github.com/hashicorp/terraform-plugin-sdk/v2/helper/schema"

	"github.com/tfschemakit/tfschemakit/customizediff"
	"github.com/tfschemakit/tfschemakit/equiv"
	st "github.com/tfschemakit/tfschemakit/internal/testkit/schematest"
	"github.com/tfschemakit/tfschemakit/plantest"
)

func TestConflicts(t *testing.T) {
	t.Parallel()
	runBoth(t, st.Fields{
		"script": st.String(),
		"size":   st.Int(st.Default(1)),
		"meta":   st.Map(),
		"disk":   st.Blocks(st.Fields{"image": st.String(), "snapshot": st.String()}),
	}, rules(
		customizediff.Conflicts(`meta["a.b"]`, "script"),
		customizediff.Conflicts("disk.*.image", "disk.*.snapshot"),
		customizediff.Conflicts("size", "flag", "disk"),
	), []st.Row{
		{
			Reason: "both",
			Config: `script = ""; meta = { "a.b" = "x" }`,
			Want:   plantest.Error(`meta["a.b"] cannot be set together with script`),
		},
		{Reason: "the key is only in state", State: `{"meta":{"a.b":"x"}}`, Config: `script = "x"`, Want: plantest.Update()},
		{Reason: "the key is null", Config: `script = "x"; meta = { "a.b" = null }`, Want: plantest.Create()},
		{
			Reason: "an unknown that proves null",
			Config: `script = "x"; meta = { "a.b" = unknown(null) }`, Want: plantest.Create(), PlanOnly: true,
		},
		{
			Reason: "an unknown that proves set",
			Config: `script = "x"; meta = unknown({ "a.b" = "x" })`, Want: plantest.Error("cannot be set together"),
		},
		{Reason: "a default is not set", Config: `flag = true`, Want: plantest.Create()},
		{
			Reason: "false and zero are set",
			Config: `flag = false; size = 0`, Want: plantest.Error("flag cannot be set together with size"),
		},
		{Reason: "a block", Config: `flag = true; disk {}`, Want: plantest.Error("disk cannot be set together with flag")},
		{Reason: "in two blocks", Config: `disk { image = "a" }; disk { snapshot = "b" }`, Want: plantest.Create()},
		{
			Reason: "in one block",
			Config: `disk {}; disk {; image = "a"; snapshot = "b"; }`,
			Want:   plantest.Error("disk.1.snapshot cannot be set together with disk.1.image"),
		},
	})
}

func TestRequiredIfAndForbiddenIf(t *testing.T) {
	t.Parallel()
	runBoth(t, st.Fields{
		"zone":           st.String(st.Computed),
		"approval":       st.String(),
		"tier":           st.String(),
		"secret":         st.String(st.WriteOnly),
		"secret_version": st.Int(),
		"disk":           st.Blocks(st.Fields{"type": st.String(st.Default("io1")), "iops": st.Int()}, st.AsSet),
	}, rules(
		customizediff.RequiredIf(customizediff.Equals("disk.*.type", "io1"), "type is io1", "disk.*.iops"),
		customizediff.ForbiddenIf(customizediff.Equals("disk.*.type", "gp2"), "type is gp2", "disk.*.iops"),
		customizediff.ForbiddenIf(customizediff.Equals("zone", "eu"), "not in the EU", "flag"),
		customizediff.RequiredIf(customizediff.Prior(customizediff.Equals("tier", "gold")), "it was gold", "approval"),
		customizediff.RequiredIf(customizediff.IsSet("secret"), "there is a secret", "secret_version"),
	), []st.Row{
		{Reason: "missing, by the block's default", Config: `disk {}`, Want: plantest.Error("disk.*.iops must be set: type is io1")},
		{Reason: "each block by itself", Config: `disk { iops = 0 }; disk { type = "gp2" }`, Want: plantest.Create()},
		{
			Reason: "forbidden",
			Config: `disk {; type = "gp2"; iops = 1; }`, Want: plantest.Error("disk.*.iops cannot be set: type is gp2"),
		},
		{Reason: "an unknown condition", Config: `disk { type = unknown("io1") }`, Want: plantest.Create(), PlanOnly: true},
		{Reason: "an unknown value", Config: `disk { iops = unknown(1) }`, Want: plantest.Create(), PlanOnly: true},
		{
			Reason: "a computed value, once it is stored",
			State:  `{"zone":"eu"}`, Config: `flag = true`, Want: plantest.Error("not in the EU"),
		},
		{Reason: "a computed value on create", Config: `flag = true`, Want: plantest.Create(), PlanOnly: true},
		{Reason: "a prior value", State: `{"tier":"gold"}`, Config: `tier = "basic"`, Want: plantest.Error("it was gold")},
		{Reason: "a write-only value", Config: `secret = "s"`, Want: plantest.Error("there is a secret")},
	})
}

func TestUniqueAndKeys(t *testing.T) {
	t.Parallel()
	validated := st.Map()
	validated.ValidateDiagFunc = customizediff.ReservedPrefixes("sys/").Validate
	tag := st.Fields{"key": st.String(), "value": st.String()}
	runBoth(t, st.Fields{
		"tag":       st.Blocks(tag),
		"tag_set":   st.Blocks(tag, st.AsSet),
		"pod":       st.Blocks(st.Fields{"hosts": st.Strings(), "env": st.Map(), "secret_env": st.Map()}),
		"labels":    st.Map(),
		"validated": validated,
	}, rules(
		customizediff.Unique("tag.*.key"),
		customizediff.Unique("tag_set.*.key"),
		customizediff.UniqueBy(equiv.FoldCase, "pod.*.hosts.*"),
		customizediff.DisjointKeys("pod.*.env", "pod.*.secret_env"),
		customizediff.ReservedKeys("name").In("labels", "pod.*.env"),
		customizediff.DistinctKeys(equiv.FoldCase).In("labels"),
	), []st.Row{
		{
			Reason: "equal keys",
			Config: `tag { key = "a" }; tag { key = "b" }; tag { key = "a" }`,
			Want:   plantest.Error("tag.2.key is the same as tag.0.key"),
		},
		{
			Reason: "unknown keys",
			Config: `tag { key = unknown("a") }; tag { key = unknown("a") }`, Want: plantest.Create(), PlanOnly: true,
		},
		{
			Reason: "unknown keys, once known",
			Config: `tag { key = unknown("a") }; tag { key = unknown("a") }`, Want: plantest.Error("is the same as"),
		},
		{Reason: "null keys", Config: `tag { value = "a" }; tag { value = "b" }`, Want: plantest.Create()},
		{
			Reason: "equal keys in a set",
			Config: `tag_set { key = "a" }; tag_set {; key = "a"; value = "x"; }`,
			Want:   plantest.Error("Duplicate value for tag_set.*.key"),
		},
		{
			Reason: "equal under a form",
			Config: `pod { hosts = ["a", "A"] }`, Want: plantest.Error("pod.0.hosts.1 is the same as pod.0.hosts.0"),
		},
		{Reason: "equal in two lists", Config: `pod { hosts = ["a"] }; pod { hosts = ["a"] }`, Want: plantest.Create()},
		{
			Reason: "a key in two maps",
			Config: `pod {; env = { k = "1" }; secret_env = { k = "2" }; }`,
			Want:   plantest.Error(`pod.0.secret_env["k"] is also in pod.0.env`),
		},
		{
			Reason: "a key in two blocks",
			Config: `pod { env = { k = "1" } }; pod { secret_env = { k = "2" } }`, Want: plantest.Create(),
		},
		{
			Reason: "a reserved key",
			Config: `pod { env = { name = "x" } }`,
			Want:   plantest.Error(`pod.0.env["name"] cannot be set: the key "name" is reserved`),
		},
		{
			Reason: "a reserved key beside an unknown",
			Config: `labels = { name = "x", a = unknown("x") }`, Want: plantest.Error("is reserved"), PlanOnly: true,
		},
		{
			Reason: "a reserved key that is null or unknown",
			Config: `labels = { name = unknown("x") }; pod { env = { name = null } }`, Want: plantest.Create(), PlanOnly: true,
		},
		{Reason: "an unknown map", Config: `labels = unknown({ name = "x" })`, Want: plantest.Create(), PlanOnly: true},
		{
			Reason: "keys that collide",
			Config: `labels = { Env = "a", env = "b" }`,
			Want:   plantest.Error(`labels["env"] cannot be set: the API takes it for the key "Env"`),
		},
		{
			Reason: "as a ValidateDiagFunc",
			Config: `validated = { "sys/a" = "x", ok = "y" }`, Want: plantest.Error(`keys that start with "sys/" are reserved`),
		},
		{Reason: "as a ValidateDiagFunc, null", Config: `validated = { "sys/a" = null, ok = "y" }`, Want: plantest.Create()},
	})
}

func TestValidateReportsEveryProblemAtItsLineWithNoValue(t *testing.T) {
	t.Parallel()
	own := func(_ context.Context, _ schema.ValidateResourceConfigFuncRequest, resp *schema.ValidateResourceConfigFuncResponse) {
		resp.Diagnostics = diag.Errorf("the resource's own")
	}
	r := resource(st.Fields{"script": st.String(), "meta": st.Map(), "names": st.Strings()})
	r.ValidateRawResourceConfigFuncs = []schema.ValidateRawResourceConfigFunc{own}
	customizediff.Attach(r, customizediff.Conflicts(`meta["k"]`, "script"), customizediff.Unique("names.*"))

	secret := cty.StringVal("hunter2")
	request := schema.ValidateResourceConfigFuncRequest{RawConfig: cty.ObjectVal(map[string]cty.Value{
		"script": secret,
		"meta":   cty.MapVal(map[string]cty.Value{"k": secret}),
		"names":  cty.ListVal([]cty.Value{secret, secret, secret}),
	})}
	var got diag.Diagnostics
	for _, validate := range r.ValidateRawResourceConfigFuncs {
		var response schema.ValidateResourceConfigFuncResponse
		validate(t.Context(), request, &response)
		got = append(got, response.Diagnostics...)
	}
	names := cty.GetAttrPath("names")
	want := []cty.Path{nil, cty.GetAttrPath("meta").IndexString("k"), names.IndexInt(1), names.IndexInt(2)}
	if !slices.EqualFunc(got, want, func(d diag.Diagnostic, path cty.Path) bool {
		return d.AttributePath.Equals(path) && !strings.Contains(d.Summary+d.Detail, "hunter2")
	}) {
		t.Errorf("got %#v", got)
	}
}
