package customizediff_test

import (
	"context"
	"fmt"
	"maps"
	"slices"
	"strings"
	"testing"

	"github.com/hashicorp/terraform-plugin-go/tfprotov5"
	"github.com/hashicorp/terraform-plugin-sdk/v2/diag"
	"github.com/hashicorp/terraform-plugin-sdk/v2/helper/schema"

	"github.com/tfschemakit/tfschemakit/customizediff"
	"github.com/tfschemakit/tfschemakit/diffsuppress"
	"github.com/tfschemakit/tfschemakit/internal/testkit/planbench"
	st "github.com/tfschemakit/tfschemakit/internal/testkit/schematest"
)

func suppressAll(_, _, _ string, _ *schema.ResourceData) bool { return true }

// BenchmarkRefreshAndPlan has an API that answers as it was told, or that respells
// and reverses. The reference has hooks that do nothing but return true or nil.
func BenchmarkRefreshAndPlan(b *testing.B) {
	text := func(i int) any { return fmt.Sprintf("projects/demo/items/item-%d", i*7919%100003) }
	block := func(i int) any { return object{"name": text(i), "kind": "net", "size": i} }
	fields := func(helper st.Option) st.Fields {
		return st.Fields{"name": st.String(helper), "kind": st.String(helper), "size": st.Int()}
	}
	list := st.Suppress(diffsuppress.Any(diffsuppress.IgnoreOrder, diffsuppress.FoldCase))
	nothing, none := st.Suppress(suppressAll), func(*schema.Schema) {}
	for _, shape := range []struct {
		name            string
		ours, reference *schema.Schema
		item            func(int) any
		most            int
	}{
		{"list of strings", st.Strings(list), st.Strings(nothing), text, 10000},
		{"set of strings", st.Strings(st.AsSet, folded), st.Strings(st.AsSet, nothing), text, 10000},
		{"list of blocks", st.Blocks(fields(folded), unordered), st.Blocks(fields(none), nothing), block, 10000},
		{"set of blocks", st.Blocks(fields(folded), st.AsSet), st.Blocks(fields(none), st.AsSet, nothing), block, 1000},
	} {
		for _, api := range []string{"echoes", "respells"} {
			for n := 10; n <= shape.most; n *= 10 {
				b.Run(fmt.Sprintf("%s/%s/%d", shape.name, api, n), func(b *testing.B) {
					items := make([]any, n)
					for i := range items {
						items[i] = shape.item(i)
					}
					answer := any(items)
					if api == "respells" {
						answer = st.Shout(items)
					}
					plan := func(v *schema.Schema, wire func(*schema.Resource, ...customizediff.Rule) *schema.Resource) planbench.Plan {
						r := resource(st.Fields{"v": v})
						r.DeleteContext = schema.NoopContext
						r.ReadContext = func(_ context.Context, d *schema.ResourceData, _ any) diag.Diagnostics {
							return diag.FromErr(d.Set("v", answer))
						}
						return planbench.New(b, wire(r), object{"v": items}, object{"v": items})
					}
					ours := plan(shape.ours, customizediff.Attach)
					reference := plan(shape.reference, func(r *schema.Resource, _ ...customizediff.Rule) *schema.Resource { return r })
					planbench.CompareFuncs(b, func() { ours.RefreshAndRun(b, false) }, func() { reference.RefreshAndRun(b, false) })
				})
			}
		}
	}
}

// BenchmarkStart builds a provider of 1,000 resources and gives Terraform its schema, with Attach and without.
func BenchmarkStart(b *testing.B) {
	fields := func() st.Fields {
		fields := diskFields(unordered)
		for i := range 30 {
			fields["a"+strings.Repeat("x", i)] = st.String()
		}
		fields["name"], fields["size"] = st.String(folded), st.Int()
		return fields
	}
	builders := map[string]func() *schema.Resource{
		"Schema":     func() *schema.Resource { return &schema.Resource{Schema: fields()} },
		"SchemaFunc": func() *schema.Resource { return &schema.Resource{SchemaFunc: fields} },
	}
	for _, name := range slices.Sorted(maps.Keys(builders)) {
		start := func(attach bool) {
			p := &schema.Provider{ResourcesMap: map[string]*schema.Resource{}}
			for i := range 1000 {
				r := builders[name]()
				if p.ResourcesMap[fmt.Sprint("r", i)] = r; attach {
					customizediff.Attach(r, customizediff.ForceNewOn(customizediff.Decreased, "size"))
				}
			}
			if _, err := schema.NewGRPCProviderServer(p).GetProviderSchema(b.Context(), &tfprotov5.GetProviderSchemaRequest{}); err != nil {
				b.Fatal(err)
			}
		}
		b.Run(name, func(b *testing.B) {
			startAttached, startReference := func() { start(true) }, func() { start(false) }
			planbench.CompareFuncs(b, startAttached, startReference)
			b.ReportMetric(testing.AllocsPerRun(1, startAttached)/testing.AllocsPerRun(1, startReference), "allocation-ratio")
		})
	}
}

// BenchmarkNoDeclaration refreshes and plans a resource that declares nothing, with Attach and without.
func BenchmarkNoDeclaration(b *testing.B) {
	for _, name := range []string{"Schema", "SchemaFunc"} {
		newPlan := func(isAttached bool) planbench.Plan {
			r := resource(diskFields())
			for i := range 30 {
				r.Schema[fmt.Sprint("field", i)] = st.String()
			}
			r.ReadContext, r.DeleteContext = schema.NoopContext, schema.NoopContext
			if name == "SchemaFunc" {
				makeLazy(r)
			}
			if isAttached {
				customizediff.Attach(r)
			}
			return planbench.New(b, r, object{"other": "a"}, object{"other": "b"})
		}
		b.Run(name, func(b *testing.B) {
			attached, reference := newPlan(true), newPlan(false)
			runAttached, runReference := func() { attached.RefreshAndRun(b, true) }, func() { reference.RefreshAndRun(b, true) }
			planbench.CompareFuncs(b, runAttached, runReference)
			b.ReportMetric(testing.AllocsPerRun(10, runAttached)/testing.AllocsPerRun(10, runReference), "allocation-ratio")
		})
	}
}
