package customizediff_test

import (
	"fmt"
	"strings"
	"testing"

	"github.com/hashicorp/terraform-plugin-sdk/v2/helper/schema"

	"github.com/tfschemakit/tfschemakit/customizediff"
	"github.com/tfschemakit/tfschemakit/diffsuppress"
	"github.com/tfschemakit/tfschemakit/equiv"
	st "github.com/tfschemakit/tfschemakit/internal/testkit/schematest"
	"github.com/tfschemakit/tfschemakit/plantest"
	"github.com/tfschemakit/tfschemakit/setutil"
)

var (
	folded    = st.Suppress(diffsuppress.FoldCase)
	unordered = st.Suppress(diffsuppress.IgnoreOrder)
)

func blockOrder(how diffsuppress.Blocks) st.Option {
	return func(s *schema.Schema) {
		s.DiffSuppressFunc = diffsuppress.IgnoreBlockOrder(s.Elem.(*schema.Resource), how)
	}
}

func hashed(forms map[string]equiv.Form) st.Option {
	return func(s *schema.Schema) {
		s.Type, s.Set = schema.TypeSet, setutil.HashBlock(s.Elem.(*schema.Resource), forms)
	}
}

// However the form of kind is declared, and whatever holds the blocks, the rules read it.
func TestEveryPartAgreesOnAForm(t *testing.T) {
	t.Parallel()
	forms := map[string]equiv.Form{"name": equiv.FoldCase, "kind": equiv.FoldCase}
	disk := func(helper ...st.Option) st.Fields {
		return st.Fields{"name": st.String(helper...), "kind": st.String(helper...), "size": st.Int()}
	}
	by := st.Suppress(diffsuppress.By(equiv.FoldCase))
	for name, v := range map[string]*schema.Schema{
		"on the fields of a list": st.Blocks(disk(by), unordered),
		"inside Any":              st.Blocks(disk(st.Suppress(diffsuppress.Any(diffsuppress.TrimSpace, diffsuppress.FoldCase))), st.Suppress(diffsuppress.Any(diffsuppress.IgnoreOrder))),
		"in a SchemaFunc":         st.Blocks(disk(by), st.Lazy, unordered),
		"in Blocks":               st.Blocks(disk(), blockOrder(diffsuppress.Blocks{Forms: forms})),
		"on the fields of a set":  st.Blocks(disk(by), st.AsSet),
		"on a set":                st.Blocks(disk(), st.AsSet, folded),
		"in HashBlock":            st.Blocks(disk(), hashed(forms)),
		"in both":                 st.Blocks(disk(by), hashed(forms)),
	} {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			const stored = `{"v":[{"name":"A","kind":"LOCAL","size":5},{"name":"B","kind":"NET","size":5}]}`
			disks := func(a, b string) string {
				return `v {; name = "b"; kind = "net"; ` + b + `; }; v {; name = "a"; kind = "local"; ` + a + `; }`
			}
			st.Run(t, attach(st.Fields{"v": v},
				customizediff.ForceNewIf(customizediff.Always, "v.*.kind"),
				customizediff.ForceNewOn(customizediff.ElementRemoved, "v"),
				customizediff.ForceNewOn(customizediff.Decreased.While(customizediff.Equals("v.*.kind", "local")), "v.*.size"),
				customizediff.Unique("v.*.name"),
				customizediff.PairBy("v", "name", nil),
			), []st.Row{
				{Reason: "respelled and reordered", State: stored, Config: disks("size = 5", "size = 5"), Want: plantest.NoChange()},
				{Reason: "one grows", State: stored, Config: disks("size = 6", "size = 5"), Want: plantest.Update("v")},
				{Reason: "the other kind shrinks", State: stored, Config: disks("size = 5", "size = 4"), Want: plantest.Update("v")},
				{Reason: "the named kind shrinks", State: stored, Config: disks("size = 4", "size = 5"), Want: plantest.Replace()},
				{Reason: "another kind", State: stored, Config: strings.Replace(disks("size = 5", "size = 5"), "net", "nfs", 1), Want: plantest.Replace()},
				{Reason: "one name twice", Config: `v {; name = "a"; size = 1; }; v {; name = "A"; size = 2; }`, Want: plantest.Error("Duplicate value")},
			})
		})
	}
}

