package customizediff_test

import (
	"strings"
	"testing"

	"github.com/hashicorp/terraform-plugin-sdk/v2/helper/schema"

	"github.com/tfschemakit/tfschemakit/customizediff"
	"github.com/tfschemakit/tfschemakit/diffsuppress"
	"github.com/tfschemakit/tfschemakit/equiv"
	st "github.com/tfschemakit/tfschemakit/internal/testkit/schematest"
	"github.com/tfschemakit/tfschemakit/plantest"
)

func TestPairBy(t *testing.T) {
	t.Parallel()
	disk := st.Fields{"name": st.String(), "size": st.Int()}
	shrink := customizediff.ForceNewOn(customizediff.Decreased, "disk.*.size")
	rows := []st.Row{
		{
			Reason: "a small disk is inserted",
			State:  `{"disk":[{"name":"b","size":9}]}`,
			Config: `disk {; name = "a"; size = 1; }; disk {; name = "b"; size = 9; }`,
			Want:   plantest.Update("disk"),
		},
		{
			Reason: "a large disk is removed",
			State:  `{"disk":[{"name":"a","size":9},{"name":"b","size":1}]}`,
			Config: `disk {; name = "b"; size = 1; }`,
			Want:   plantest.Update("disk"),
		},
		{
			Reason: "a disk shrinks as it moves",
			State:  `{"disk":[{"name":"a","size":1},{"name":"b","size":9}]}`,
			Config: `disk {; name = "b"; size = 5; }; disk {; name = "a"; size = 9; }`,
			Want:   plantest.Replace(),
		},
		{
			Reason: "names are swapped and no size is",
			State:  `{"disk":[{"name":"a","size":1},{"name":"b","size":9}]}`,
			Config: `disk {; name = "b"; size = 1; }; disk {; name = "a"; size = 9; }`,
			Want:   plantest.Replace(),
		},
		{
			Reason: "a key is unknown",
			State:  `{"disk":[{"name":"b","size":9}]}`,
			Config: `disk {; name = unknown("c"); size = 1; }`,
			Want:   plantest.Update("disk"),
		},
	}
	t.Run("list", func(t *testing.T) {
		runBoth(t, st.Fields{"disk": st.Blocks(disk)}, rules(customizediff.PairBy("disk", "name", nil), shrink), rows)
	})
	t.Run("set", func(t *testing.T) {
		runBoth(t, st.Fields{"disk": st.Blocks(disk, st.AsSet)}, rules(customizediff.PairBy("disk", "name", nil), shrink), rows)
	})
	st.Run(t, attach(st.Fields{"disk": st.Blocks(disk)}, customizediff.ReplaceIfUnknown(st.AllOf(customizediff.PairBy("disk", "name", nil), shrink))), []st.Row{
		{
			Reason: "an unknown key leaves a stored disk in doubt",
			State:  `{"disk":[{"name":"b","size":9}]}`,
			Config: `disk {; name = unknown("c"); size = 1; }`,
			Want:   plantest.Replace(),
		},
	})
}

func TestAnOmittedComputedFieldStaysWithItsBlock(t *testing.T) {
	t.Parallel()
	disk := st.Fields{
		"name": st.String(),
		"note": st.String(),
		"size": st.Int(st.Computed),
		"opts": st.Blocks(st.Fields{"iops": st.Int(st.Computed)}),
	}
	rule := st.AllOf(customizediff.PairBy("disk", "name", nil), customizediff.ForceNewOn(customizediff.ChangedOnceSet, "disk.*.size", "disk.*.opts"))
	for name, options := range map[string][]st.Option{"list": nil, "set": {st.AsSet}} {
		t.Run(name, func(t *testing.T) {
			st.Run(t, attach(st.Fields{"disk": st.Blocks(disk, options...)}, rule), []st.Row{
				{
					Reason:   "another field is edited",
					State:    `{"disk":[{"name":"a","size":10,"opts":[{"iops":5}]}]}`,
					Config:   `disk {; name = "a"; note = "n"; opts {}; }`,
					Want:     plantest.Update("disk"),
					PlanOnly: true,
				},
				{
					Reason:   "the block before it is removed",
					State:    `{"disk":[{"name":"a","size":10},{"name":"b","size":100}]}`,
					Config:   `disk { name = "b" }`,
					Want:     plantest.Update("disk"),
					PlanOnly: true,
				},
				{
					Reason:   "it is set, to what the block before it had",
					State:    `{"disk":[{"name":"a","size":10},{"name":"b","size":100}]}`,
					Config:   `disk {; name = "b"; size = 10; }`,
					Want:     plantest.Replace(),
					PlanOnly: true,
				},
			})
		})
	}
}

