package patterns

import (
	"context"
	"errors"
	"strconv"
	"strings"

	"github.com/hashicorp/terraform-plugin-sdk/v2/helper/schema"
)

// StateUpgrade is a resource whose schema has changed: name became hostname, and
// rack went from a string to a number.
//
// The library's statemigrate.Attach takes one line for each change, at any depth, and checks the paths.
func StateUpgrade() *schema.Resource {
	return &schema.Resource{
		Schema: map[string]*schema.Schema{
			"hostname": {Type: schema.TypeString, Required: true},
			"rack":     {Type: schema.TypeInt, Optional: true},
		},
		SchemaVersion: 1,
		// The versions must start at 0 and have no gap, or old state skips them all.
		StateUpgraders: []schema.StateUpgrader{
			{Version: 0, Type: machineV0().CoreConfigSchema().ImpliedType(), Upgrade: upgradeMachineV0},
		},
		UseJSONNumber: true, // without it, integers above 2^53 lose digits
	}
}

// machineV0 must list every old attribute. The SDK reads state from before
// Terraform 0.12 with it, and drops what it does not list.
func machineV0() *schema.Resource {
	return &schema.Resource{Schema: map[string]*schema.Schema{
		"name": {Type: schema.TypeString, Required: true},
		"rack": {Type: schema.TypeString, Optional: true},
	}}
}

// upgradeMachineV0 edits state and returns it, so the other attributes are kept.
// Any attribute can be missing or null, and state itself can be nil.
func upgradeMachineV0(_ context.Context, state map[string]any, _ any) (map[string]any, error) {
	if name, ok := state["name"]; ok {
		state["hostname"] = name
		delete(state, "name")
	}
	if text, ok := state["rack"].(string); ok {
		if text = strings.TrimSpace(text); text == "" {
			state["rack"] = nil // the SDK can store "" for an omitted string
		} else if rack, err := strconv.Atoi(text); err == nil {
			state["rack"] = rack
		} else {
			// The SDK would panic on "1.5". The message leaves out the value, which may be secret.
			return nil, errors.New("rack: the stored value is not a whole number")
		}
	}
	return state, nil
}
