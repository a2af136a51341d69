package schematest

import (
	"context"
	"strings"
	"sync"
	"testing"

	"github.com/hashicorp/terraform-plugin-sdk/v2/diag"
	"github.com/hashicorp/terraform-plugin-sdk/v2/helper/schema"

	"github.com/tfschemakit/tfschemakit/plantest"
)

// API is a server with one object, which is a value of the attribute v.
type API struct {
	// Answer gives what the server holds once it has been sent a value. Nil holds it as it is.
	Answer func(sent any) any

	mutex sync.Mutex
	held  any
}

// Hold changes the object behind Terraform's back.
func (a *API) Hold(value any) {
	a.mutex.Lock()
	defer a.mutex.Unlock()
	a.held = value
}

// Serve gives r CRUD functions that send d.Get and store the answer as it comes.
func (a *API) Serve(r *schema.Resource) *schema.Resource {
	read := func(_ context.Context, d *schema.ResourceData, _ any) diag.Diagnostics {
		a.mutex.Lock()
		defer a.mutex.Unlock()
		return diag.FromErr(d.Set("v", a.held))
	}
	write := func(ctx context.Context, d *schema.ResourceData, meta any) diag.Diagnostics {
		sent := d.Get("v")
		if set, ok := sent.(*schema.Set); ok {
			sent = set.List()
		}
		if a.Answer != nil {
			sent = a.Answer(sent)
		}
		a.Hold(sent)
		d.SetId("one")
		return read(ctx, d, meta)
	}
	r.CreateContext, r.ReadContext, r.UpdateContext, r.DeleteContext = write, read, write, schema.NoopContext
	return r
}

// Shout answers with every string in upper case, and every list reversed.
func Shout(sent any) any {
	switch sent := sent.(type) {
	case string:
		return strings.ToUpper(sent)
	case *schema.Set:
		return Shout(sent.List())
	case []any:
		answer := make([]any, len(sent))
		for i, item := range sent {
			answer[len(sent)-1-i] = Shout(item)
		}
		return answer
	case map[string]any:
		answer := make(map[string]any, len(sent))
		for key, entry := range sent {
			answer[key] = Shout(entry)
		}
		return answer
	}
	return sent
}

// Step returns a step that follows another. after is as in [Row].
func Step(config string, want plantest.Outcome, after string) plantest.Step {
	step := plantest.Step{Config: HCL(config), Want: want}
	if after != "" {
		step.Check = func(t testing.TB, result plantest.Result) { CheckValues(t, result.State, after) }
	}
	return step
}

// Play runs steps one after another.
func Play(t *testing.T, r *schema.Resource, steps ...plantest.Step) {
	t.Helper()
	plantest.Run(t, plantest.Case{Resource: r, Steps: steps})
}
