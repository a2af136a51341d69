package plantest_test

import (
	"context"
	"fmt"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"github.com/hashicorp/go-cty/cty"
	"github.com/hashicorp/terraform-plugin-sdk/v2/diag"
	"github.com/hashicorp/terraform-plugin-sdk/v2/helper/schema"

	"github.com/tfschemakit/tfschemakit/plantest"
)

const reportedBlock = `
# From the report.
resource "cloud_b" "web" {
  provider   = cloud.west
  name       = "ignored"
  note       = length(file("${path.module}/testdata/key.txt")) > 0 ? "n" : ""
  depends_on = [
    cloud_a.network,
  ]

  provisioner "local-exec" {
    command = "exit ${self.id}"
  }
  lifecycle {
    ignore_changes = ["name"]
    precondition {
      condition     = var.enabled
      error_message = "Not enabled."
    }
  }
}`

const reportedInstance = `{
  "index_key": 0,
  "status": "tainted",
  "schema_version": 1,
  "attributes": {"id": "i", "label": "secret"},
  "sensitive_attributes": [[{"type": "get_attr", "value": "label"}]],
  "dependencies": ["cloud_a.network"]
},`

// Each expression is planned by the builtin engine and by the CLIs.
var expressions = []string{
	`file("testdata/key.txt")`, `base64decode(base64encode("é"))`,
	`length("né")`, `length({ a = 1 })`, `length([unknown(1)])`, `length(unknown([]))`, `length(toset([1, 1]))`,
	`lookup({ a = 1 }, "a")`, `lookup({ a = 1 }, "b", null)`, `lookup(tomap({ a = "x" }), "b", 2)`, `lookup({ a = 1, b = unknown(2) }, "a", 3)`,
	`lookup({ a = 1 }, "a", unknown(2))`, `lookup(unknown({}), "a", 1)`, `try(lookup({}, "a"), "none")`,
	`replace("a.b", ".", "-")`, `replace("a/b", "/", "-")`, `replace("ab", "/(a)(b)/", "$2$1")`,
	`coalesce("", null, "a")`, `coalesce(1, "a")`, `coalesce("a", unknown("b"))`, `coalesce(unknown(""), "b")`, `try(coalesce("", ""), "none")`,
	`[abs(-1), ceil(1.5), floor(1.5), log(8, 2), pow(2, 3), signum(-2), parseint("f", 16)]`,
	`[chunklist([1, 2, 3], 2), coalescelist([], [1]), csvdecode("a\n1"), regex("b+", "abb"), regexall("b", "abb")]`,
	`[setintersection([1], [1, 2]), setproduct([1], [2]), setsubtract([1, 2], [1]), setunion([1], [2])]`,
	`[strrev("ab"), title("ab"), trim("aba", "a"), formatdate("YYYY", timeadd("2020-12-31T23:00:00Z", "1h"))]`,
}

func allExpressions() (f fields, config string) {
	f = fields{}
	for i, expression := range expressions {
		f[fmt.Sprint("f", i)], config = text(), config+fmt.Sprintf("f%d = jsonencode(%s)\n", i, expression)
	}
	return f, config
}

// identified returns a scenario for an object that is known by its region and name.
func identified(reason string, steps ...step) scenario {
	return scenario{reason, func() plantest.Case {
		r := resourceOf(fields{"x": text()})
		r.Identity = &schema.ResourceIdentity{SchemaFunc: func() fields {
			return fields{"name": {Type: schema.TypeString, RequiredForImport: true}, "region": {Type: schema.TypeString, OptionalForImport: true}}
		}}
		r.Importer = &schema.ResourceImporter{StateContext: schema.ImportStatePassthroughWithIdentity("name")}
		return plantest.Case{Resource: r, Steps: steps}
	}}
}

