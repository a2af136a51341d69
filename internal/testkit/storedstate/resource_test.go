package storedstate

import (
	"maps"
	"slices"
	"strconv"
	"strings"

	"github.com/hashicorp/terraform-plugin-sdk/v2/helper/schema"

	"github.com/tfschemakit/tfschemakit/customizediff"
	"github.com/tfschemakit/tfschemakit/diffsuppress"
	"github.com/tfschemakit/tfschemakit/equiv"
	"github.com/tfschemakit/tfschemakit/setutil"
	"github.com/tfschemakit/tfschemakit/statemigrate"
)

// This file uses only names that every release has.

type fields = map[string]*schema.Schema

// storedForms are attributes whose StateFunc stores the output of a form or hash, with a configured value for each.
var storedForms = map[string]struct {
	form  equiv.Form
	value string
}{
	"base64":    {equiv.Base64, "aGk"},
	"bool":      {equiv.Bool, "TRUE"},
	"cidr":      {equiv.CIDR, "2001:DB8:0::/32"},
	"delimited": {equiv.Delimited(",", equiv.TrimSpace), "b, a"},
	"dns_name":  {equiv.DNSName, "WWW.Example.COM."},
	"duration":  {equiv.Duration, "90m"},
	"fold_case": {equiv.FoldCase, "Straße"},
	"ip":        {equiv.IP, "2001:DB8:0:0::1"},
	"json":      {equiv.JSON, `{"b": [1.0, 2e1], "a": "\u00e9<"}`},
	"mac":       {equiv.MAC, "00-1A-2B-3C-4D-5E"},
	"number":    {equiv.Number, "01.50"},
	"policy":    {equiv.Policy, `{"Statement": {"Effect": "Allow", "Action": "s3:Get*", "Principal": {"AWS": "arn:aws:iam::111122223333:role/reader"}}}`},
	"quantity":  {equiv.Quantity, "1.5Gi"},
	"time":      {equiv.Time, "2024-03-01T12:00:00+01:00"},
	"url":       {equiv.URL, "HTTPS://Example.com:443/a"},
	"uuid":      {equiv.UUID, "123E4567-E89B-12D3-A456-426614174000"},
	"version":   {equiv.Version, "v1.2.0"},
	"xml":       {equiv.XML, `<a y="2"  x="1"><b/></a>`},
	// The low bits of a code are the same on 32-bit and 64-bit targets.
	"hash": {func(s string) (string, error) { return strconv.Itoa(setutil.Hash(equiv.FoldCase)(s) & 0x7fffffff), nil }, "Name"},
	"hash_block": {func(s string) (string, error) {
		return strconv.Itoa(hashListener(map[string]any{"host": s, "port": 80}) & 0x7fffffff), nil
	}, "Name"},
}

var (
	listener     = &schema.Resource{Schema: fields{"host": newString(nil), "port": {Type: schema.TypeInt, Optional: true}}}
	hashListener = setutil.HashBlock(listener, map[string]equiv.Form{"host": equiv.DNSName})
)

func newString(suppressor schema.SchemaDiffSuppressFunc) *schema.Schema {
	return &schema.Schema{Type: schema.TypeString, Optional: true, DiffSuppressFunc: suppressor}
}

func newStoredForm(form equiv.Form) *schema.Schema {
	return &schema.Schema{Type: schema.TypeString, Optional: true, ForceNew: true, StateFunc: func(value any) string {
		normalized, err := form(value.(string))
		if err != nil {
			return "error: " + err.Error()
		}
		return normalized
	}}
}

func newBlocks(valueType schema.ValueType, block fields) *schema.Schema {
	return &schema.Schema{Type: valueType, Optional: true, Elem: &schema.Resource{Schema: block}}
}

func newResource() *schema.Resource {
	stringElement := &schema.Schema{Type: schema.TypeString}
	r := &schema.Resource{Schema: fields{
		"note":     newString(nil),
		"tier":     newString(diffsuppress.OmittedIs("basic")),
		"size":     {Type: schema.TypeInt, Optional: true},
		"timeout":  newString(diffsuppress.By(equiv.Duration)),
		"zones":    {Type: schema.TypeList, Optional: true, ForceNew: true, Elem: stringElement, DiffSuppressFunc: diffsuppress.IgnoreOrder},
		"groups":   {Type: schema.TypeSet, Optional: true, ForceNew: true, Elem: stringElement, Set: setutil.Hash(equiv.FoldCase)},
		"listener": {Type: schema.TypeSet, Optional: true, Elem: listener, Set: hashListener},
		"network":  newBlocks(schema.TypeList, fields{"subnet": newString(nil)}),
		"script":   newBlocks(schema.TypeList, fields{"body": newStoredForm(equiv.JSON)}),
		"disk":     newBlocks(schema.TypeList, fields{"name": newString(nil), "class": newString(diffsuppress.OmittedIs("standard"))}),
		"mount":    newBlocks(schema.TypeSet, fields{"path": newString(nil), "mode": newString(diffsuppress.OmittedIs("rw"))}),
	}}
	for name, stored := range storedForms {
		r.Schema[name] = newStoredForm(stored.form)
	}
	statemigrate.Attach(r, statemigrate.Version{Steps: []statemigrate.Step{
		statemigrate.Move("capacity", "size"),
		statemigrate.ToInt("size"),
		statemigrate.Split("zones", ","),
		statemigrate.Rewrite("timeout", equiv.Duration),
		statemigrate.IntoBlock("network", "subnet"),
	}})
	return customizediff.Attach(r, customizediff.ForceNewOn(customizediff.Decreased, "size"))
}

const version0State = `{"id": "one", "capacity": "20", "zones": "b,a", "timeout": "90m", "subnet": "private"}`

// upgradedConfig is the config for version0State.
const upgradedConfig = `
size = 20
zones = ["b", "a"]
timeout = "90m"
network { subnet = "private" }
`

func getBaseConfig() string {
	var config strings.Builder
	config.WriteString(upgradedConfig + `
groups = ["Admins", "users"]
listener {
  host = "WWW.example.com."
  port = 80
}
script { body = "{\"b\": 1, \"a\": 2}" }
disk { name = "boot" }
mount { path = "/data" }
`)
	for _, name := range slices.Sorted(maps.Keys(storedForms)) {
		config.WriteString(name + " = " + strconv.Quote(storedForms[name].value) + "\n")
	}
	return config.String()
}

// edits contains the replacements that are made in a config.
var edits = map[string]*strings.Replacer{
	"none":                  strings.NewReplacer(),
	"another attribute":     strings.NewReplacer("size = 20", "size = 20\nnote = \"x\""),
	"size decreased":        strings.NewReplacer("size = 20", "size = 10"),
	"zones reordered":       strings.NewReplacer(`["b", "a"]`, `["a", "b"]`),
	"zone changed":          strings.NewReplacer(`["b", "a"]`, `["b", "c"]`),
	"equal timeout":         strings.NewReplacer(`timeout = "90m"`, `timeout = "1h30m"`),
	"equal group":           strings.NewReplacer("Admins", "ADMINS"),
	"group changed":         strings.NewReplacer("Admins", "owners"),
	"equal listener":        strings.NewReplacer("WWW.example.com.", "www.example.com"),
	"listener changed":      strings.NewReplacer("port = 80", "port = 81"),
	"server default is set": strings.NewReplacer("size = 20", "size = 20\ntier = \"basic\""),
	"disk changed":          strings.NewReplacer(`"boot"`, `"root"`),
	"mount changed":         strings.NewReplacer(`"/data"`, `"/logs"`),
}