func TestPairByWithForms(t *testing.T) {
	t.Parallel()
	folded := st.Suppress(diffsuppress.FoldCase)
	forms := map[string]equiv.Form{
		"name": equiv.FoldCase, "kind": equiv.FoldCase, "zones": equiv.FoldCase, "labels.*": equiv.FoldCase,
		"opts.0.tier": equiv.FoldCase, "iops": equiv.EmptyAs("40", equiv.Exact),
	}
	block := st.Fields{
		"name": st.String(folded), "kind": st.String(folded), "size": st.Int(), "zones": st.Strings(folded), "labels": st.Map(folded),
		"opts": st.Blocks(st.Fields{"tier": st.String(folded)}), "iops": st.Int(st.Suppress(diffsuppress.OmittedIs(40))),
	}
	all := rules(
		customizediff.ForceNewOn(customizediff.ElementRemoved, "disk"),
		customizediff.Forbid(customizediff.Decreased, "disks only grow", "disk.*.size"),
		customizediff.ForceNewOn(customizediff.ChangedOnceSet, "disk.*.kind", "disk.*.zones", `disk.*.labels["k"]`, "disk.*.opts", "disk.*.iops"),
	)
	for name, options := range map[string][]st.Option{"list": nil, "set": {st.AsSet}} {
		t.Run(name, func(t *testing.T) {
			st.Run(t, attach(st.Fields{"disk": st.Blocks(block, options...)}, append(rules(customizediff.PairBy("disk", "name", forms)), all...)...), []st.Row{
				{
					Reason:   "moved and respelled",
					State:    `{"disk":[{"name":"b","kind":"ssd","zones":["x"],"labels":{"k":"v"},"opts":[{"tier":"t"}],"iops":40}]}`,
					Config:   `disk { name = "a" }; disk {; name = "B"; kind = "SSD"; zones = ["X"]; labels = { k = "V" }; opts { tier = "T" }; }`,
					Want:     plantest.Update("disk"),
					PlanOnly: true,
				},
				{
					Reason:   "moved and changed",
					State:    `{"disk":[{"name":"b","kind":"ssd"}]}`,
					Config:   `disk { name = "a" }; disk {; name = "B"; kind = "HDD"; }`,
					Want:     plantest.Replace(),
					PlanOnly: true,
				},
				{
					Reason: "moved and shrunk",
					State:  `{"disk":[{"name":"b","size":10}]}`,
					Config: `disk { name = "a" }; disk {; name = "B"; size = 5; }`,
					Want:   plantest.Error("disks only grow"),
				},
			})
		})
	}
}

func TestPairByDemandsTheFormOfASuppressorThatIsNotOurs(t *testing.T) {
	t.Parallel()
	own := st.Suppress(func(_, a, b string, _ *schema.ResourceData) bool { return strings.EqualFold(a, b) })
	block := st.Fields{"name": st.String(own), "kind": st.String(own), "zones": st.Strings(own), "iops": st.Int(own)}
	all := rules(customizediff.ForceNewOn(customizediff.ChangedOnceSet, "disk.*.kind", "disk.*.zones", "disk.*.iops"))
	got := st.PanicText(func() {
		attach(st.Fields{"disk": st.Blocks(block)}, append(rules(customizediff.PairBy("disk", "name", nil)), all...)...)
	})
	for _, path := range []string{`"name"`, `"kind"`, `"zones.*"`, `"iops"`} {
		if !strings.Contains(got, "give PairBy a form for "+path) {
			t.Errorf("no form is demanded for %s:\n%s", path, got)
		}
	}
}

func TestBlocksInAnyOrderAreNotPairedByIndex(t *testing.T) {
	t.Parallel()
	disk := st.Blocks(st.Fields{"name": st.String(), "size": st.Int()}, st.Suppress(diffsuppress.IgnoreOrder))
	runBoth(t, st.Fields{"disk": disk}, rules(customizediff.ForceNewOn(customizediff.Decreased, "disk.*.size")), []st.Row{
		{
			Reason: "reordered, and both grow",
			State:  `{"disk":[{"name":"a","size":5},{"name":"b","size":1}]}`,
			Config: `disk {; name = "b"; size = 2; }; disk {; name = "a"; size = 6; }`,
			Want:   plantest.Update("disk"),
		},
		{
			Reason: "reordered, and one shrinks",
			State:  `{"disk":[{"name":"a","size":1},{"name":"b","size":5}]}`,
			Config: `disk {; name = "b"; size = 4; }; disk {; name = "a"; size = 9; }`,
			Want:   plantest.Replace(),
		},
		{
			Reason: "renamed and shrunk",
			State:  `{"disk":[{"name":"a","size":5}]}`, Config: `disk {; name = "b"; size = 4; }`, Want: plantest.Replace(),
		},
	})
}
