package fwequiv_test

import (
	"slices"
	"strings"
	"testing"

	"github.com/hashicorp/terraform-plugin-framework/attr"
	"github.com/hashicorp/terraform-plugin-framework/resource/schema"
	"github.com/hashicorp/terraform-plugin-framework/resource/schema/objectdefault"
	"github.com/hashicorp/terraform-plugin-framework/resource/schema/planmodifier"
	"github.com/hashicorp/terraform-plugin-framework/resource/schema/stringplanmodifier"
	"github.com/hashicorp/terraform-plugin-framework/schema/validator"
	"github.com/hashicorp/terraform-plugin-framework/types"
	"github.com/hashicorp/terraform-plugin-go/tftypes"

	"github.com/tfschemakit/tfschemakit/equiv"
	"github.com/tfschemakit/tfschemakit/fwequiv"
	"github.com/tfschemakit/tfschemakit/plantest"
	"github.com/tfschemakit/tfschemakit/rule"
)

var inconsistent = plantest.Error("inconsistent result")

func TestStateKeepsWhatWasPlanned(t *testing.T) {
	t.Parallel()
	named := attributes{"name": optional(fold), "id": computed, "when": optional()}
	typed := schema.StringAttribute{Required: true, CustomType: fwequiv.StringType(equiv.FoldCase)}
	stringSet := schema.SetAttribute{Optional: true, ElementType: types.StringType, PlanModifiers: []planmodifier.Set{fold}}
	splits := on("x", func(v tftypes.Value) any {
		var lines []tftypes.Value
		for line := range strings.SplitSeq(as[string](as[[]tftypes.Value](v)[0]), ",") {
			lines = append(lines, str(line))
		}
		return lines
	})
	runCases(t, []planCase{
		{"a string", withX(optional(fold), lowers("x")), steps{
			expectStored(`x = "A"`, create, "x", `"A"`), step(`x = "a"`, noChange), expectStored(`x = "B"`, update, "x", `"B"`), expectImport(`x = "B"`, noChange),
		}},
		{"a list in any order", withX(stringList(fwequiv.IgnoreOrder(fold)), lowers("x.*"), reversesX()), steps{
			expectStored(`x = ["A", "B", "C"]`, create, "x", `["A","B","C"]`), step(`x = ["c", "a", "b"]`, noChange),
			expectStored(`x = ["D", "A"]`, update, "x", `["D","A"]`), expectImport(`x = ["D", "A"]`, noChange),
		}},
		{"a set whose elements the API merges", withX(stringSet, returns("x", []tftypes.Value{str("a")})), steps{step(`x = ["a", "A"]`, create)}},
		{"a map", withX(stringMap(fold), lowers("x.*")), steps{expectStored(`x = {k = "A"}`, create, "x", `{"k":"A"}`)}},
		{"joined", withX(stringList(fwequiv.ByJoined(",", equiv.Exact)), splits), steps{expectStored(`x = ["a,b"]`, create, "x", `["a,b"]`)}},
		{"objects in any order", withX(listOf(named, fwequiv.IgnoreOrder(fwequiv.Fields(nil))), lowers("x.*.name"), reversesX(), fills("x.*.when", "")).withRules(nullEqualsEmpty), steps{
			expectStored(`x = [{name = "A"}, {name = "B"}]`, create, "x", `[{"id":"id-a","name":"A","when":null},{"id":"id-b","name":"B","when":null}]`),
			expectImport(`x = [{name = "A"}, {name = "B"}]`, noChange),
		}},
		{"a set of objects", withX(setOf(named), lowers("x.*.name"), reversesX()), steps{
			step(`x = [{name = "A"}, {name = "B"}]`, create), step(`x = [{name = "a"}, {name = "b"}]`, noChange),
			step(`x = [{name = "A", when = "w"}, {name = "b"}, {name = "C"}]`, update),
			step(`x = [{name = "a", when = unknown("w")}, {name = "d"}]`, update),
		}},
		{"an edited element of a set", withX(setOf(attributes{"name": optional(fold), "when": optional()})), steps{
			step(`x = [{name = "A", when = "1"}]`, create), expectPlanned(`x = [{name = "a", when = "2"}]`, update, "x", `[{"name":"a","when":"2"}]`),
		}},
		{"a set of objects with a type", withX(setOf(attributes{"a": typed, "b": typed}), lowers("x.*.a"), lowers("x.*.b"), reversesX()), steps{
			step(`x = [{a = "T", b = "X"}, {a = "T", b = "Y"}]`, create), step(`x = [{a = "t", b = "x"}, {a = "T", b = "Y"}]`, noChange),
		}},
		{"a map of objects", withX(mapOf(named), lowers("x.*.name")), steps{
			step(`x = {k = {name = "A"}}`, create), step(`x = {k = {name = "a"}}`, noChange), step(`x = {j = {name = "A"}}`, update),
		}},
		{"numbers and dynamic values", withX(schema.NumberAttribute{Optional: true}, lowers("name")).withAttribute("name", optional(fold)).withAttribute("any", schema.DynamicAttribute{Optional: true}).withRules(nullEqualsEmpty), steps{
			step("x = 0.1\nany = {a = [1e-30]}\nname = \"A\"", create), step("x = 0.1\nany = {a = [1e-30]}\nname = \"a\"", noChange),
			step("x = 0.1\nany = {a = [1.00000000000001e-30]}", update), step("x = 1e40\nany = tostring(null)", update), step(`any = unknown([1])`, update),
		}},

		{"an undeclared representation", withX(optional(), lowers("x")), steps{step(`x = "A"`, inconsistent)}},
		{"an undeclared order", withX(stringList(fold), reversesX()), steps{step(`x = ["a", "b"]`, inconsistent)}},
		{"an undeclared zero", withX(number(), fills("x", 0)), steps{step(``, inconsistent)}},
		{"an undeclared key", withX(stringMap(fwequiv.IgnoreKeys("owner")), addsKey("x", "owner2")), steps{step(``, inconsistent)}},
	})
}

