package sdkdifferential

import (
	"context"
	"errors"
	"fmt"
	"maps"
	"slices"
	"strings"

	"github.com/hashicorp/terraform-plugin-sdk/v2/diag"
	"github.com/hashicorp/terraform-plugin-sdk/v2/helper/schema"
)

// fakeAPI stores one remote object, and records what each step sends to it.
type fakeAPI struct {
	fields []field
	// skipsRead means that state has only what the SDK stores by itself.
	skipsRead bool
	remote    map[string]any
	steps     []*stepCalls
}

// stepCalls contains the calls of Create, Update and Delete in one step.
type stepCalls struct {
	names []string
	// inputs contains the result of d.Get for each attribute, and isChanged that of d.HasChange.
	inputs    map[string]any
	isChanged map[string]bool
}

func (a *fakeAPI) startStep() {
	a.steps = append(a.steps, &stepCalls{inputs: make(map[string]any), isChanged: make(map[string]bool)})
}

func (a *fakeAPI) recordCall(name string) *stepCalls {
	calls := a.steps[len(a.steps)-1]
	calls.names = append(calls.names, name)
	return calls
}

func (a *fakeAPI) newResource() *schema.Resource {
	fields := buildFields(a.fields)
	// The SDK rejects an Update if every argument has ForceNew.
	fields["note"] = &schema.Schema{Type: schema.TypeString, Optional: true}
	return &schema.Resource{
		Schema:        fields,
		CreateContext: a.newWriteFunc("Create"),
		UpdateContext: a.newWriteFunc("Update"),
		ReadContext:   a.read,
		DeleteContext: func(context.Context, *schema.ResourceData, any) diag.Diagnostics {
			a.recordCall("Delete")
			return nil
		},
	}
}

func (a *fakeAPI) newWriteFunc(name string) func(context.Context, *schema.ResourceData, any) diag.Diagnostics {
	return func(ctx context.Context, d *schema.ResourceData, meta any) diag.Diagnostics {
		calls := a.recordCall(name)
		a.remote = make(map[string]any)
		for _, f := range a.fields {
			calls.inputs[f.name], calls.isChanged[f.name] = d.Get(f.name), d.HasChange(f.name)
			a.remote[f.name] = toRemoteValue(f, d.Get(f.name))
		}
		d.SetId("id-1")
		return a.read(ctx, d, meta)
	}
}

func (a *fakeAPI) read(_ context.Context, d *schema.ResourceData, _ any) diag.Diagnostics {
	if a.skipsRead {
		return nil
	}
	var errs []error
	for _, f := range a.fields {
		// An API does not return the secret behind a digest.
		if f.stateFunc != "digest" {
			errs = append(errs, d.Set(f.name, a.remote[f.name]))
		}
	}
	return diag.FromErr(errors.Join(errs...))
}

// toRemoteValue copies a result of d.Get, and fills in the computed strings.
func toRemoteValue(f field, value any) any {
	if set, isSet := value.(*schema.Set); isSet {
		value = set.List()
	}
	switch {
	case f.kind == kindString && f.isComputed() && value == "":
		return "server"
	case f.kind == kindString && f.stateFunc == "lowercase":
		return strings.ToLower(fmt.Sprint(value))
	case !f.isBlock():
		return value
	}
	elements, _ := value.([]any)
	blocks := make([]any, len(elements))
	for i, element := range elements {
		input, _ := element.(map[string]any)
		block := make(map[string]any)
		for _, child := range f.fields {
			childValue := input[child.name]
			if childValue == nil {
				childValue = child.buildSchema().ZeroValue()
			}
			block[child.name] = toRemoteValue(child, childValue)
		}
		blocks[i] = block
	}
	return blocks
}

// driftValue returns another remote value. In blocks it changes the last field of the first one.
func driftValue(f field, value any) any {
	switch f.kind {
	case kindString:
		return "drifted"
	case kindInt:
		return 9
	case kindBool:
		return value != true
	case kindMap:
		return map[string]any{"k": "drifted"}
	case kindStringList, kindStringSet:
		return []any{"x", "drifted"}
	}
	blocks, _ := value.([]any)
	if len(blocks) > 0 {
		block, child := blocks[0].(map[string]any), f.fields[len(f.fields)-1]
		block[child.name] = driftValue(child, block[child.name])
	}
	return blocks
}

// formatValue describes a result of d.Get. It keeps the order of a set, which shows a change of its hash.
func formatValue(value any) string {
	var parts []string
	switch value := value.(type) {
	case *schema.Set:
		for _, element := range value.List() {
			parts = append(parts, formatValue(element))
		}
	case []any:
		for _, element := range value {
			parts = append(parts, formatValue(element))
		}
	case map[string]any:
		for _, key := range slices.Sorted(maps.Keys(value)) {
			// The SDK returns an empty block as nil or as zero values.
			if part := formatValue(value[key]); part != "" {
				parts = append(parts, key+"="+part)
			}
		}
	case nil:
		return ""
	default:
		if value == "" || value == 0 || value == false {
			return ""
		}
		return fmt.Sprint(value)
	}
	if parts == nil {
		return ""
	}
	return "(" + strings.Join(parts, ",") + ";)"
}

// newCustomizeDiff returns a custom function that acts on target when trigger changes, or nil.
func newCustomizeDiff(action string, trigger, target field) schema.CustomizeDiffFunc {
	if action == "" {
		return nil
	}
	return func(_ context.Context, d *schema.ResourceDiff, _ any) error {
		switch {
		case d.Id() == "":
		case action == "Clear" && target.isComputed():
			return d.Clear(target.name)
		case !d.HasChange(trigger.name):
		case action == "ForceNew":
			return d.ForceNew(trigger.name)
		case action == "SetNewComputed" && target.isComputed():
			return d.SetNewComputed(target.name)
		case !d.GetRawConfig().GetAttr(target.name).IsNull():
			// To override a configured value is a perpetual diff.
		case action == "SetNew" && target.isComputed() && target.kind == kindString:
			return d.SetNew(target.name, "customized")
		case action == "SetNew" && target.isComputed() && target.kind == kindStringSet:
			return d.SetNew(target.name, []string{"customized"})
		}
		return nil
	}
}
