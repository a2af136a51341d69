package equiv_test

import (
	"context"
	"fmt"
	"strings"
	"sync/atomic"
	"testing"
	"time"

	"github.com/hashicorp/terraform-plugin-sdk/v2/diag"
	"github.com/hashicorp/terraform-plugin-sdk/v2/helper/schema"

	"github.com/tfschemakit/tfschemakit/diffsuppress"
	"github.com/tfschemakit/tfschemakit/equiv"
	"github.com/tfschemakit/tfschemakit/equiv/yamlform"
	st "github.com/tfschemakit/tfschemakit/internal/testkit/schematest"
	"github.com/tfschemakit/tfschemakit/plantest"
	"github.com/tfschemakit/tfschemakit/setutil"
)

func TestServerAddedKeysThroughPlans(t *testing.T) {
	t.Parallel()
	t.Run("builtin", func(t *testing.T) { planServerAddedKeys(t, plantest.Builtin) })
	t.Run("CLIs", func(t *testing.T) {
		for _, engine := range plantest.CLIs(t) {
			planServerAddedKeys(t, engine)
		}
	})
}

func planServerAddedKeys(t *testing.T, engine plantest.Engine) {
	var stored atomic.Value
	read := func(_ context.Context, d *schema.ResourceData, _ any) diag.Diagnostics {
		remote := stored.Load().(string)
		prior := d.Get("settings").(string)
		return diag.FromErr(d.Set("settings", equiv.KeepMatching(equiv.JSONSubset, prior, remote)))
	}
	write := func(ctx context.Context, d *schema.ResourceData, meta any) diag.Diagnostics {
		d.SetId("web")
		stored.Store(strings.Replace(d.Get("settings").(string), "{", `{"etag":"7f",`, 1))
		return read(ctx, d, meta)
	}
	plantest.Run(t, plantest.Case{
		Engine: engine,
		Resource: &schema.Resource{
			CreateContext: write, ReadContext: read, UpdateContext: write, DeleteContext: schema.NoopContext,
			Schema: map[string]*schema.Schema{
				"settings": {Type: schema.TypeString, Required: true, DiffSuppressFunc: diffsuppress.JSON},
			},
		},
		Steps: []plantest.Step{
			{Config: `settings = "{\"name\":\"web\",\"debug\":true}"`, Want: plantest.Create()},
			{Config: `settings = "{ \"debug\": true, \"name\": \"web\" }"`, Want: plantest.NoChange()},
			{Config: `settings = "{\"name\":\"web\"}"`, Want: plantest.Update("settings")},
			{Config: `settings = "{\"name\":\"web\"}"`, Drift: func() { stored.Store(`{"name":"web","etag":"80"}`) }, Want: plantest.NoChange()},
			{Config: `settings = "{\"name\":\"web\"}"`, Drift: func() { stored.Store(`{"name":"db","etag":"81"}`) }, Want: plantest.Update("settings")},
		},
	})
}