func TestDriftShows(t *testing.T) {
	t.Parallel()
	r := withX(listOf(attributes{"name": optional(fold), "size": number()}, fwequiv.IgnoreOrder(fwequiv.Key("name"))), lowers("x.*.name"), reversesX()).start()
	const config = `x = [{name = "A", size = 1}, {name = "B", size = 2}]`
	r.run(t, step(config, create),
		plantest.Step{Drift: r.drift(returns("x.*.size", 2)), Want: plantest.Update("x.0.size")},
		plantest.Step{Drift: r.drift(returns("x", nil)), Want: update},
	)
	prefix := withX(optional(fwequiv.OmittedIs("logs/"))).withRules(nullEqualsEmpty).start()
	prefix.run(t, step(`x = "logs/"`, create), plantest.Step{Drift: prefix.drift(returns("x", "")), Want: plantest.Update("x")})
}

func TestWhatTheServerAdds(t *testing.T) {
	t.Parallel()
	addsDefault := func(element func(tftypes.Type) tftypes.Value) apiBehavior {
		return on("x", func(v tftypes.Value) any {
			return append([]tftypes.Value{element(v.Type().(tftypes.List).ElementType)}, as[[]tftypes.Value](v)...)
		})
	}
	logging := attributes{"days": number(fwequiv.OmittedIs(7)), "enabled": flagField}
	fillsLogging := func(days int, enabled any) apiBehavior {
		return fills("x", map[string]tftypes.Value{"days": tftypes.NewValue(tftypes.Number, days), "enabled": tftypes.NewValue(tftypes.Bool, enabled)})
	}
	replacing := number(fwequiv.RequiresReplace(fwequiv.OmittedIs(40)))
	shown := replacing
	shown.Computed = true
	lease := objectOf(attributes{"enabled": flagField, "device": optional()}, fwequiv.IgnoreDisabledBlock("enabled"))
	lease.Computed, lease.Default = true, objectdefault.StaticValue(types.ObjectValueMust(
		map[string]attr.Type{"enabled": types.BoolType, "device": types.StringType},
		map[string]attr.Value{"enabled": types.BoolValue(false), "device": types.StringValue("")}))
	schedule := attributes{"mode": optional(fwequiv.OmittedIs("always")), "start": optional(fwequiv.IgnoreWhile("mode", "always"))}
	qualifies := on("x", func(v tftypes.Value) any { return "zones/z/" + strings.TrimPrefix(as[string](v), "zones/z/") })

	runCases(t, []planCase{
		{"keys", withX(stringMap(fwequiv.IgnoreKeyPrefixes("sys/")), addsKey("x", "sys/owner")), steps{
			step(``, create), expectStored(`x = {a = "b"}`, update, "x", `{"a":"b"}`), expectImport(`x = {a = "b"}`, noChange),
			step(`x = {a = "b", "sys/owner" = "me"}`, update), step(`x = {a = "b"}`, update), step(`x = {}`, update),
		}},
		{"elements", withX(stringList(fwequiv.IgnoreExtra(isDefault)), addsDefault(func(tftypes.Type) tftypes.Value { return str("default") })), steps{
			step(``, create), step(`x = ["a", "b"]`, update), expectImport(`x = ["a", "b"]`, noChange), step(`x = ["b", "a"]`, update),
		}},
		{"objects", withX(listOf(attributes{"name": required}, fwequiv.IgnoreExtra(isDefault), fwequiv.Key("name")), addsDefault(func(t tftypes.Type) tftypes.Value {
			return tftypes.NewValue(t, map[string]tftypes.Value{"name": str("default")})
		})), steps{step(`x = [{name = "a"}]`, create), expectImport(`x = [{name = "a"}]`, noChange), step(``, update)}},
		{"one key", withX(stringMap(fwequiv.AtKey("name", fold), fwequiv.AtKey("type", fwequiv.OmittedIs("x"))), addsKey("x", "type")), steps{
			expectStored(`x = {name = "a", other = "a"}`, create, "x", `{"name":"a","other":"a"}`), step(`x = {name = "A", other = "a", type = "x"}`, noChange),
			step(`x = {name = "a", other = "A"}`, update), step(`x = {type = "y"}`, update), expectStored(``, update, "x", "null"),
		}},
		{"a key that stays", withX(stringMap(fwequiv.AtKey("k", fwequiv.OmittedKeeps())), addsKey("x", "k")), steps{
			step(`x = {k = "x"}`, create), step(`x = {}`, noChange), step(`x = {other = "a"}`, update),
		}},
		{"an unknown at an ignored key of a null map", withX(stringMap(fwequiv.AtKey("k", fwequiv.IgnoreAfterCreate()))).withRules(rule.ReplaceOn(rule.AnyChange, `x["k"]`)), steps{
			step(``, create), step(`x = {k = unknown("a")}`, update),
		}},
		{"a key that is never returned", withX(stringMap(fwequiv.AtKey("secret", fwequiv.IgnoreAfterCreate())), returns("x", nil)), steps{
			step(`x = {secret = "a"}`, create), step(`x = {secret = "b"}`, noChange),
		}},
		{"a default", withX(replacing, fills("x", 40)), steps{
			expectStored(``, create, "x", "null"), step(`x = 40`, update), step(``, update), expectImport(``, noChange), step(`x = 0`, replace), step(``, replace),
		}},
		{"a default on a computed attribute", withX(shown, fills("x", 40)), steps{
			expectPlanned(``, create, "x", "40"), step(`x = 40`, noChange), step(`x = 12`, replace), step(``, replace),
		}},
		{"a default under a condition", withX(number(fwequiv.When(rule.Equals("tls", true), fwequiv.OmittedIs(443))), fills("x", 443)).withAttribute("tls", flagField), steps{
			step(`tls = true`, create), step(`tls = false`, inconsistent),
		}},
		{"an object of defaults", withX(objectOf(logging, fwequiv.RequiresReplace(fwequiv.OmittedBlockIsDefault())), fillsLogging(7, nil), fills("x.days", 7)), steps{
			step(``, create), step(`x = {}`, update), step(``, update), step(`x = {days = 30}`, replace),
		}},
		{"an object of other values", withX(objectOf(logging, fwequiv.OmittedBlockIsDefault()), fillsLogging(30, nil)), steps{step(``, inconsistent)}},
		{"an object of zeros", withX(objectOf(attributes{"n": number()}, fwequiv.RequiresReplace(fwequiv.OmittedBlockIsZero())), returns("x", nil)), steps{
			step(``, create), step(`x = {n = 0}`, update), step(`x = {n = 1}`, inconsistent),
		}},
		{"a disabled object", withX(objectOf(logging, fwequiv.IgnoreDisabledBlock("enabled")), fillsLogging(30, false)), steps{
			step(``, create), step(`x = {enabled = true, days = 3}`, update), step(``, update),
		}},
		{"a disabled object with a Default", withX(lease, returns("x.device", "eth9")), steps{step(`x = {enabled = false, device = "eth9"}`, create), expectImport(`x = null`, noChange)}},
		{"an object of defaults with an ignored field", withX(objectOf(schedule, fwequiv.OmittedBlockIsDefault()), fills("x", map[string]tftypes.Value{"mode": str("always"), "start": str("09:00")})), steps{
			step(`x = {mode = "daily", start = "09:00"}`, create), expectStored(``, update, "x", "null"),
		}},
		{"an explicit empty string is not the default", withX(optional(fwequiv.RequiresReplace(fwequiv.OmittedIs("logs/"))), fills("x", "logs/")).withRules(nullEqualsEmpty), steps{
			step(`x = ""`, create), step(`x = "logs/"`, replace), step(`x = ""`, replace), step(``, replace),
		}},
		{"a longer name", withX(optional(fwequiv.RequiresReplace(fwequiv.Matching(equiv.NameOrPath))), qualifies), steps{
			step(`x = "a"`, create), step(`x = "zones/z/a"`, noChange), step(`x = "a"`+withNote, plantest.Update("note")), step(`x = "b"`, replace),
		}},
		{"a longer name under an unknown key", withX(listOf(attributes{"name": required, "disk": optional(fwequiv.Matching(equiv.NameOrPath))}, fwequiv.Key("name"))), steps{
			step(`x = [{name = "a", disk = "zones/z/d"}]`, create), step(`x = [{name = unknown("b"), disk = "d"}]`, update),
		}},
		{"a name in a zone", withX(optional(fwequiv.MatchingWith("zone", equiv.NameInZone)), returns("x", "www.example.com.")).withAttribute("zone", required), steps{
			step("x = \"www\"\nzone = \"example.com\"", create), step("x = \"www\"\nzone = \"example.org\"", inconsistent),
		}},
	})
}

