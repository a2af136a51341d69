package fwequiv_test

import (
	"strings"
	"testing"

	"github.com/hashicorp/terraform-plugin-framework/resource/schema"
	"github.com/hashicorp/terraform-plugin-framework/tfsdk"
	"github.com/hashicorp/terraform-plugin-framework/types"

	"github.com/tfschemakit/tfschemakit/equiv"
	"github.com/tfschemakit/tfschemakit/fwequiv"
	"github.com/tfschemakit/tfschemakit/plantest"
)

func TestStringType(t *testing.T) {
	t.Parallel()
	folded := fwequiv.StringType(equiv.FoldCase)
	single := text(fold)
	single.CustomType = folded
	for reason, c := range map[string]struct {
		x       any
		a, b, c string
	}{
		"a string": {single, `x = "A"`, `x = "a"`, `x = "B"`},
		"a list":   {list(folded, fwequiv.IgnoreOrder(fold)), `x = ["A", "B"]`, `x = ["b", "a"]`, `x = ["C"]`},
	} {
		t.Run(reason, func(t *testing.T) {
			t.Parallel()
			r := newThing(c.x)
			r.respell = strings.ToLower
			r.run(t, step(c.a, create), step(c.b, noChange), step(c.c, update))
		})
	}

	drifting := newThing(single)
	drifting.respell = func(s string) string { return s + "!" }
	drifting.run(t, step(`x = "a"`, plantest.Error("inconsistent result")))
}

func TestStringInAModel(t *testing.T) {
	t.Parallel()
	folded := fwequiv.StringType(equiv.FoldCase)
	state := tfsdk.State{Schema: schema.Schema{Attributes: map[string]schema.Attribute{
		"one":   schema.StringAttribute{Optional: true, CustomType: folded},
		"unset": schema.StringAttribute{Optional: true, CustomType: folded},
		"many":  schema.ListAttribute{Optional: true, ElementType: folded},
	}}}
	type model struct {
		One   fwequiv.String   `tfsdk:"one"`
		Unset fwequiv.String   `tfsdk:"unset"`
		Many  []fwequiv.String `tfsdk:"many"`
	}
	want, got := model{One: fwequiv.StringValue("A"), Many: []fwequiv.String{fwequiv.StringValue("B")}}, model{}
	diags := state.Set(t.Context(), want)
	if diags.Append(state.Get(t.Context(), &got)...); diags.HasError() {
		t.Fatal(diags)
	}
	if !got.One.Equal(want.One) || !got.Unset.IsNull() || len(got.Many) != 1 || !got.Many[0].Equal(want.Many[0]) {
		t.Errorf("got %v, want %v", got, want)
	}
	if same, _ := got.Many[0].StringSemanticEquals(t.Context(), fwequiv.StringValue("b")); !same {
		t.Error("the value did not get its form from the schema")
	}
}

func TestNullAndUnknownAreEquivalentToNothing(t *testing.T) {
	t.Parallel()
	empty := fwequiv.StringValue("")
	for _, v := range []fwequiv.String{{}, {StringValue: types.StringUnknown()}} {
		for _, pair := range [][2]fwequiv.String{{v, empty}, {empty, v}, {v, v}} {
			if same, _ := pair[0].StringSemanticEquals(t.Context(), pair[1]); same {
				t.Errorf("%v is equivalent to %v", pair[0], pair[1])
			}
		}
	}
}
