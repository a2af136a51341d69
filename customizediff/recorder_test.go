package customizediff_test

import (
	"context"
	"encoding/json"
	"slices"
	"strings"
	"testing"

	"github.com/hashicorp/terraform-plugin-sdk/v2/diag"
	"github.com/hashicorp/terraform-plugin-sdk/v2/helper/schema"

	"github.com/tfschemakit/tfschemakit/customizediff"
	st "github.com/tfschemakit/tfschemakit/internal/testkit/schematest"
	"github.com/tfschemakit/tfschemakit/plantest"
	"github.com/tfschemakit/tfschemakit/setutil"
)

// recorder is an API that records what Create and Update receive for the attribute v.
type recorder struct {
	// respond, if set, runs at the end of Create and Update.
	respond func(d *schema.ResourceData) error
	// read, if set, is the resource's Read.
	read func(d *schema.ResourceData) error

	// input is the JSON of d.Get in the last call, and members that of setutil.Members.
	input, members string
	updateCount    int
}

// newEchoRecorder returns an API whose Read returns the last value that it has received, if any.
func newEchoRecorder() *recorder {
	var remote any
	api := &recorder{read: func(d *schema.ResourceData) error {
		if remote == nil {
			return nil
		}
		return d.Set("v", remote)
	}}
	api.respond = func(d *schema.ResourceData) error {
		remote = d.Get("v")
		return api.read(d)
	}
	return api
}

// newResource returns a resource with the attribute v, without Attach.
func (a *recorder) newResource(v *schema.Schema) *schema.Resource {
	write := func(_ context.Context, d *schema.ResourceData, _ any) diag.Diagnostics {
		if d.Id() == "" {
			d.SetId("one")
		} else {
			a.updateCount++
		}
		a.input = formatJSON(d.Get("v"))
		if v.Type == schema.TypeList || v.Type == schema.TypeSet {
			_, members := setutil.Members[any](d, "v")
			if a.members = formatJSON(members); v.Type == schema.TypeSet {
				a.members = formatUnordered(members)
			}
		}
		return callOptional(a.respond, d)
	}
	r := resource(st.Fields{"v": v})
	r.CreateContext, r.UpdateContext, r.DeleteContext = write, write, schema.NoopContext
	r.Importer = &schema.ResourceImporter{StateContext: schema.ImportStatePassthroughContext}
	r.ReadContext = func(_ context.Context, d *schema.ResourceData, _ any) diag.Diagnostics {
		return callOptional(a.read, d)
	}
	return r
}

func (a *recorder) attach(v *schema.Schema, rules ...customizediff.Rule) *schema.Resource {
	return customizediff.Attach(a.newResource(v), rules...)
}

func callOptional(f func(*schema.ResourceData) error, d *schema.ResourceData) diag.Diagnostics {
	if f == nil {
		return nil
	}
	return diag.FromErr(f(d))
}

// expectInput adds to step the check that d.Get, and setutil.Members for a list or set, returned expected.
func (a *recorder) expectInput(step plantest.Step, expected string) plantest.Step {
	check := step.Check
	step.Check = func(t testing.TB, result plantest.Result) {
		if check != nil {
			check(t, result)
		}
		if a.input != expected {
			t.Errorf("d.Get returned %s, expected %s", a.input, expected)
		}
		if a.members != "" && a.members != expected {
			t.Errorf("setutil.Members returned %s, expected %s", a.members, expected)
		}
	}
	return step
}

// formatJSON encodes a result of d.Get, with the elements of each set sorted.
func formatJSON(value any) string {
	encoded, _ := json.Marshal(encodeSets(value))
	return string(encoded)
}

func encodeSets(value any) any {
	switch value := value.(type) {
	case *schema.Set:
		return json.RawMessage(formatUnordered(value.List()))
	case []any:
		elements := make([]any, len(value))
		for i, element := range value {
			elements[i] = encodeSets(element)
		}
		return elements
	case object:
		fields := make(object, len(value))
		for name, field := range value {
			fields[name] = encodeSets(field)
		}
		return fields
	}
	return value
}

func formatUnordered(elements []any) string {
	encoded := make([]string, len(elements))
	for i, element := range elements {
		encoded[i] = formatJSON(element)
	}
	slices.Sort(encoded)
	return "[" + strings.Join(encoded, ",") + "]"
}

// withState makes step start from state.
func withState(state string, step plantest.Step) plantest.Step {
	step.State = state
	return step
}