func TestComputedCollection_OmitsUnconfiguredMembers(t *testing.T) {
	t.Parallel()
	members := stringMap(fwequiv.IgnoreUnconfigured())
	parent := objectOf(attributes{"members": members})
	prefixed := stringMap(fwequiv.IgnoreKeyPrefixes("sys/"))
	members.Computed, parent.Computed, prefixed.Computed = true, true, true
	set := schema.SetAttribute{Optional: true, Computed: true, ElementType: types.StringType, PlanModifiers: []planmodifier.Set{fwequiv.IgnoreUnconfigured()}}
	addsMember := on("x", func(v tftypes.Value) any { return append([]tftypes.Value{str("unmanaged")}, as[[]tftypes.Value](v)...) })
	fillsParent := fills("x", map[string]tftypes.Value{"members": tftypes.NewValue(tftypes.Map{ElementType: tftypes.String}, map[string]tftypes.Value{"unmanaged": str("x")})})
	runCases(t, []planCase{
		{"omitted on create", withX(set, addsMember), steps{expectStored(``, create, "x", `[]`), expectStored(`x = ["a"]`, update, "x", `["a"]`)}},
		{"after an import", withX(members, addsKey("x", "unmanaged")), steps{
			step(`x = {a = "b"}`, create),
			{Import: "v1", Config: `x = {a = "b"}`, Check: func(t testing.TB, r plantest.Result) { checkJSON(t, r.Prior.GetAttr("x"), `{}`) }},
		}},
		{"a server-managed prefix is stored", withX(prefixed, fills("x", map[string]tftypes.Value{"sys/tier": str("1")})), steps{
			expectStored(``, create, "x", `{"sys/tier":"1"}`), step(`x = {"sys/tier" = "1"}`, noChange),
		}},
		{"in an omitted object", withX(parent, fillsParent), steps{expectStored(``, create, "x", `{"members":{}}`)}},
	})
}

