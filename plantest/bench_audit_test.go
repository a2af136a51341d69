package plantest_test

import (
	"fmt"
	"testing"

	ctyjson "github.com/hashicorp/go-cty/cty/json"
	"github.com/hashicorp/go-cty/cty/msgpack"
	"github.com/hashicorp/terraform-plugin-go/tfprotov5"
	"github.com/hashicorp/terraform-plugin-sdk/v2/helper/schema"
	"github.com/hashicorp/terraform-plugin-sdk/v2/helper/structure"
	"github.com/hashicorp/terraform-plugin-sdk/v2/helper/validation"

	"github.com/tfschemakit/tfschemakit/diffsuppress"
	"github.com/tfschemakit/tfschemakit/plantest"
)

// suppressorCase is an attribute with a suppressor, and two of its values as JSON.
type suppressorCase struct {
	name, before, after string
	schema              func() *schema.Schema
}

var suppressorCases = []suppressorCase{
	{"case", `"a"`, `"b"`, func() *schema.Schema { return text(foldCase) }},
	{"json", `"{}"`, `"{\"a\":1}"`, func() *schema.Schema {
		return text(suppress(structure.SuppressJsonDiff), valid(validation.StringIsJSON))
	}},
	{"faulty", `"a"`, `"b"`, func() *schema.Schema { return text(ifUnset) }},
	{"order", `["a"]`, `["b"]`, func() *schema.Schema { return listOf(text(), suppress(anyOrder)) }},
	{"guarded", `["a"]`, `["b"]`, func() *schema.Schema { return listOf(text(), suppress(anyOrderOfRaw)) }},
	{"IgnoreOrder", `["a"]`, `["b"]`, func() *schema.Schema { return listOf(text(), suppress(diffsuppress.IgnoreOrder)) }},
	{"TrimSpace", `"a"`, `"b"`, func() *schema.Schema { return text(suppress(diffsuppress.TrimSpace)) }},
	{"nested", `[{"x":"a"}]`, `[{"x":"b"}]`, func() *schema.Schema { return blocks(fields{"x": text(foldCase)}) }},
	{"inset", `[{"n":"a","x":"a"}]`, `[{"n":"a","x":"b"}]`, func() *schema.Schema {
		return blockSet(fields{"n": text(required), "x": text(foldCase)})
	}},
}

// BenchmarkAudit audits 1,000 resources with two suppressors each, and then 50 of
// each kind. The reference is one bare PlanResourceChange call for each suppressor.
func BenchmarkAudit(b *testing.B) {
	b.Run("mixed", func(b *testing.B) { benchmarkAudit(b, 1000, suppressorCases) })
	for _, s := range suppressorCases {
		b.Run(s.name, func(b *testing.B) { benchmarkAudit(b, 50, []suppressorCase{s}) })
	}
}

func benchmarkAudit(b *testing.B, resources int, kinds []suppressorCase) {
	p := &schema.Provider{ResourcesMap: map[string]*schema.Resource{}}
	var requests []*tfprotov5.PlanResourceChangeRequest
	for i := range resources {
		name := fmt.Sprint("test_thing", i)
		pair := map[string]suppressorCase{"a": kinds[2*i%len(kinds)], "b": kinds[(2*i+1)%len(kinds)]}
		r := resourceOf(fields{"name": text(required), "size": integer(), "a": pair["a"].schema(), "b": pair["b"].schema()})
		p.ResourcesMap[name] = r
		for field, s := range pair {
			after := encodeObject(b, r, field, s.after)
			requests = append(requests, &tfprotov5.PlanResourceChangeRequest{
				TypeName: name, PriorState: encodeObject(b, r, field, s.before), ProposedNewState: after, Config: after,
			})
		}
	}
	b.Run("ours", func(b *testing.B) {
		for b.Loop() {
			plantest.Audit(p)
		}
	})
	b.Run("reference", func(b *testing.B) {
		server := schema.NewGRPCProviderServer(p)
		for b.Loop() {
			for _, request := range requests {
				if resp, err := server.PlanResourceChange(b.Context(), request); err != nil || len(resp.Diagnostics) > 0 {
					b.Fatal(err, resp.Diagnostics)
				}
			}
		}
	})
}

func encodeObject(b *testing.B, r *schema.Resource, field, value string) *tfprotov5.DynamicValue {
	b.Helper()
	ty := r.CoreConfigSchema().ImpliedType()
	object, err := ctyjson.Unmarshal(fmt.Appendf(nil, `{"id": "id", "name": "n", %q: %s}`, field, value), ty)
	if err != nil {
		b.Fatal(err)
	}
	data, err := msgpack.Marshal(object, ty)
	if err != nil {
		b.Fatal(err)
	}
	return &tfprotov5.DynamicValue{MsgPack: data}
}