func TestRulesReadEachKindOfHelper(t *testing.T) {
	t.Parallel()
	isSystem := func(name string) bool { return name == "sys" }
	st.Run(t, attach(st.Fields{
		"tier":   st.String(folded),
		"image":  st.String(st.Suppress(diffsuppress.Matching(equiv.NameOrPath))),
		"size":   st.Int(st.Suppress(diffsuppress.OmittedIs(40))),
		"verify": st.Bool(st.Suppress(diffsuppress.OmittedIs(true))),
		"names":  st.Strings(st.Suppress(diffsuppress.IgnoreOrderAndExtra(equiv.FoldCase, isSystem))),
		"labels": st.Map(st.Suppress(diffsuppress.IgnoreKeys("sys"))),
		"v": st.Blocks(st.Fields{"name": st.String(), "size": st.Int(), "from": st.String(), "zones": st.Strings(unordered)},
			blockOrder(diffsuppress.Blocks{Key: "name", Matches: map[string]equiv.Match{"from": equiv.NameOrPath}, IgnoreExtra: isSystem})),
	},
		customizediff.ForceNewOn(customizediff.RankDecreased("basic", "gold"), "tier"),
		customizediff.ForceNewIf(customizediff.Equals("image", "debian"), "other"),
		customizediff.ForceNewOn(customizediff.Decreased, "size", "v.*.size"),
		customizediff.ForceNewOn(customizediff.ElementRemoved, "names", "v"),
		customizediff.ForceNewIf(customizediff.Always, "v.*.from", "v.*.zones"),
		customizediff.Forbid(customizediff.Cleared, "keep one", "labels"),
		customizediff.Forbid(customizediff.TurnedOff.While(flagOn), "keep it on", "verify"),
	), []st.Row{
		{Reason: "a rank", State: `{"tier":"GOLD"}`, Config: `tier = "Basic"`, Want: plantest.Replace("tier")},
		{Reason: "a literal that the stored value satisfies", State: `{"image":"i/debian"}`, Config: `image = "debian"; other = "x"`, Want: plantest.Replace("other")},
		{Reason: "down to the server's default", State: `{"size":100}`, Want: plantest.Replace("size")},
		{Reason: "up to the server's default", State: `{"size":10}`, Want: plantest.Update("size"), After: `{"size":40}`},
		{Reason: "down from the server's default", State: `{}`, Config: `size = 10`, Want: plantest.Replace("size")},
		{Reason: "a zero is deleted", State: `{"size":0,"verify":false}`, Want: plantest.Update("size", "verify"), After: `{"size":40,"verify":true}`},
		{Reason: "off, from the server's default", State: `{"flag":true}`, Config: `flag = true; verify = false`, Want: plantest.Error("keep it on")},
		{Reason: "an element is added", State: `{"names":["a","sys","b"]}`, Config: `names = ["B", "A", "c"]`, Want: plantest.Update("names")},
		{Reason: "an element is removed", State: `{"names":["a","sys","b"]}`, Config: `names = ["B"]`, Want: plantest.Replace("names")},
		{Reason: "only the server's key is left", State: `{"labels":{"a":"1","sys":"2"}}`, Want: plantest.Error("keep one")},
		{
			Reason: "a block is added in front",
			State:  `{"v":[{"name":"a","size":5,"from":"i/x","zones":["p","q"]},{"name":"sys","from":"i/s"}]}`,
			Config: `v {; name = "b"; size = 1; }; v {; name = "a"; size = 6; from = "x"; zones = ["q", "p"]; }`, Want: plantest.Update("v"),
		},
	})
}