var pastedScenarios = []scenario{
	secured("a whole resource block", ``, planned(oldState, reportedBlock, noChange)),
	about("as saved on Windows", fields{"x": text()}, planned("\ufeff{\r\n\"x\": \"a\"\r\n}\r\n", "\ufeffx = \"a\"\r\ndepends_on = [a.b]\r\n", noChange)),
	secured("a whole provider block", "provider \"cloud\" {\nalias = \"west\"\ntoken = \"open\"\n}", planned(``, "name = \"a\"\nnote = \"needs meta\"", create)),
	upgraded("a whole instance", rename, hiding(planned(reportedInstance, ``, replace()))),
	against("an instance's private data", func(_ *api, r *schema.Resource) []step {
		r.Timeouts = &schema.ResourceTimeout{Read: schema.DefaultTimeout(time.Minute)}
		r.ReadContext = func(_ context.Context, d data, _ any) diag.Diagnostics {
			return diag.Errorf("waited %s", d.Timeout(schema.TimeoutRead))
		}
		const sevenMinutes = "eyJlMmJmYjczMC1lY2FhLTExZTYtOGY4OC0zNDM2M2JjN2M0YzAiOnsicmVhZCI6NDIwMDAwMDAwMDAwfX0="
		return []step{applied(`{"schema_version": 0, "attributes": `+oldState+`, "private": "`+sevenMinutes+`"}`, oldConfig, fails("waited 7m0s"))}
	}),
	{"the functions of bug reports", func() plantest.Case {
		f, config := allExpressions()
		return plantest.Case{Resource: resourceOf(f), Steps: []step{planned(``, config, create)}}
	}},
	about("sensitive", fields{"x": text(), "y": text(sensitive), "b": blocks(fields{"v": text()})},
		planned(`{"x": "a"}`, `x = sensitive("a")`, noChange),
		hiding(then("x = \"a\"\ny = 1\nb { v = upper(sensitive(\"a\")) == \"A\" ? \"secret\" : \"\" }", update("y", "b"))),
		planned(``, "x = \"a\"\ny = sensitive(1)\nb { v = sensitive(\"secret\") }", noChange),
		planned(``, "x = \"a\"\ny = 1\nb { v = \"secret\" }", update())),

	against("the state of a config", func(a *api, _ *schema.Resource) []step {
		return []step{a.sees(a.failing("read", step{PriorConfig: oldConfig, Config: `name = "old"`, PlanOnly: true, Want: update("note")}), "")}
	}),
	about("its computed values can be given", tagged,
		with(step{PriorConfig: `size = 1`, State: `{"zone": "z"}`, Config: "size = 1\nzone = \"z\"", PlanOnly: true, Want: noChange}, "id", cty.StringVal("id-0"))),
	secured("it is planned by the configured provider", `token = "open"`,
		step{PriorConfig: "name = \"a\"\nnote = \"needs meta\"", Config: `name = "a"`, PlanOnly: true, Want: update("note")}),
	about("its warnings are not the step's", fields{"x": text(deprecated)}, step{PriorConfig: `x = 1`, PlanOnly: true, Check: func(t testing.TB, r plantest.Result) {
		if len(r.Warnings) > 0 {
			t.Errorf("the warnings are %q", r.Warnings)
		}
	}}),
	identified("import by identity", with(step{ImportIdentity: `name = "web"`, PlanOnly: true, Want: noChange}, "id", cty.StringVal("web"))),
	identified("an identity that lacks a part", step{ImportIdentity: `region = "eu"`, Want: fails(`"name" is required`)}),
	about("no identity", tagged, step{ImportIdentity: `name = "web"`, Want: fails("has no identity schema")}),
}

func TestWhatCannotBePasted(t *testing.T) {
	t.Parallel()
	p := providerOf(withStubs(resourceOf(fields{"x": text(), "w": text(conflicts("x")), "b": blocks(fields{"v": text()})})))
	p.ResourcesMap["test_other"] = p.ResourcesMap["test_thing"]
	const instance = `{"schema_version": 0, "attributes": {}}`
	for want, s := range map[string]step{
		`"yamlencode" is unsupported on the builtin engine. A CLI engine has`: {Config: `x = try(yamlencode(1), "")`},
		"Write the value in place of var.name,":                               {Config: `b { v = try(var.name, "") }`},
		"Write the value in place of b.value,":                                {Config: "dynamic \"b\" {\nfor_each = [1]\niterator = i\ncontent { v = \"${i.value}${b.value}\" }\n}"},
		"Remove count,":                                                       {Config: `count = 2`},
		"Give one resource block":                                             {Config: "resource \"test_thing\" \"a\" {}\nvariable \"v\" {}"},
		"is a block of type test_other, but":                                  {Config: `resource "test_other" "a" {}`},
		"(Config, line 3)":                                                    {Config: "resource \"test_thing\" \"a\" {\ndepends_on = [a.b]\ny = 1\n}"},
		"not valid UTF-8":                                                     {Config: `x = base64decode("/w==")`},
		"the arguments are a map, a key":                                      {Config: `x = lookup("a", "b")`},
		"the schema of test_thing lacks: b.0.w, y.":                           {State: `{"y": 1, "b": [{"w": 1}]}`},
		"lacks: z.":                  {State: `{"schema_version": 0, "attributes": {"z": 1}}`},
		"object key string (line 3)": {State: "\n{\"x\": \"a\",\n}"},
		"it is null":                 {State: `null`},
		"does not have the format of a state file": {State: `{"schema_version": "one", "attributes": {}}`},
		"has 2 instances of test_thing":            {State: `{"mode": "managed", "instances": [` + instance + `,` + instance + `]}`},
		"but Step.State has schema_version 0":      {State: instance, StateVersion: 1},
		"must be only attributes":                  {State: instance, PriorConfig: `x = 1`},
		"leave out Step.StateVersion":              {State: `{}`, StateVersion: 1, PriorConfig: `x = 1`},
		"Step.PriorConfig goes only with":          {Import: "a", PriorConfig: `x = 1`},
		"conflicts with x":                         {PriorConfig: "x = 1\nw = 1"},
		"(PriorConfig, line 1)":                    {PriorConfig: `y = 1`},
	} {
		t.Run(want, func(t *testing.T) {
			t.Parallel()
			s.PlanOnly = true
			wantFailure(t, plantest.Case{Provider: p, Type: "test_thing", Engine: plantest.Builtin, Steps: []step{s}}, want)
		})
	}
}

