package fwequiv_test

import (
	"context"
	"fmt"
	"sync/atomic"
	"testing"

	"github.com/hashicorp/terraform-plugin-framework/datasource"
	"github.com/hashicorp/terraform-plugin-framework/provider"
	"github.com/hashicorp/terraform-plugin-framework/providerserver"
	"github.com/hashicorp/terraform-plugin-framework/resource"
	"github.com/hashicorp/terraform-plugin-framework/resource/schema"
	"github.com/hashicorp/terraform-plugin-go/tfprotov6"
	"github.com/hashicorp/terraform-plugin-go/tftypes"

	"github.com/tfschemakit/tfschemakit/fwequiv"
	"github.com/tfschemakit/tfschemakit/plantest"
)

// thing is a provider of one resource, which stores what was planned and gives
// each unknown a new value.
type thing struct {
	schema    schema.Schema
	respell   func(string) string // what the API does to strings
	upgraders map[int64]resource.StateUpgrader
	bare      bool // no KeepComputed
	serial    atomic.Int64
}

// newThing has a computed id and name beside x, an attribute or a block.
func newThing(x any) *thing {
	s := schema.Schema{Attributes: map[string]schema.Attribute{
		"id":   schema.StringAttribute{Computed: true},
		"name": schema.StringAttribute{Optional: true},
	}}
	if block, ok := x.(schema.Block); ok {
		s.Blocks = map[string]schema.Block{"x": block}
	} else {
		s.Attributes["x"] = x.(schema.Attribute)
	}
	return &thing{schema: s}
}

func (r *thing) server() tfprotov6.ProviderServer { return providerserver.NewProtocol6(host{r})() }

func (r *thing) run(t *testing.T, steps ...plantest.Step) {
	t.Helper()
	plantest.Run(t, plantest.Case{Server6: r.server, Steps: steps})
}

func (r *thing) store(v tftypes.Value) tftypes.Value {
	v, _ = tftypes.Transform(v, func(_ *tftypes.AttributePath, v tftypes.Value) (tftypes.Value, error) {
		var text string
		switch {
		case !v.IsKnown():
			return tftypes.NewValue(v.Type(), fmt.Sprint("v", r.serial.Add(1))), nil
		case r.respell != nil && !v.IsNull() && v.As(&text) == nil:
			return tftypes.NewValue(v.Type(), r.respell(text)), nil
		}
		return v, nil
	})
	return v
}

func (*thing) Metadata(_ context.Context, _ resource.MetadataRequest, resp *resource.MetadataResponse) {
	resp.TypeName = "test_thing"
}

func (r *thing) Schema(_ context.Context, _ resource.SchemaRequest, resp *resource.SchemaResponse) {
	resp.Schema = r.schema
}

func (r *thing) Create(_ context.Context, req resource.CreateRequest, resp *resource.CreateResponse) {
	resp.State.Raw = r.store(req.Plan.Raw)
}

func (r *thing) Read(_ context.Context, req resource.ReadRequest, resp *resource.ReadResponse) {
	resp.State.Raw = r.store(req.State.Raw)
}

func (r *thing) Update(_ context.Context, req resource.UpdateRequest, resp *resource.UpdateResponse) {
	resp.State.Raw = r.store(req.Plan.Raw)
}

func (*thing) Delete(context.Context, resource.DeleteRequest, *resource.DeleteResponse) {}

func (r *thing) ModifyPlan(_ context.Context, req resource.ModifyPlanRequest, resp *resource.ModifyPlanResponse) {
	if !r.bare {
		fwequiv.KeepComputed(req, resp)
	}
}

func (r *thing) UpgradeState(context.Context) map[int64]resource.StateUpgrader { return r.upgraders }

type host struct{ r *thing }

func (host) Metadata(_ context.Context, _ provider.MetadataRequest, resp *provider.MetadataResponse) {
	resp.TypeName = "test"
}
func (host) Schema(context.Context, provider.SchemaRequest, *provider.SchemaResponse)          {}
func (host) Configure(context.Context, provider.ConfigureRequest, *provider.ConfigureResponse) {}
func (host) DataSources(context.Context) []func() datasource.DataSource                        { return nil }
func (h host) Resources(context.Context) []func() resource.Resource {
	return []func() resource.Resource{func() resource.Resource { return h.r }}
}

var create, noChange, update, replace = plantest.Create(), plantest.NoChange(), plantest.Update(), plantest.Replace()

func step(config string, want plantest.Outcome) plantest.Step {
	return plantest.Step{Config: config, Want: want}
}

// standaloneCase is a sequence of steps on a resource without Attach, whose x is the given attribute or block.
type standaloneCase struct {
	name  string
	x     any
	steps []plantest.Step
}

func runStandaloneCases(t *testing.T, cases []standaloneCase) {
	t.Helper()
	for _, s := range cases {
		t.Run(s.name, func(t *testing.T) {
			t.Parallel()
			newThing(s.x).run(t, s.steps...)
		})
	}
}