func TestIgnoredValues(t *testing.T) {
	t.Parallel()
	never := returns("x", nil)
	logins := attributes{"name": required, "role": optional(), "password": optional(fwequiv.IgnoreAfterCreate())}
	const root = `x = [{name = "root", password = "one"}]`
	runCases(t, []planCase{
		{"after create", withX(optional(fwequiv.RequiresReplace(fwequiv.IgnoreAfterCreate())), never), steps{
			step(`x = "a"`, create), step(`x = "b"`, noChange), step(`x = unknown("c")`, noChange), expectImport(`x = "b"`, update), step(``, update),
		}},
		{"while unrecorded", withX(optional(fwequiv.IgnoreUnrecorded(), stringplanmodifier.RequiresReplace()), never), steps{
			step(`x = "a"`, create), expectImport(`x = "a"`, update), step(`x = "b"`, replace),
		}},
		{"while unrecorded, in a nested attribute", withX(listOf(attributes{"name": required, "secret": optional(fwequiv.IgnoreUnrecorded())})), steps{
			step(`x = [{name = "ann"}]`, create), step(`x = [{name = "ann", secret = "a"}]`, update), step(`x = [{name = "ann", secret = "b"}]`, update),
		}},
		{"another login", withX(listOf(logins), returns("x.*.password", nil)), steps{
			step(root, create), step(`x = [{name = "root", password = "two"}]`, noChange),
			expectPlanned(`x = [{name = "guest", password = "two"}]`, update, "x", `[{"name":"guest","password":"two","role":null}]`),
		}},
		{"the same login", withX(listOf(logins, fwequiv.Key("name")), returns("x.*.password", nil)), steps{
			step(root, create), step(`x = [{name = "root", role = "r", password = "two"}]`, plantest.Update("x.0.role")),
		}},
		{"a login that moves", withX(listOf(logins, fwequiv.Key("name"))), steps{
			step(`x = [{name = "root", password = "one"}, {name = "guest", password = "two"}]`, create),
			expectPlanned(`x = [{name = "guest", password = "new"}]`, update, "x", `[{"name":"guest","password":"new","role":null}]`),
		}},
		{"a value that the API returns", withX(optional(fwequiv.IgnoreAfterCreate())), steps{step(`x = "a"`, create), expectImport(`x = "b"`, noChange)}},
		{"while a sibling says so", withX(number(fwequiv.IgnoreWhile("auto", true)), fills("x", 7)).withAttribute("auto", flagField), steps{
			step("x = 3\nauto = true", create), step("x = 4\nauto = true", noChange), expectImport("x = 4\nauto = true", noChange),
			step("x = 4\nauto = false", plantest.Update("x", "auto")), expectStored("auto = true", update, "x", "null"),
		}},
		{"unless a sibling says so", withX(number(fwequiv.IgnoreUnless("type", "io1"))).withAttribute("type", optional(fold)), steps{
			step("x = 3\ntype = \"gp\"", create), step("x = 4\ntype = \"gp\"", noChange), step("x = 4\ntype = \"IO1\"", plantest.Update("x", "type")),
		}},
		{"while a sibling is set", withX(listOf(attributes{"n": number(fwequiv.IgnoreWhileSet("max")), "max": number()})), steps{
			step(`x = [{n = 1, max = 5}, {n = 1}]`, create), step(`x = [{n = 2, max = 5}, {n = 1}]`, noChange), step(`x = [{n = 2, max = 5}, {n = 2}]`, plantest.Update("x.1.n")),
		}},
		{"whitespace is deleted under a condition", withX(optional(fwequiv.RequiresReplace(fwequiv.When(rule.Always, fwequiv.By(equiv.TrimSpace))))).withRules(nullEqualsEmpty), steps{
			step(`x = " "`, create), step(``, replace),
		}},
		{"false is deleted under a condition", withX(schema.BoolAttribute{Optional: true, PlanModifiers: []planmodifier.Bool{
			fwequiv.RequiresReplace(fwequiv.When(rule.Always, fwequiv.OmittedIs(true))),
		}}).withRules(nullEqualsZero), steps{step(`x = false`, create), step(``, replace), step(`x = true`, update)}},
		{"whitespace is deleted in an unordered list", withX(listOf(attributes{"separator": optional(fwequiv.By(equiv.TrimSpace))}, fwequiv.IgnoreOrder(fwequiv.Fields(nil)))).withRules(nullEqualsEmpty), steps{
			step(`x = [{separator = " "}]`, create), step(`x = [{}]`, update),
		}},
		{"a condition on the prior value", withX(optionalComputed(fwequiv.When(rule.Prior(rule.Equals("x", "a")), fwequiv.OmittedKeeps()))), steps{
			step(`x = "a"`, create), expectPlanned(withNote, update, "x", `"a"`), step(`x = "b"`, update), expectPlanned(withNote, update, "x", `"?"`),
		}},
		{"omitted keeps", withX(optionalComputed(fwequiv.When(rule.IsSet("keep"), fwequiv.OmittedKeeps()))).withAttribute("keep", flagField), steps{
			step(`x = "a"`, create), expectPlanned(`keep = true`, update, "x", `"a"`), expectPlanned(``, update, "x", `"?"`),
		}},
	})
}