func withStubs(r *schema.Resource) *schema.Resource {
	r.CreateContext, r.ReadContext, r.UpdateContext, r.DeleteContext = schema.NoopContext, schema.NoopContext, schema.NoopContext, schema.NoopContext
	return r
}

func TestAPastedBlockNamesTheType(t *testing.T) {
	t.Parallel()
	p := &schema.Provider{ResourcesMap: map[string]*schema.Resource{
		"test_a": withStubs(resourceOf(fields{"a": text()})), "test_b": withStubs(resourceOf(fields{"b": text()})),
	}}
	block := func(typeName string) step { return planned(``, `resource "`+typeName+`" "x" { b = 1 }`, create) }
	wantFailure(t, plantest.Case{Provider: p, Steps: []step{block("test_b")}}, "")
	wantFailure(t, plantest.Case{Provider: p, Steps: []step{block("test_b"), block("test_a")}}, "but the case is about test_b")
	wantFailure(t, plantest.Case{Provider: p, Steps: []step{block("test_c")}}, `the type of the resource block is "test_c"`)
	wantFailure(t, plantest.Case{Resource: p.ResourcesMap["test_b"], Steps: []step{block("cloud_b")}}, "")
}

func TestFormsOfState(t *testing.T) {
	t.Parallel()
	const instance = `{"schema_version": 1, "attributes": {"id": "i", "label": "a"}}`
	resource := func(mode, typeName string) string {
		return `{"mode": "` + mode + `", "type": "` + typeName + `", "instances": [` + instance + `]}`
	}
	for _, c := range []struct {
		state string
		warns bool
	}{
		{`{"size": "a"}`, true},
		{`{"schema_version": 0, "attributes": {"id": "i", "size": "a"}}`, false},
		{`{"schema_version": 0, "attributes_flat": {"id": "i", "size": "a"}}`, false},
		{instance, false},
		{resource("managed", "cloud_vm"), false},
		{`{"lineage": "l", "resources": [` + resource("data", "test_resource") + `,` + resource("managed", "cloud_vm") + `,` + resource("managed", "test_resource") + `]}`, false},
	} {
		s := planned(c.state, `label = "a"`, noChange)
		s.Check = func(t testing.TB, r plantest.Result) {
			if warns := len(r.Warnings) == 1 && strings.Contains(r.Warnings[0], "set StateVersion: 1"); warns != c.warns {
				t.Errorf("%s: the warnings are %q", c.state, r.Warnings)
			}
		}
		logged := failureOf(t, func(t testing.TB) { plantest.Run(t, upgraded("", rename, s).build()) })
		if strings.HasPrefix(logged, "warning: Step.State has no version") != c.warns || !c.warns && logged != "" {
			t.Errorf("%s: the test said %q", c.state, logged)
		}
	}
	lookalike := resourceOf(fields{"schema_version": integer(), "attributes": mapOf(text())})
	plantest.Run(t, plantest.Case{Resource: lookalike, Steps: []step{
		planned(`{"schema_version": 3, "attributes": {"a": "b"}}`, "schema_version = 3\nattributes = { a = \"b\" }", noChange),
	}})
}

func TestACLIHasTheOtherFunctions(t *testing.T) {
	t.Parallel()
	for _, engine := range plantest.CLIs(t) {
		c := widget{}.scenario("", planned(`{"note": "n", "name": "- 1\nssh-ed25519 AAAA", `+noBlocks+`}`, `
			note = provider::cloud::answer()
			name = "${yamlencode([1])}${templatefile("testdata/key.txt", {})}"`, noChange)).build()
		c.Engine = engine
		plantest.Run(t, c)
	}
}

func TestFileInTheHomeDirectory(t *testing.T) {
	home, err := filepath.Abs("testdata")
	if err != nil {
		t.Fatal(err)
	}
	t.Setenv("HOME", home)
	t.Setenv("USERPROFILE", home)
	c := about("", fields{"x": text()}, planned(`{"x": "ssh-ed25519 AAAA"}`, `x = file("~/key.txt")`, noChange)).build()
	c.Engine = plantest.Builtin
	plantest.Run(t, c)
}