func TestBlocksWithNeitherKeyNorOrder(t *testing.T) {
	t.Parallel()
	disk := st.Fields{"name": st.String(), "kind": st.String(), "size": st.Int(), "note": st.String()}
	const stored = `{"v":[{"name":"a","kind":"ssd","size":10},{"name":"b","kind":"hdd","size":20}]}`
	disks := func(blocks ...string) string {
		var config strings.Builder
		for _, block := range blocks {
			fields := strings.Fields(block)
			fmt.Fprintf(&config, "v {; name = %q; kind = %q; size = %s; %s; }; ", fields[0], fields[1], fields[2], strings.Join(fields[3:], " "))
		}
		return config.String()
	}
	rows := []st.Row{
		{Reason: "both grow", State: stored, Config: disks("a ssd 20", "b hdd 30"), Want: plantest.Update("v")},
		{Reason: "both grow and change places", State: stored, Config: disks("b hdd 30", "a ssd 15"), Want: plantest.Update("v")},
		{Reason: "they change places, with an unknown", State: stored, Config: disks(`b hdd 20 note = unknown("n")`, `a ssd 10 note = unknown("n")`), Want: plantest.Update("v")},
		{Reason: "they swap kinds", State: stored, Config: disks("a hdd 10", "b ssd 20"), Want: plantest.Replace()},
		{Reason: "they swap kinds and grow", State: stored, Config: disks("a hdd 11", "b ssd 21"), Want: plantest.Replace()},
		{Reason: "a known change beside an unknown", State: stored, Config: disks(`a nvme 10 note = unknown("n")`, "b hdd 20"), Want: plantest.Replace()},
	}
	watch := customizediff.ForceNewIf(customizediff.Always, "v.*.name", "v.*.kind")
	t.Run("a rule", func(t *testing.T) { st.Run(t, attach(st.Fields{"v": st.Blocks(disk, unordered)}, watch), rows) })
	t.Run("a set", func(t *testing.T) { st.Run(t, attach(st.Fields{"v": st.Blocks(disk, st.AsSet)}, watch), rows) })
	t.Run("static ForceNew", func(t *testing.T) {
		static := st.Fields{"name": st.String(st.ForceNew), "kind": st.String(st.ForceNew), "size": st.Int(), "note": st.String()}
		st.Run(t, attach(st.Fields{"v": st.Blocks(static, unordered)}), rows)
	})
	t.Run("a transition", func(t *testing.T) {
		st.Run(t, attach(st.Fields{"v": st.Blocks(disk, unordered)}, customizediff.ForceNewOn(customizediff.Decreased, "v.*.size")), append(rows[:3:3],
			st.Row{Reason: "one shrinks as they change places", State: stored, Config: disks("b hdd 15", "a ssd 20"), Want: plantest.Replace()},
			st.Row{
				Reason: "an unknown decides which is which",
				State:  stored, Config: strings.ReplaceAll(disks("b x 25", "a x 15"), `"x"`, `unknown("ssd")`), Want: plantest.Update("v"), PlanOnly: true,
			},
		))
	})
}

func TestNothingIsDestroyedOnAGuess(t *testing.T) {
	t.Parallel()
	const stored = `{"v":[{"name":"a","kind":"ssd"}]}`
	st.Run(t, attach(st.Fields{
		"v":     st.Blocks(st.Fields{"name": st.String(), "kind": st.String()}),
		"nodes": st.Int(st.Suppress(diffsuppress.IgnoreWhile("flag", true))),
		"w":     st.Blocks(st.Fields{"size": st.Int(), "secret": st.String(st.ForceNew, st.Suppress(diffsuppress.IgnoreAfterCreate))}),
	}, customizediff.PairBy("v", "name", nil), customizediff.ForceNewIf(customizediff.Always, "v.*.kind", "nodes")), []st.Row{
		{Reason: "an unknown key", State: stored, Config: `v {; name = unknown("a"); kind = "ssd"; }`, Want: plantest.Update("v")},
		{Reason: "it proves another", State: stored, Config: `v {; name = unknown("b"); kind = "ssd"; }`, Want: plantest.Error("inconsistent final plan")},
		{Reason: "whichever block it is, this changes", State: stored, Config: `v {; name = unknown("a"); kind = "hdd"; }`, Want: plantest.Replace()},
		{Reason: "it may yet be ignored", State: `{"nodes":1}`, Config: `flag = unknown(true); nodes = 2`, Want: plantest.Update(), PlanOnly: true},
		{Reason: "an ignored value in an edited block", State: `{"w":[{"size":1}]}`, Config: `w {; size = 2; secret = "s"; }`, Want: plantest.Update("w")},
	})
}

