package fwequiv_test

import (
	"context"
	"fmt"
	"slices"
	"strings"
	"testing"

	"github.com/hashicorp/terraform-plugin-framework/resource"
	"github.com/hashicorp/terraform-plugin-framework/resource/schema"
	"github.com/hashicorp/terraform-plugin-framework/resource/schema/planmodifier"
	"github.com/hashicorp/terraform-plugin-go/tfprotov6"
	"github.com/hashicorp/terraform-plugin-go/tftypes"

	"github.com/tfschemakit/tfschemakit/fwequiv"
	"github.com/tfschemakit/tfschemakit/internal/testkit/planbench"
	"github.com/tfschemakit/tfschemakit/plantest/fwtest"
	"github.com/tfschemakit/tfschemakit/rule"
)

// canned is a resource whose API always returns one response, at no cost.
type canned struct {
	resource.Resource
	response tftypes.Value
}

func (r canned) Read(_ context.Context, _ resource.ReadRequest, resp *resource.ReadResponse) {
	resp.State.Raw = r.response
}

func (r canned) Update(_ context.Context, _ resource.UpdateRequest, resp *resource.UpdateResponse) {
	resp.State.Raw = r.response
}

// pools is a resource with n nested objects, and the requests for it.
type pools struct {
	b     *testing.B
	n     int
	whole tftypes.Object
}

func poolSchema(name []planmodifier.String, list ...planmodifier.List) schema.Schema {
	return schema.Schema{Attributes: attributes{"id": useStateForUnknown, "x": listOf(attributes{"id": useStateForUnknown, "name": optional(name...), "size": number()}, list...)}}
}

func (p pools) value(withIDs, reversed bool, normalize func(string) string, firstSize int) tftypes.Value {
	list := p.whole.AttributeTypes["x"].(tftypes.List)
	id := func(text string) tftypes.Value {
		if !withIDs {
			return tftypes.NewValue(tftypes.String, nil)
		}
		return str(text)
	}
	items := make([]tftypes.Value, p.n)
	for i := range items {
		items[i] = tftypes.NewValue(list.ElementType, map[string]tftypes.Value{
			"id": id(fmt.Sprint("id-", i)), "name": str(normalize(fmt.Sprint("pool-", i))), "size": tftypes.NewValue(tftypes.Number, firstSize),
		})
		firstSize = 1
	}
	if reversed {
		slices.Reverse(items)
	}
	return tftypes.NewValue(p.whole, map[string]tftypes.Value{"id": id("1"), "x": tftypes.NewValue(list, items)})
}

func (p pools) wire(v tftypes.Value) *tfprotov6.DynamicValue {
	wire, err := tfprotov6.NewDynamicValue(p.whole, v)
	if err != nil {
		p.b.Fatal(err)
	}
	return &wire
}

func (p pools) check(diags []*tfprotov6.Diagnostic, err error) {
	if err != nil || len(diags) > 0 {
		p.b.Fatal(err, diags)
	}
}

// BenchmarkAttach times whole calls of the plugin protocol. The reference is the
// same resource without Attach and this package's modifiers. The API of both
// reverses the list and normalizes every name, which only Attach reverts.
func BenchmarkAttach(b *testing.B) {
	declared := poolSchema([]planmodifier.String{fold}, fwequiv.IgnoreOrder(fwequiv.Key("name")))
	benchmarkRequests(b, []int{10, 100, 1000, 10_000}, declared, rule.ReplaceOn(rule.Decreased, "x.*.size"))
}

// BenchmarkNullEqualsEmpty has one rule that declares every attribute, and no modifier of this package.
func BenchmarkNullEqualsEmpty(b *testing.B) {
	benchmarkRequests(b, []int{10, 1000}, poolSchema(nil), fwequiv.NullEqualsEmpty())
}

func BenchmarkNoDeclaration(b *testing.B) { benchmarkRequests(b, []int{1, 100}, poolSchema(nil)) }