func TestLoginThatDriftsDoesNotInheritASecret(t *testing.T) {
	t.Parallel()
	r := withX(listOf(attributes{"name": required, "password": optional(fwequiv.IgnoreAfterCreate())}), returns("x.*.password", nil)).start()
	r.run(t, step(`x = [{name = "root", password = "one"}]`, create), plantest.Step{
		Drift: r.drift(returns("x.*.name", "guest")), Want: update,
		Check: func(t testing.TB, r plantest.Result) {
			checkJSON(t, r.Prior.GetAttr("x"), `[{"name":"guest","password":null}]`)
		},
	})
}

func TestUnrecordedValue_SurvivesDriftInItsElement(t *testing.T) {
	t.Parallel()
	login := attributes{"name": required, "role": optional(), "tier": optionalComputed(), "password": optional(fwequiv.RequiresReplace(fwequiv.IgnoreUnrecorded()))}
	const one, two = `{name = "a", role = "r", password = "A"}`, `{name = "a", role = "r", password = "A"}, {name = "b", role = "r", password = "B"}`
	for _, c := range []struct {
		name       string
		collection schema.Attribute
		elements   string
		drift      apiBehavior
		expected   []string
	}{
		{"an argument in a list", listOf(login), two, returns("x.*.role", "s"), []string{"A", "B"}},
		{"an argument in a set", setOf(login), one, returns("x.*.role", "s"), []string{"A"}},
		{"a computed field in a set", setOf(login), two, returns("x.*.tier", "t"), []string{"A", "B"}},
		{"several candidates in a set", setOf(login), two, returns("x.*.role", "s"), nil},
		{"another key", listOf(login, fwequiv.Key("name")), one, returns("x.*.name", "c"), nil},
		{"a removal beside the drift", listOf(login), two, func(at string, v tftypes.Value) tftypes.Value {
			return on("x", func(v tftypes.Value) any { return as[[]tftypes.Value](v)[1:] })(at, returns("x.*.role", "s")(at, v))
		}, nil},
	} {
		t.Run(c.name, func(t *testing.T) {
			r, config := withX(c.collection, returns("x.*.password", nil)).start(), "x = ["+c.elements+"]"
			edit := plantest.Step{Drift: r.drift(c.drift), Config: strings.Replace(config, `"A"`, `"NEW"`, 1), Check: func(t testing.TB, r plantest.Result) {
				var passwords []string
				for _, element := range r.Prior.GetAttr("x").AsValueSlice() {
					if password := element.GetAttr("password"); !password.IsNull() {
						passwords = append(passwords, password.AsString())
					}
				}
				if !slices.Equal(passwords, c.expected) {
					t.Errorf("state has the passwords %q, expected %q", passwords, c.expected)
				}
			}}
			if c.expected != nil {
				edit.Want = replace
			}
			r.run(t, step(config, create), edit)
		})
	}
}

func TestValid(t *testing.T) {
	t.Parallel()
	valid, invalid := fwequiv.Valid(equiv.Duration), plantest.Error("Invalid value")
	api{attributes: attributes{
		"one":  schema.StringAttribute{Optional: true, Validators: []validator.String{valid}},
		"list": schema.ListAttribute{Optional: true, ElementType: types.StringType, Validators: []validator.List{valid}},
		"set":  schema.SetAttribute{Optional: true, ElementType: types.StringType, Validators: []validator.Set{valid}},
		"map":  schema.MapAttribute{Optional: true, ElementType: types.StringType, Validators: []validator.Map{valid}},
		"ints": schema.ListAttribute{Optional: true, ElementType: types.Int64Type, Validators: []validator.List{valid}},
	}}.run(t,
		step("one = unknown(\"1m\")\nlist = [\"1h\"]\nmap = {k = null}", create), step(`list = [null]`, invalid),
		step(`one = "soon"`, invalid), step(`list = ["1m", "soon"]`, invalid), step(`set = ["soon"]`, invalid),
		step(`map = {k = unknown("soon")}`, invalid), step(`ints = [1]`, plantest.Error("error in the provider")),
	)
}