func TestFormsThroughPlans(t *testing.T) {
	t.Parallel()
	by, matching := diffsuppress.By, diffsuppress.Matching
	fields := map[string]*schema.Schema{}
	timeoutOptions := equiv.JSONOptions{Forms: map[string]equiv.Form{"timeout": equiv.Duration}}
	var stored, equalConfigs []string
	cases := []struct {
		name                   string
		suppress               schema.SchemaDiffSuppressFunc
		state, same, different string
	}{
		{"template", by(equiv.Template("/groups/{g}")), "/groups/Web", "/Groups/Web", "/groups/web"},
		{"in_base64", by(equiv.InBase64(equiv.JSON)), "eyJhIjoxfQ==", "eyAiYSI6IDEgfQ==", "eyJhIjoyfQ=="},
		{"txt", by(equiv.TXT), `"v=spf1 " "-all"`, "v=spf1 -all", "v=spf1 ~all"},
		{"pem_body", by(equiv.PEMBody("KEY")), "TUlJQg==", "-----BEGIN KEY-----\nTUlJ\nQg==\n-----END KEY-----\n", "TUlJQw=="},
		{"upper", by(equiv.UpperCase), "TCP", "tcp", "udp"},
		{"replace", by(equiv.Replace("_", "-")), "us-east", "us_east", "us_west"},
		{"by_prefix", by(equiv.ByPrefix(map[string]equiv.Form{"user:": equiv.FoldCase})), "user:pat", "user:Pat", "User:pat"},
		{"parents", by(equiv.IgnoreParents), "p/networks/main", "main", "test"},
		{"after", matching(equiv.QualifierAfter(":")), "resize:3", "resize", "resize:4"},
		{"before", matching(equiv.QualifierBefore("/")), "eu/7f", "7f", "us/7f"},
		{"time_in", by(equiv.TimeIn(time.UTC)), "04:00:00", "4:00", "16:00"},
		{"units", by(durationUnits), "168h", "1w", "1d"},
		{"float32", by(equiv.Float32), "0.0010000000474974513", "0.001", "0.002"},
		{"masked_cidr", by(equiv.MaskedCIDR), "192.0.2.0/24", "192.0.2.5/24", "192.0.3.5/24"},
		{"octal_txt", by(equiv.OctalTXT), `"a\073b"`, "a;b", "a:b"},
		{"match_under", matching(equiv.MatchUnder(equiv.FoldCase, equiv.NameOrPath)), "disks/data", "Data", "Logs"},
		{"policy", by(equiv.Policy), principal("AWS", `"arn:aws:iam::111122223333:root"`, "*"), principal("AWS", `"111122223333"`, "*"), principal("AWS", `"111122223334"`, "*")},
		{"json_forms", by(equiv.JSONWith(timeoutOptions)), `{"timeout":"60s"}`, `{"timeout":"1m"}`, `{"timeout":"2m"}`},
		{"json_subset", matching(equiv.JSONSubsetWith(timeoutOptions)), `{"timeout":"60s","etag":1}`, `{"timeout":"1m"}`, `{"timeout":"2m"}`},
		{"yaml_forms", by(yamlform.DocumentWith(timeoutOptions)), `{"timeout":"60s"}`, "timeout: 1m", "timeout: 2m"},
		{"yaml_template", by(yamlform.Document), "a: 1 #@ x\n", "a: 1 #@ x\r\n", "a: 1 #@ y\n"},
		{"in_zone", matching(inZone("example.com")), "www.example.com.", "WWW", "web"},
	}
	for _, c := range cases {
		fields[c.name] = &schema.Schema{Type: schema.TypeString, Optional: true, ForceNew: true, DiffSuppressFunc: c.suppress}
		stored, equalConfigs = append(stored, fmt.Sprintf("%q:%q", c.name, c.state)), append(equalConfigs, fmt.Sprintf("%s = %q", c.name, c.same))
	}
	fields["networks"] = &schema.Schema{Type: schema.TypeSet, Optional: true, Elem: &schema.Schema{Type: schema.TypeString}, Set: setutil.Hash(equiv.IgnoreParents)}
	r := &schema.Resource{Schema: fields}

	const networks = `{"networks":["p/networks/a","p/networks/b"]`
	together := []st.Row{{
		Reason: "all semantically equal", State: networks + "," + strings.Join(stored, ",") + "}",
		Config: `networks = ["b", "a"]; ` + strings.Join(equalConfigs, "; "), Want: plantest.NoChange(),
	}}
	rows := []st.Row{{Reason: "a set's name changed", State: networks + "}", Config: `networks = ["b", "c"]`, Want: plantest.Update("networks")}}
	for i, c := range cases {
		state := "{" + stored[i] + "}"
		rows = append(rows,
			st.Row{Reason: c.name + " changed", State: state, Config: fmt.Sprintf("%s = %q", c.name, c.different), Want: plantest.Replace(c.name)},
			st.Row{Reason: c.name + " removed", State: state, Want: plantest.Replace(c.name)},
		)
	}
	st.Run(t, r, append(rows, together...))
	t.Run("CLIs", func(t *testing.T) {
		for _, engine := range plantest.CLIs(t) {
			st.RunOn(t, engine, r, together)
		}
	})
}
