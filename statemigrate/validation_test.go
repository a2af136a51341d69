package statemigrate_test

import (
	"context"
	"strings"
	"testing"

	"github.com/hashicorp/terraform-plugin-sdk/v2/helper/schema"

	st "github.com/tfschemakit/tfschemakit/internal/testkit/schematest"
	sm "github.com/tfschemakit/tfschemakit/statemigrate"
)

func TestEveryInvalidArgumentIsListed(t *testing.T) {
	t.Parallel()
	invalidSteps := map[string]sm.Step{
		`ToInt: path "a..b": a name is missing`:             sm.ToInt("a..b"),
		`path "*.a" must start with an attribute's name`:    sm.ToInt("*.a"),
		`Remove: path "a.0" must end in an attribute's`:     sm.Remove("a.0"),
		`"d.*.a" and "a" must be the same up to their last`: sm.Move("d.*.a", "a"),
		`"a" and "d.*.a" must be the same up to their last`: sm.Move("a", "d.*.a"),
		`"a" is, or is inside, "a"`:                         sm.Move("a", "a"),
		`the value for "a" cannot be stored`:                sm.Default("a", func() {}),
		`Rewrite: the function for "a" is nil`:              sm.Rewrite("a", nil),
		`Split: the separator for "a" is empty`:             sm.Split("a", ""),
		`name the attributes to move into "a"`:              sm.IntoBlock("a"),
		`"a" needs two different field names`:               sm.MapToBlocks("a", "k", "k"),
		`template "{a" is empty or has a stray brace`:       sm.Reformat("id", "{a", "x"),
		`has {a} twice`: sm.Reformat("id", "{a}/{a}", "{a}"),
		`needs some text between its placeholders`:      sm.Reformat("id", "{a}{b}", "{a}"),
		`write {a:x|X} as {name}, {name...} or`:         sm.Reformat("id", "{a:x|X}", "{a}"),
		`{d.*} is neither in "{a}" nor the path of one`: sm.Reformat("id", "{a}", "{d.*}"),
		`path "b" must lie inside d.*`:                  sm.OnlyIf("d.*.a", sm.Is(1), sm.Remove("b")),
		`the condition for "a" is nil`:                  sm.OnlyIf("a", sm.Not(nil)),
		`Func: the function is nil`:                     sm.Func(nil),
		`a Step is empty`:                               {},
	}
	var steps []sm.Step
	for _, step := range invalidSteps {
		steps = append(steps, step)
	}
	for caller, f := range map[string]func(){
		"statemigrate.Upgrade": func() { sm.Upgrade(steps...) },
		"statemigrate.JSON":    func() { sm.JSON(version(steps...)) },
		"statemigrate.Attach":  func() { sm.Attach(sized(), version(steps...)) },
	} {
		got := st.PanicText(f)
		for want := range invalidSteps {
			if !strings.HasPrefix(got, caller) || !strings.Contains(got, want) {
				t.Errorf("%s: want %q in:\n%s", caller, want, got)
			}
		}
	}
}

func TestAttachChecksWhereValuesEndUp(t *testing.T) {
	t.Parallel()
	same := func(_ context.Context, s map[string]any, _ any) (map[string]any, error) { return s, nil }
	for _, c := range []struct {
		reason string
		steps  []sm.Step
		want   string
	}{
		{"a typo", []sm.Step{sm.Move("a", "names")}, `there is no attribute "names"; the nearest is "name"`},
		{"a default's typo", []sm.Step{sm.Default("disk.*.sise", 1)}, `"sise"`},
		{"a typo made twice", []sm.Step{sm.Move("a", "names"), sm.ToList("names")}, `"names"`},
		{"a block's field", []sm.Step{sm.IntoBlock("disk", "size", "sise")}, `"sise"`},
		{"a pair's field", []sm.Step{sm.MapToBlocks("disk", "key", "size")}, `"key"`},
		{"under a condition", []sm.Step{sm.OnlyIf("disk.*.a", sm.Is(1), sm.Move("disk.*.a", "disk.*.b"))}, `"disk.*.b"`},
		{"a typo in a block that is renamed", []sm.Step{sm.Move("d.*.a", "d.*.sise"), sm.Move("d", "disk")}, `"disk.*.sise"`},
		{"a typo in a block that is opened", []sm.Step{sm.Move("d.0.a", "d.0.names"), sm.OutOfBlock("d")}, `"names"`},
		{"a typo in a block that is unwrapped", []sm.Step{sm.Move("d.0.a", "d.0.b"), sm.FromList("d"), sm.Move("d", "disk.0")}, `"disk.*.b"`},
		{"an index left out", []sm.Step{sm.Move("a", "disk.size")}, "disk is a list or set"},
		{"inside a string", []sm.Step{sm.Move("a", `name["k"]`)}, "name has nothing inside it"},
		{"into a block of its own name", []sm.Step{sm.Move("a", "size"), sm.IntoBlock("size", "size"), sm.Move("size", "disk")}, ""},
		{"emptied field by field", []sm.Step{sm.Move("a", "b"), sm.Move("b.0.x", "name")}, ""},
		{"moved on", []sm.Step{sm.Move("a", "b"), sm.Move("b", "name")}, ""},
		{"moved on into a set", []sm.Step{sm.Move("a", "size"), sm.IntoBlock("disk", "size")}, ""},
		{"taken out again", []sm.Step{sm.IntoBlock("n", "name"), sm.OutOfBlock("n")}, ""},
		{"removed", []sm.Step{sm.Move("a", "b"), sm.Remove("b")}, ""},
		{"a function may move it", []sm.Step{sm.Move("a", "b"), sm.Func(same)}, ""},
		{"the SDK's own attributes", []sm.Step{sm.Move("a", "id"), sm.Move("b", "timeouts.create")}, ""},
	} {
		disk := blocks(map[string]*schema.Schema{"size": optional(schema.TypeInt)})
		disk.Type = schema.TypeSet
		r := resource(map[string]*schema.Schema{"name": optional(schema.TypeString), "disk": disk})
		got := st.PanicText(func() { sm.Attach(r, version(c.steps[0]), version(c.steps[1:]...)) })
		if !strings.Contains(got, c.want) || (got == "") != (c.want == "") {
			t.Errorf("%s: got the panic %q, want %q", c.reason, got, c.want)
		}
	}
}