func TestForbidCannotWaitForAReplacement(t *testing.T) {
	t.Parallel()
	const stored, refusal = `{"zone":"a","rule":"a","locked":true,"v":[{"id":"1"}]}`, "First apply"
	config := func(changed string) string {
		return strings.Replace(`zone = "a"; rule = "a"; v { id = "1" }; locked = unknown(true)`, changed, strings.ReplaceAll(changed, `"`, `"x`), 1)
	}
	runBoth(t, st.Fields{
		"zone": st.String(st.ForceNew), "rule": st.String(), "locked": st.Bool(), "v": st.Blocks(st.Fields{"id": st.String(st.ForceNew)}, st.AsSet),
	}, rules(
		customizediff.Forbid(customizediff.TurnedOff, "unlock it by hand", "locked"),
		customizediff.ForceNewIf(customizediff.Always, "rule"),
	), []st.Row{
		{Reason: "an update", State: stored, Config: config("none"), Want: plantest.Update("locked")},
		{Reason: "static ForceNew", State: stored, Config: config(`zone = "`), Want: plantest.Error(refusal)},
		{Reason: "static ForceNew in a set", State: stored, Config: config(`id = "`), Want: plantest.Error(refusal)},
		{Reason: "a later rule", State: stored, Config: config(`rule = "`), Want: plantest.Error(refusal)},
		{Reason: "no value could be forbidden", State: `{"zone":"a"}`, Config: `zone = "b"; locked = unknown(true)`, Want: plantest.Replace("zone")},
	})
}

func TestAnIgnoredIDCancelsNoReplacement(t *testing.T) {
	t.Parallel()
	const ignored = `; lifecycle { ignore_changes = [id] }`
	st.Run(t, attach(st.Fields{"v": st.Blocks(st.Fields{"kind": st.String()}, st.Lazy), "name": st.String()},
		customizediff.ForceNewIf(customizediff.Always, "v.*.kind", "name"),
	), []st.Row{
		{Reason: "in a SchemaFunc", State: `{"v":[{"kind":"a"}]}`, Config: `v { kind = "b" }` + ignored, Want: plantest.Replace("v")},
		{Reason: "where only the id can force it", State: `{}`, Config: `name = unknown("a")` + ignored, Want: plantest.Error("Take id out of ignore_changes")},
	})
}

func TestAnAppliedConfigIsNotRefusedLater(t *testing.T) {
	t.Parallel()
	basic := customizediff.Equals("tier", "basic")
	const stored = `{"tier":"basic","iops":100}`
	st.Run(t, attach(st.Fields{"tier": st.String(st.Computed), "iops": st.Int(st.Computed), "note": st.String(), "mode": st.String()},
		customizediff.ForbiddenIf(basic, "it is fixed", "iops"),
		customizediff.RequiredIf(basic, "say why", "note"),
		customizediff.Conflicts("mode", "flag"),
	), []st.Row{
		{Reason: "the server picked the tier", State: stored, Config: `iops = 100`, Want: plantest.NoChange()},
		{Reason: "beside another change", State: stored, Config: `other = "x"`, Want: plantest.Update("other")},
		{Reason: "carried over", State: stored, Config: `lifecycle { ignore_changes = [iops] }`, Want: plantest.NoChange()},
		{Reason: "all carried over", State: `{"tier":"basic","iops":1,"mode":"m","flag":true}`, Config: `lifecycle { ignore_changes = all }`, Want: plantest.NoChange()},
		{
			Reason: "carried over as the condition comes to hold",
			State:  `{"tier":"gold","iops":100}`, Config: `tier = "basic"; note = "n"; lifecycle { ignore_changes = [iops] }`, Want: plantest.Update("tier", "note"),
		},
		{Reason: "a new value", State: stored, Config: `iops = 200`, Want: plantest.Error("it is fixed")},
		{Reason: "a required value is deleted", State: `{"tier":"basic","note":"n"}`, Want: plantest.Error("say why")},
	})
}
