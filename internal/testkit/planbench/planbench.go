// Package planbench prepares the protocol calls of one plan, so that a benchmark
// times the provider's side of them and nothing else, beside a reference.
package planbench

import (
	"bytes"
	"context"
	"maps"
	"testing"

	"github.com/hashicorp/go-cty/cty"
	"github.com/hashicorp/go-cty/cty/msgpack"
	"github.com/hashicorp/terraform-plugin-go/tfprotov5"
	"github.com/hashicorp/terraform-plugin-sdk/v2/helper/schema"
)

// Values holds a resource's attributes as encoding/json would write them.
type Values = map[string]any

// Unknown stands for an unknown string in Values.
const Unknown = "(known after apply)"

// Plan is a prepared call. It is safe for concurrent use.
type Plan struct {
	server  *schema.GRPCProviderServer
	request *tfprotov5.PlanResourceChangeRequest
}

// New prepares the plan that takes r from state to config. Only the id is
// carried over from state as a computed value.
func New(t testing.TB, r *schema.Resource, state, config Values) Plan {
	t.Helper()
	block := r.CoreConfigSchema()
	encode := func(values Values, id any) *tfprotov5.DynamicValue {
		all := Values{"id": id}
		maps.Copy(all, values)
		value, err := schema.JSONMapToStateValue(all, block)
		if err != nil {
			t.Fatal(err)
		}
		value, _ = cty.Transform(value, func(_ cty.Path, v cty.Value) (cty.Value, error) {
			if v.RawEquals(cty.StringVal(Unknown)) {
				return cty.UnknownVal(cty.String), nil
			}
			return v, nil
		})
		packed, err := msgpack.Marshal(value, block.ImpliedType())
		if err != nil {
			t.Fatal(err)
		}
		return &tfprotov5.DynamicValue{MsgPack: packed}
	}
	return Plan{
		server: schema.NewGRPCProviderServer(&schema.Provider{ResourcesMap: map[string]*schema.Resource{"bench": r}}),
		request: &tfprotov5.PlanResourceChangeRequest{
			TypeName:         "bench",
			PriorState:       encode(state, "one"),
			ProposedNewState: encode(config, "one"),
			Config:           encode(config, nil),
		},
	}
}

// Run plans once, and fails t unless the plan holds a change exactly if wantChange.
func (p Plan) Run(t testing.TB, wantChange bool) {
	response, err := p.server.PlanResourceChange(context.Background(), p.request)
	switch {
	case err != nil:
		t.Error(err)
	case len(response.Diagnostics) > 0:
		t.Error(response.Diagnostics[0].Summary)
	case bytes.Equal(response.PlannedState.MsgPack, p.request.PriorState.MsgPack) == wantChange:
		t.Errorf("the plan holds a change: %t, want %t", !wantChange, wantChange)
	}
}

// Validate validates the plan's config, and fails t unless it is valid.
func (p Plan) Validate(t testing.TB) {
	request := &tfprotov5.ValidateResourceTypeConfigRequest{TypeName: p.request.TypeName, Config: p.request.Config}
	response, err := p.server.ValidateResourceTypeConfig(context.Background(), request)
	if err != nil || len(response.Diagnostics) > 0 {
		t.Errorf("validate: %v %v", err, response)
	}
}

// RefreshAndRun refreshes the plan's state, and plans from the result, as terraform plan does.
func (p Plan) RefreshAndRun(t testing.TB, wantChange bool) {
	request := *p.request
	request.PriorState = p.Read(t)
	Plan{p.server, &request}.Run(t, wantChange)
}

// Read refreshes the plan's state, and fails t on an error.
func (p Plan) Read(t testing.TB) *tfprotov5.DynamicValue {
	request := &tfprotov5.ReadResourceRequest{TypeName: p.request.TypeName, CurrentState: p.request.PriorState}
	response, err := p.server.ReadResource(context.Background(), request)
	if err != nil || len(response.Diagnostics) > 0 {
		t.Fatalf("read: %v %v", err, response)
	}
	return response.NewState
}