func TestStepsAreCheckedAgainstTheOldSchema(t *testing.T) {
	t.Parallel()
	same := func(_ context.Context, s map[string]any, _ any) (map[string]any, error) { return s, nil }
	old := resource(map[string]*schema.Schema{
		"size": optional(schema.TypeString), "tags": optional(schema.TypeMap),
		"disk": blocks(map[string]*schema.Schema{"gb": optional(schema.TypeInt)}),
	})
	for _, c := range []struct {
		reason string
		steps  []sm.Step
		want   string
	}{
		{"Move", []sm.Step{sm.Move("szie", "a")}, `Move: neither the version's Schema nor an earlier step has "szie"; the nearest is "size"`},
		{"Copy", []sm.Step{sm.Copy("disk.0.bg", "a")}, `"disk.*.bg"`},
		{"IntoBlock", []sm.Step{sm.IntoBlock("a", "szie")}, `"szie"`},
		{"OutOfBlock", []sm.Step{sm.OutOfBlock("disks")}, `"disks"`},
		{"a conversion", []sm.Step{sm.ToInt("szie")}, `"szie"`},
		{"a condition", []sm.Step{sm.OnlyIf("szie", sm.Is(1))}, `"szie"`},
		{"a placeholder", []sm.Step{sm.Reformat("id", "{a}", "{szie}/{a}")}, `"szie"`},
		{"in a renamed block", []sm.Step{sm.Move("disk", "d"), sm.ToString("d.*.bg")}, `"d.*.bg"`},
		{"in an opened block", []sm.Step{sm.OutOfBlock("disk"), sm.Move("bg", "a")}, `"bg"`},
		{"put there by a step", []sm.Step{sm.Copy("disk", "d"), sm.OutOfBlock("d"), sm.ToString("gb")}, ""},
		{"followed through steps", []sm.Step{sm.Move("disk", "d"), sm.FromList("d"), sm.ToString("d.gb"), sm.OutOfBlock("d"), sm.ToInt("gb")}, ""},
		{"in a map", []sm.Step{sm.Move(`tags["k"]`, "a"), sm.MapToBlocks("tags", "k", "v"), sm.ToInt("tags.*.v")}, ""},
		{"after a function", []sm.Step{sm.Func(same), sm.ToInt("a")}, ""},
	} {
		got := st.PanicText(func() { sm.JSON(sm.Version{Schema: old, Steps: c.steps}, version(sm.ToInt("unchecked"))) })
		if !strings.Contains(got, c.want) || (got == "") != (c.want == "") {
			t.Errorf("%s: got the panic %q, want %q", c.reason, got, c.want)
		}
	}
}

func TestAttachChecksTheNumbering(t *testing.T) {
	t.Parallel()
	for _, c := range []struct {
		reason string
		r      *schema.Resource
		want   string
	}{
		{"nil", nil, "the resource is nil"},
		{"versions with no upgrader", &schema.Resource{SchemaVersion: 3}, "SchemaVersion is 3, but the versions lead to 1"},
		{"a chain that starts late", &schema.Resource{StateUpgraders: []schema.StateUpgrader{{Version: 1}}}, "for version 1 where the one for version 0"},
		{"a version twice", &schema.Resource{StateUpgraders: []schema.StateUpgrader{{}, {}}}, "for version 0 where the one for version 1"},
		{"the version is already right", &schema.Resource{SchemaVersion: 1}, ""},
	} {
		if got := st.PanicText(func() { sm.Attach(c.r, version()) }); !strings.Contains(got, c.want) || (got == "") != (c.want == "") {
			t.Errorf("%s: got the panic %q, want %q", c.reason, got, c.want)
		}
	}
}
