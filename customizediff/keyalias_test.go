package customizediff_test

import (
	"context"
	"strings"
	"testing"

	"github.com/hashicorp/terraform-plugin-sdk/v2/diag"
	"github.com/hashicorp/terraform-plugin-sdk/v2/helper/schema"

	"github.com/tfschemakit/tfschemakit/customizediff"
	"github.com/tfschemakit/tfschemakit/equiv"
	st "github.com/tfschemakit/tfschemakit/internal/testkit/schematest"
	"github.com/tfschemakit/tfschemakit/plantest"
)

var alias = customizediff.KeyAlias{Attribute: "boot_script", Map: "metadata", Key: "boot.script", Form: equiv.TrimSpace}

// aliased returns a resource whose API has one map, and trims the script.
func aliased(remote map[string]string) *schema.Resource {
	r := attach(st.Fields{"boot_script": st.String(), "metadata": st.Map()}, alias)
	r.ReadContext = func(_ context.Context, d *schema.ResourceData, _ any) diag.Diagnostics {
		return diag.FromErr(alias.Set(d, remote))
	}
	write := func(ctx context.Context, d *schema.ResourceData, meta any) diag.Diagnostics {
		d.SetId("one")
		clear(remote)
		for key, text := range alias.Merged(d) {
			remote[key] = strings.TrimSpace(text)
		}
		return r.ReadContext(ctx, d, meta)
	}
	r.CreateContext, r.UpdateContext = write, write
	r.Importer = &schema.ResourceImporter{StateContext: schema.ImportStatePassthroughContext}
	return r
}

func TestKeyAlias(t *testing.T) {
	t.Parallel()
	attribute := func(text string) string { return "boot_script = " + text + "\nmetadata = { team = \"a\" }" }
	key := func(text string) string { return `metadata = { team = "a", "boot.script" = ` + text + ` }` }
	const neither = `metadata = { team = "a" }`
	tests := []struct {
		reason, from, to string
		want             plantest.Outcome
		script           string
	}{
		{"the attribute changes", attribute(`"a"`), attribute(`"b"`), plantest.Replace("boot_script"), "b"},
		{"the key changes", key(`"a"`), key(`"b"`), plantest.Update("metadata"), "b"},
		{"the attribute is added", neither, attribute(`"a"`), plantest.Replace("boot_script"), "a"},
		{"the attribute is deleted", attribute(`"a"`), neither, plantest.Replace("boot_script"), ""},
		{"the key is deleted", key(`"a"`), neither, plantest.Update("metadata"), ""},
		{"moved to the key", attribute(`"a"`), key(`"a"`), plantest.Update(), "a"},
		{"moved to the attribute", key(`"a"`), attribute(`"a"`), plantest.Update(), "a"},
		{"moved and respelled", key(`"a"`), attribute(`"a\n"`), plantest.Update(), "a"},
		{"moved and changed", key(`"a"`), attribute(`"b"`), plantest.Replace("boot_script"), "b"},
		{"moved while unknown", key(`"a"`), attribute(`unknown("a")`), plantest.Update(), "a"},
		{"moved back while unknown", attribute(`"a"`), key(`unknown("a")`), plantest.Update(), "a"},
		{"the attribute is unknown", attribute(`"a"`), attribute(`unknown("b")`), plantest.Replace("boot_script"), "b"},
		{"an unknown beside an empty key", key(`"a"`), "boot_script = unknown(null)\n" + key(`""`), plantest.Update(), ""},
		{"the key is null", attribute(`"a"`), "boot_script = \"a\"\n" + key(`null`), plantest.NoChange(), "a"},
		{"both", key(`"a"`), "boot_script = \"a\"\n" + key(`"a"`), plantest.Error(`metadata["boot.script"] cannot be set together with boot_script`), "a"},
	}
	for _, test := range tests {
		t.Run(test.reason, func(t *testing.T) {
			t.Parallel()
			remote := map[string]string{}
			plantest.Run(t, plantest.Case{Resource: aliased(remote), Steps: []plantest.Step{
				{Config: test.from, Want: plantest.Create()},
				{Config: test.to, Want: test.want},
			}})
			if remote["boot.script"] != test.script || remote["team"] != "a" {
				t.Errorf("the API has %v", remote)
			}
		})
	}
}

func TestKeyAliasAfterImportAndDrift(t *testing.T) {
	t.Parallel()
	remote := map[string]string{"boot.script": "a"}
	plantest.Run(t, plantest.Case{Resource: aliased(remote), Steps: []plantest.Step{
		{Import: "one", Config: `metadata = { "boot.script" = "a" }`, Want: plantest.NoChange()},
		{Import: "one", Config: `boot_script = "a\n"`, Want: plantest.Update()},
		{Drift: func() { remote["boot.script"] = "b" }, Want: plantest.Replace("boot_script")},
	}})
}
