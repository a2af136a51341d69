package setutil_test

import (
	"context"
	"fmt"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"github.com/hashicorp/terraform-plugin-sdk/v2/diag"
	"github.com/hashicorp/terraform-plugin-sdk/v2/helper/schema"

	"github.com/tfschemakit/tfschemakit/equiv"
	"github.com/tfschemakit/tfschemakit/internal/testkit/planbench"
	"github.com/tfschemakit/tfschemakit/plantest"
	"github.com/tfschemakit/tfschemakit/setutil"
)

func compare(b *testing.B, name string, ours, reference func()) {
	b.Run(name, func(b *testing.B) { planbench.CompareFuncs(b, ours, reference) })
}

func names(n int) []string {
	items := make([]string, n)
	for i := range items {
		items[i] = fmt.Sprintf("member-%d", i)
	}
	rand.New(rand.NewPCG(1, uint64(n))).Shuffle(n, func(i, j int) { items[i], items[j] = items[j], items[i] })
	return items
}

func BenchmarkHash(b *testing.B) {
	ours, reference := setutil.Hash(equiv.Exact), schema.HashSchema(&schema.Schema{Type: schema.TypeString})
	for _, size := range []int{16, 4096} {
		var text any = strings.Repeat("x", size)
		compare(b, fmt.Sprint(size), func() { ours(text) }, func() { reference(text) })
	}
}

func BenchmarkHashBlock(b *testing.B) {
	rule := resource(map[string]*schema.Schema{
		"action": optional(schema.TypeString), "priority": optional(schema.TypeInt), "log": optional(schema.TypeBool),
	})
	nested := func(n int) block {
		labels, targets := block{}, []any{}
		for _, name := range names(n) {
			labels[name], targets = name, append(targets, block{"host": name, "id": name})
		}
		return block{
			"a": "allow", "b": "tcp", "n": 443, "on": true, "id": "r-1", "zone": "z1", "lowered": "x",
			"list": setutil.List(names(n)), "set": setutil.NewSet(schema.HashString, names(n)),
			"labels": labels, "weights": block{}, "targets": targets, "peers": schema.NewSet(nil, nil),
		}
	}
	for _, c := range []struct {
		name  string
		r     *schema.Resource
		value block
	}{
		{"flat", rule, block{"action": "deny", "priority": 100, "log": true}},
		{"nested3", wideBlock(), nested(3)},
		{"nested100", wideBlock(), nested(100)},
	} {
		ours, reference := setutil.HashBlock(c.r, nil), schema.HashResource(c.r)
		compare(b, c.name, func() { ours(c.value) }, func() { reference(c.value) })
	}
}

// overlapping returns two lists in different orders, with nine items in ten shared.
func overlapping(n int) (before, after []string) {
	all := names(n + n/10)
	return all[:n], sorted(all[n/10:])
}

func BenchmarkDiff(b *testing.B) {
	for _, n := range []int{10, 1000, 100_000} {
		before, after := overlapping(n)
		compare(b, fmt.Sprint(n), func() { setutil.Diff(before, after, setutil.Key(equiv.Exact)) }, func() {
			was, is := setutil.NewSet(schema.HashString, before), setutil.NewSet(schema.HashString, after)
			_, _ = is.Difference(was).List(), was.Difference(is).List()
		})
	}
}

// BenchmarkKeepOrder's reference sorts by prior position, as providers do.
func BenchmarkKeepOrder(b *testing.B) {
	for _, n := range []int{10, 1000, 100_000} {
		prior, remote := overlapping(n)
		compare(b, fmt.Sprint(n), func() { setutil.KeepOrder(prior, remote, setutil.Key(equiv.Exact)) }, func() {
			position := make(map[string]int, n)
			for i, item := range prior {
				position[item] = i - n
			}
			slices.SortStableFunc(slices.Clone(remote), func(a, b string) int { return position[a] - position[b] })
		})
	}
}

// BenchmarkChanges runs inside an Update that swaps one block in ten.
func BenchmarkChanges(b *testing.B) {
	for _, n := range []int{10, 300} {
		r := resource(map[string]*schema.Schema{"x": hashedBlocks(map[string]*schema.Schema{
			"name": optional(schema.TypeString), "port": optional(schema.TypeInt),
		}, nil)})
		r.UpdateContext = func(_ context.Context, d *schema.ResourceData, _ any) diag.Diagnostics {
			compare(b, fmt.Sprint(n), func() { setutil.Changes[block](d, "x") }, func() {
				before, after := d.GetChange("x")
				was, is := before.(*schema.Set), after.(*schema.Set)
				_, _ = is.Difference(was).List(), was.Difference(is).List()
			})
			return nil
		}
		config := func(names []string) string {
			return `x { name = "` + strings.Join(names, "\" }\nx { name = \"") + `" }`
		}
		before, after := overlapping(n)
		plantest.Run(b, plantest.Case{Resource: r, Engine: plantest.Builtin, Steps: []plantest.Step{{Config: config(before)}, {Config: config(after)}}})
	}
}

// BenchmarkPlanHashBlock plans a set in which one block changes. The reference has the stock hash.
func BenchmarkPlanHashBlock(b *testing.B) {
	for _, n := range []int{10, 100, 1000} {
		blocksFrom := func(firstPort int) planbench.Values {
			all := make([]block, n)
			for i, name := range names(n) {
				all[i] = block{"name": name, "port": 1}
			}
			all[0]["port"] = firstPort
			return planbench.Values{"x": all}
		}
		plan := func(ours bool) planbench.Plan {
			set := hashedBlocks(map[string]*schema.Schema{"name": optional(schema.TypeString), "port": optional(schema.TypeInt)}, nil)
			if !ours {
				set.Set = nil
			}
			return planbench.New(b, resource(map[string]*schema.Schema{"x": set}), blocksFrom(1), blocksFrom(2))
		}
		b.Run(fmt.Sprint(n), func(b *testing.B) { planbench.Compare(b, plan(true), plan(false), true) })
	}
}

// BenchmarkReadKeepOrder times ReadResource. The reference stores the list as it comes.
func BenchmarkReadKeepOrder(b *testing.B) {
	for _, n := range []int{10, 1000, 10_000} {
		prior, remote := overlapping(n)
		read := func(order func(d *schema.ResourceData) []string) func() {
			r := resource(map[string]*schema.Schema{"x": {Type: schema.TypeList, Optional: true, Elem: &schema.Schema{Type: schema.TypeString}}})
			r.ReadContext = func(_ context.Context, d *schema.ResourceData, _ any) diag.Diagnostics {
				return diag.FromErr(d.Set("x", order(d)))
			}
			plan := planbench.New(b, r, planbench.Values{"x": prior}, nil)
			return func() { plan.Read(b) }
		}
		compare(b, fmt.Sprint(n), read(func(d *schema.ResourceData) []string {
			return setutil.KeepOrder(setutil.Slice[string](d.Get("x")), remote, setutil.Key(equiv.Exact))
		}), read(func(*schema.ResourceData) []string { return remote }))
	}
}
