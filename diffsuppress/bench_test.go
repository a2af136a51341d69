package diffsuppress_test

import (
	"fmt"
	"slices"
	"strconv"
	"testing"

	"github.com/hashicorp/terraform-plugin-sdk/v2/helper/schema"

	"github.com/tfschemakit/tfschemakit/diffsuppress"
	"github.com/tfschemakit/tfschemakit/equiv"
	"github.com/tfschemakit/tfschemakit/internal/testkit/planbench"
	st "github.com/tfschemakit/tfschemakit/internal/testkit/schematest"
	"github.com/tfschemakit/tfschemakit/setutil"
)

func names(n int) []string {
	result := make([]string, n)
	for i := range result {
		result[i] = fmt.Sprintf("projects/demo/items/item-%d", i*7919%100003)
	}
	return result
}

func reversed[T any](items []T) []T {
	items = slices.Clone(items)
	slices.Reverse(items)
	return items
}

func each[T any](n int, item func(i int, name string) T) []T {
	items := make([]T, n)
	for i, name := range names(n) {
		items[i] = item(i, name)
	}
	return items
}

func suppressAll(_, _, _ string, _ *schema.ResourceData) bool { return true }

// benchPlan times a plan in which f suppresses everything, beside a suppressor
// that only returns true.
func benchPlan[T any](b *testing.B, attribute func(st.Option) *schema.Schema, f schema.SchemaDiffSuppressFunc, values func(n int) (state, config T)) {
	for _, n := range []int{100, 1000, 10000} {
		b.Run(strconv.Itoa(n), func(b *testing.B) {
			state, config := values(n)
			plan := func(f schema.SchemaDiffSuppressFunc) planbench.Plan {
				return planbench.New(b, resource(st.Fields{"v": attribute(st.Suppress(f))}), planbench.Values{"v": state}, planbench.Values{"v": config})
			}
			planbench.Compare(b, plan(f), plan(suppressAll), false)
		})
	}
}

func stringList(o st.Option) *schema.Schema { return st.Strings(o) }

func BenchmarkPlanIgnoreOrderStrings(b *testing.B) {
	benchPlan(b, stringList, diffsuppress.IgnoreOrder, func(n int) (state, config []string) { return names(n), reversed(names(n)) })
}

func BenchmarkPlanIgnoreOrderNested(b *testing.B) {
	nested := func(o st.Option) *schema.Schema { return st.Blocks(st.Fields{"keys": st.Strings(o)}) }
	benchPlan(b, nested, diffsuppress.IgnoreOrderBy(equiv.TrimSpace), func(n int) (state, config []planbench.Values) {
		return []planbench.Values{{"keys": names(n)}}, []planbench.Values{{"keys": reversed(names(n))}}
	})
}

func BenchmarkPlanIgnoreOrderBlocks(b *testing.B) {
	rules := func(o st.Option) *schema.Schema {
		return st.Blocks(st.Fields{"name": st.String(), "port": st.Int(), "on": st.Bool(st.Default(true))}, o)
	}
	benchPlan(b, rules, diffsuppress.IgnoreOrder, func(n int) (state, config []planbench.Values) {
		blocks := each(n, func(i int, name string) planbench.Values {
			return planbench.Values{"name": name, "port": i, "on": i%3 == 0}
		})
		return blocks, reversed(blocks)
	})
}

func BenchmarkPlanIgnoreOrderInEachBlock(b *testing.B) {
	grants := func(o st.Option) *schema.Schema {
		return st.Blocks(st.Fields{"group": st.String(), "roles": st.Strings(o)})
	}
	benchPlan(b, grants, diffsuppress.IgnoreOrder, func(n int) (state, config []planbench.Values) {
		with := func(roles []string) []planbench.Values {
			return each(n, func(_ int, name string) planbench.Values { return planbench.Values{"group": name, "roles": roles} })
		}
		return with(names(3)), with(reversed(names(3)))
	})
}

func BenchmarkPlanTrimSpaceElements(b *testing.B) {
	benchPlan(b, stringList, diffsuppress.TrimSpace, func(n int) (state, config []string) {
		return names(n), each(n, func(_ int, name string) string { return name + "\n" })
	})
}

func BenchmarkPlanIgnoreWhileInEachBlock(b *testing.B) {
	pools := func(o st.Option) *schema.Schema {
		return st.Blocks(st.Fields{"name": st.String(), "auto": st.Bool(), "nodes": st.Int(o)})
	}
	benchPlan(b, pools, diffsuppress.IgnoreWhile("auto", true), func(n int) (state, config []planbench.Values) {
		with := func(nodes int) []planbench.Values {
			return each(n, func(_ int, name string) planbench.Values {
				return planbench.Values{"name": name, "auto": true, "nodes": nodes}
			})
		}
		return with(9), with(3)
	})
}

func BenchmarkPlanIgnoreKeyPrefixes(b *testing.B) {
	labels := func(o st.Option) *schema.Schema { return st.Map(o) }
	benchPlan(b, labels, diffsuppress.IgnoreKeyPrefixes("app.io/"), func(n int) (state, config map[string]string) {
		state, config = map[string]string{}, map[string]string{}
		for _, name := range names(n / 2) {
			state[name], config[name], state["app.io/"+name] = "x", "x", "y"
		}
		return state, config
	})
}

// The reference here is the suppressor that providers usually write, which is quadratic.
func BenchmarkPlanIgnoreOrderAgainstGetChange(b *testing.B) {
	usual := func(_, _, _ string, d *schema.ResourceData) bool {
		before, after := d.GetChange("v")
		return slices.Equal(slices.Sorted(slices.Values(setutil.Slice[string](before))), slices.Sorted(slices.Values(setutil.Slice[string](after))))
	}
	for _, n := range []int{100, 1000} {
		plan := func(f schema.SchemaDiffSuppressFunc) planbench.Plan {
			return planbench.New(b, resource(st.Fields{"v": st.Strings(st.Suppress(f))}), planbench.Values{"v": names(n)}, planbench.Values{"v": reversed(names(n))})
		}
		b.Run(strconv.Itoa(n), func(b *testing.B) { planbench.Compare(b, plan(diffsuppress.IgnoreOrder), plan(usual), false) })
	}
}