func benchmarkRequests(b *testing.B, elementCounts []int, attachedSchema schema.Schema, rules ...rule.Rule) {
	plain := poolSchema(nil)
	for _, n := range elementCounts {
		p := pools{b, n, plain.Type().TerraformType(b.Context()).(tftypes.Object)}
		state, response := p.wire(p.value(true, false, strings.ToLower, 1)), p.value(true, true, strings.ToUpper, 2)
		newPlanCall := func(isReversed bool, size int) func(tfprotov6.ProviderServer) {
			req := &tfprotov6.PlanResourceChangeRequest{
				TypeName: "test_resource", PriorState: state,
				ProposedNewState: p.wire(p.value(true, isReversed, strings.ToLower, size)), Config: p.wire(p.value(false, isReversed, strings.ToLower, size)),
			}
			return func(s tfprotov6.ProviderServer) {
				resp, err := s.PlanResourceChange(b.Context(), req)
				p.check(resp.Diagnostics, err)
			}
		}
		apply := &tfprotov6.ApplyResourceChangeRequest{
			TypeName: "test_resource", PriorState: state,
			PlannedState: p.wire(p.value(true, false, strings.ToLower, 2)), Config: p.wire(p.value(false, false, strings.ToLower, 2)),
		}
		for _, c := range []struct {
			name string
			call func(tfprotov6.ProviderServer)
		}{
			{"empty plan", newPlanCall(false, 1)},
			{"plan of a reordering and an edit", newPlanCall(true, 2)},
			{"refresh", func(s tfprotov6.ProviderServer) {
				resp, err := s.ReadResource(b.Context(), &tfprotov6.ReadResourceRequest{TypeName: "test_resource", CurrentState: state})
				p.check(resp.Diagnostics, err)
			}},
			{"apply", func(s tfprotov6.ProviderServer) {
				resp, err := s.ApplyResourceChange(b.Context(), apply)
				p.check(resp.Diagnostics, err)
			}},
		} {
			b.Run(fmt.Sprintf("%s/%d", c.name, n), func(b *testing.B) {
				attached := fwtest.Server(func() resource.Resource {
					return fwequiv.Attach(canned{fwtest.Stub(attachedSchema), response}, rules...)
				})()
				reference := fwtest.Server(func() resource.Resource { return canned{fwtest.Stub(plain), response} })()
				planbench.CompareFuncs(b, func() { c.call(attached) }, func() { c.call(reference) })
			})
		}
	}
}

// BenchmarkStart times GetProviderSchema on a resource of 60 attributes.
func BenchmarkStart(b *testing.B) {
	for _, c := range []struct {
		name     string
		modifier planmodifier.String
		rules    []rule.Rule
	}{{"no declaration", replacesString, nil}, {"modifiers", fold, nil}, {"a rule", replacesString, ruleList{nullEqualsEmpty}}} {
		newResource := func() resource.Resource {
			all := attributes{}
			for i := range 10 {
				all[fmt.Sprint("text", i)], all[fmt.Sprint("number", i)] = optional(c.modifier), number()
				all[fmt.Sprint("list", i)] = listOf(attributes{"id": useStateForUnknown, "name": required, "size": number()})
			}
			return fwtest.Stub(schema.Schema{Attributes: all})
		}
		b.Run(c.name, func(b *testing.B) {
			newStartCall := func(f func() resource.Resource) func() {
				return func() {
					resp, err := fwtest.Server(f)().GetProviderSchema(b.Context(), &tfprotov6.GetProviderSchemaRequest{})
					pools{b: b}.check(resp.Diagnostics, err)
				}
			}
			planbench.CompareFuncs(b, newStartCall(func() resource.Resource { return fwequiv.Attach(newResource(), c.rules...) }), newStartCall(newResource))
		})
	}
}

// alwaysPrior is the least that a modifier can do to give an empty plan.
type alwaysPrior struct{ planmodifier.Describer }

func (alwaysPrior) Description(context.Context) string { return "" }

func (alwaysPrior) PlanModifyList(_ context.Context, req planmodifier.ListRequest, resp *planmodifier.ListResponse) {
	resp.PlanValue = req.StateValue
}

// BenchmarkModifierAlone plans a reordering with no Attach.
func BenchmarkModifierAlone(b *testing.B) {
	for _, n := range []int{10, 1000} {
		b.Run(fmt.Sprint(n), func(b *testing.B) {
			p := pools{b, n, poolSchema(nil).Type().TerraformType(b.Context()).(tftypes.Object)}
			req := &tfprotov6.PlanResourceChangeRequest{
				TypeName: "test_resource", PriorState: p.wire(p.value(true, false, strings.ToLower, 1)),
				ProposedNewState: p.wire(p.value(true, true, strings.ToUpper, 1)), Config: p.wire(p.value(false, true, strings.ToUpper, 1)),
			}
			plan := func(m planmodifier.List) func() {
				server := fwtest.Schema(poolSchema(nil, m))()
				return func() {
					resp, err := server.PlanResourceChange(b.Context(), req)
					if p.check(resp.Diagnostics, err); !slices.Equal(resp.PlannedState.MsgPack, req.PriorState.MsgPack) {
						b.Fatal("the plan is not empty")
					}
				}
			}
			planbench.CompareFuncs(b, plan(fwequiv.IgnoreOrder(fwequiv.Fields(fields{"name": fold}))), plan(alwaysPrior{}))
		})
	}
}
