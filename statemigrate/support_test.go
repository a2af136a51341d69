package statemigrate_test

import (
	"encoding/json"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"
	"github.com/hashicorp/go-cty/cty"
	ctyjson "github.com/hashicorp/go-cty/cty/json"
	"github.com/hashicorp/go-cty/cty/msgpack"
	"github.com/hashicorp/terraform-plugin-go/tfprotov5"
	"github.com/hashicorp/terraform-plugin-sdk/v2/helper/schema"

	"github.com/tfschemakit/tfschemakit/statemigrate"
)

// secret stands in the tables wherever an error must not repeat the value.
const secret = "hunter2"

type stepCase struct {
	reason string
	step   statemigrate.Step
	state  string
	want   string // JSON, or else the end of the error
}

// checkSteps runs each case through the SDK's function and through raw JSON.
func checkSteps(t *testing.T, cases []stepCase) {
	t.Helper()
	for _, c := range cases {
		t.Run(c.reason, func(t *testing.T) {
			t.Parallel()
			state := parse(t, c.state)
			got, err := statemigrate.Upgrade(c.step)(t.Context(), state, nil)
			raw, rawErr := statemigrate.JSON(statemigrate.Version{Steps: []statemigrate.Step{c.step}, WrittenBySDK: true})[0](t.Context(), []byte(c.state), nil)
			if diff := cmp.Diff(parse(t, c.state), state); diff != "" {
				t.Errorf("the input was changed:\n%s", diff)
			}

			if !json.Valid([]byte(c.want)) {
				for _, err := range []error{err, rawErr} {
					if err == nil || !strings.HasSuffix(err.Error(), c.want) || strings.Contains(err.Error(), secret) {
						t.Errorf("got %s and error %v, want an error ending in %q", raw, err, c.want)
					}
				}
				return
			}
			if err != nil || rawErr != nil {
				t.Fatal(err, rawErr)
			}
			for _, got := range []map[string]any{got, parse(t, string(raw))} {
				if diff := cmp.Diff(parse(t, c.want), got); diff != "" {
					t.Errorf("-want +got:\n%s", diff)
				}
			}
		})
	}
}

func version(steps ...statemigrate.Step) statemigrate.Version {
	return statemigrate.Version{Steps: steps}
}

func parse(t testing.TB, text string) (state map[string]any) {
	t.Helper()
	decoder := json.NewDecoder(strings.NewReader(text))
	decoder.UseNumber()
	if err := decoder.Decode(&state); err != nil {
		t.Fatal(err)
	}
	return state
}

func resource(fields map[string]*schema.Schema) *schema.Resource {
	return &schema.Resource{Schema: fields}
}

func optional(kind schema.ValueType) *schema.Schema {
	return &schema.Schema{Type: kind, Optional: true}
}

func blocks(fields map[string]*schema.Schema) *schema.Schema {
	return &schema.Schema{Type: schema.TypeList, Optional: true, Elem: resource(fields)}
}

func serve(r *schema.Resource) tfprotov5.ProviderServer {
	return schema.NewGRPCProviderServer(&schema.Provider{ResourcesMap: map[string]*schema.Resource{"test_thing": r}})
}

// open returns what the SDK makes of stored state: JSON, or the error's text.
func open(t *testing.T, r *schema.Resource, version int64, state tfprotov5.RawState) string {
	t.Helper()
	if err := r.InternalValidate(nil, true); err != nil {
		t.Fatal(err)
	}
	resp, err := serve(r).UpgradeResourceState(t.Context(), &tfprotov5.UpgradeResourceStateRequest{
		TypeName: "test_thing", Version: version, RawState: &state,
	})
	if err != nil {
		t.Fatal(err)
	}
	if len(resp.Diagnostics) > 0 {
		return resp.Diagnostics[0].Summary
	}
	var value cty.Value
	if value, err = msgpack.Unmarshal(resp.UpgradedState.MsgPack, r.CoreConfigSchema().ImpliedType()); err != nil {
		t.Fatal(err)
	}
	text, err := ctyjson.Marshal(value, value.Type())
	if err != nil {
		t.Fatal(err)
	}
	return string(text)
}

func stored(text string) tfprotov5.RawState { return tfprotov5.RawState{JSON: []byte(text)} }
