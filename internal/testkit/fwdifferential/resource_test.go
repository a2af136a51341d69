package fwdifferential

import (
	"context"
	"fmt"
	"maps"

	"github.com/hashicorp/terraform-plugin-framework/path"
	"github.com/hashicorp/terraform-plugin-framework/resource"
	"github.com/hashicorp/terraform-plugin-go/tftypes"
)

const driftedValue = "drifted"

// fakeResource keeps one remote object in memory, and records its CRUD requests.
type fakeResource struct {
	resource.Resource
	remote   tftypes.Value
	requests []string
}

func (r *fakeResource) record(method string, values ...tftypes.Value) {
	for _, value := range values {
		var attributes map[string]tftypes.Value
		_ = value.As(&attributes)
		attributes = maps.Clone(attributes)
		delete(attributes, declaredName)
		method += fmt.Sprint(" ", attributes)
	}
	r.requests = append(r.requests, method)
}

// store gives each unknown a value, so that the server also fills nested attributes.
func (r *fakeResource) store(planned tftypes.Value) tftypes.Value {
	r.remote, _ = tftypes.Transform(planned, func(_ *tftypes.AttributePath, v tftypes.Value) (tftypes.Value, error) {
		if v.IsKnown() {
			return v, nil
		}
		return generateRemoteValue(v.Type()), nil
	})
	return r.remote
}

func generateRemoteValue(t tftypes.Type) tftypes.Value {
	if object, ok := t.(tftypes.Object); ok {
		fields := make(map[string]tftypes.Value)
		for name, fieldType := range object.AttributeTypes {
			fields[name] = generateRemoteValue(fieldType)
		}
		return tftypes.NewValue(t, fields)
	}
	switch {
	case t.Is(tftypes.String):
		return tftypes.NewValue(t, "server")
	case t.Is(tftypes.Number):
		return tftypes.NewValue(t, 7)
	case t.Is(tftypes.Map{}):
		return tftypes.NewValue(t, map[string]tftypes.Value{})
	}
	return tftypes.NewValue(t, []tftypes.Value{})
}

// drift changes each value of the field name: a string to driftedValue or "", and a null list to an empty one.
func (r *fakeResource) drift(name string, replacement string) {
	r.remote, _ = tftypes.Transform(r.remote, func(at *tftypes.AttributePath, v tftypes.Value) (tftypes.Value, error) {
		switch {
		case at.LastStep() != tftypes.AttributeName(name):
		case v.Type().Is(tftypes.String):
			return tftypes.NewValue(tftypes.String, replacement), nil
		case v.Type().Is(tftypes.List{}) && v.IsNull():
			return tftypes.NewValue(v.Type(), []tftypes.Value{}), nil
		}
		return v, nil
	})
}

func (r *fakeResource) Create(_ context.Context, req resource.CreateRequest, resp *resource.CreateResponse) {
	r.record("Create", req.Config.Raw, req.Plan.Raw)
	resp.State.Raw = r.store(req.Plan.Raw)
}

func (r *fakeResource) Read(_ context.Context, req resource.ReadRequest, resp *resource.ReadResponse) {
	r.record("Read", req.State.Raw)
	resp.State.Raw = r.remote
}

func (r *fakeResource) Update(_ context.Context, req resource.UpdateRequest, resp *resource.UpdateResponse) {
	r.record("Update", req.Config.Raw, req.Plan.Raw, req.State.Raw)
	resp.State.Raw = r.store(req.Plan.Raw)
}

func (r *fakeResource) Delete(_ context.Context, req resource.DeleteRequest, _ *resource.DeleteResponse) {
	r.record("Delete", req.State.Raw)
}

func (r *fakeResource) ImportState(ctx context.Context, req resource.ImportStateRequest, resp *resource.ImportStateResponse) {
	resource.ImportStatePassthroughID(ctx, path.Root("id"), req, resp)
}
