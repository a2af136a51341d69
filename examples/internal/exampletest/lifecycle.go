package exampletest

import (
	"context"
	"errors"
	"os"
	"path/filepath"
	"strings"
	"sync/atomic"
	"testing"

	"github.com/hashicorp/terraform-plugin-sdk/v2/diag"
	"github.com/hashicorp/terraform-plugin-sdk/v2/helper/schema"

	"github.com/tfschemakit/tfschemakit/examples/internal/cloud"
	"github.com/tfschemakit/tfschemakit/examples/internal/example"
	"github.com/tfschemakit/tfschemakit/plantest"
)

// Lifecycle is what any resource must do, whatever its example is about.
type Lifecycle struct {
	Variant example.Constructor
	Type    string // optional where the provider has one resource
	Config  string // HCL body of the resource
	Edited  string // Config with a change that is made in place; optional
	ID      string // the id that Config gets from an empty API
	// Delete removes the object behind Terraform's back.
	Delete func(api *cloud.Client, ctx context.Context, id string) error
}

// Run checks that the resource imports to an empty plan, is not forgotten while
// the API is down, is created again once it is gone, and can be destroyed.
// Given Edited, it also checks that a call that fails leaves state as it was.
func (l Lifecycle) Run(t *testing.T) {
	t.Helper()
	if l.Edited != "" {
		l.runInterrupted(t)
	}
	file := filepath.Join(t.TempDir(), example.File)
	api := cloud.Open(file)
	breakAPI := func() { Must(t, errors.Join(os.Rename(file, file+".good"), os.WriteFile(file, []byte("{"), 0o600))) }
	mendAPI := func() { Must(t, os.Rename(file+".good", file)) }

	plantest.Run(t, plantest.Case{Provider: l.Variant(api), Type: l.Type, Steps: []plantest.Step{
		{Config: l.Config, Want: plantest.Create()},
		{Import: l.ID, Want: plantest.NoChange()},
		{Drift: breakAPI, Want: plantest.Error("unexpected end of JSON input")},
		{Drift: mendAPI, Want: plantest.NoChange()},
		{Drift: func() { Must(t, l.Delete(api, t.Context(), l.ID)) }, Want: plantest.Create()},
		{Destroy: true, Want: plantest.Delete()},
	}})

	journal, err := api.Journal(t.Context())
	Must(t, err)
	if len(journal) != 4 || !strings.HasPrefix(journal[3], "delete ") {
		t.Errorf("want two creates and two deletes, got %q", journal)
	}
}

func (l Lifecycle) runInterrupted(t *testing.T) {
	t.Helper()
	var interrupted atomic.Bool
	p := l.Variant(API(t))
	for _, r := range p.ResourcesMap {
		r.CreateContext = cancelWhile(&interrupted, r.CreateContext)
		r.UpdateContext = cancelWhile(&interrupted, r.UpdateContext)
		r.DeleteContext = cancelWhile(&interrupted, r.DeleteContext)
	}
	interrupt, resume := func() { interrupted.Store(true) }, func() { interrupted.Store(false) }
	cancelled := plantest.Error(context.Canceled.Error())
	plantest.Run(t, plantest.Case{Provider: p, Type: l.Type, Steps: []plantest.Step{
		{Drift: interrupt, Config: l.Config, Want: cancelled, Check: unchanged},
		{Drift: resume, Want: plantest.Create()},
		{Drift: interrupt, Config: l.Edited, Want: cancelled, Check: unchanged},
		{Destroy: true, Want: cancelled, Check: unchanged},
		{Drift: resume, Want: plantest.Update()},
	}})
}

func cancelWhile[F ~func(context.Context, *schema.ResourceData, any) diag.Diagnostics](on *atomic.Bool, call F) F {
	if call == nil {
		return nil
	}
	return func(ctx context.Context, d *schema.ResourceData, meta any) diag.Diagnostics {
		ctx, cancel := context.WithCancel(ctx)
		defer cancel()
		if on.Load() {
			cancel()
		}
		return call(ctx, d, meta)
	}
}

// unchanged passes over sets: the SDK stores a set as planned even after a failed
// Update with d.Partial(true), and only the next refresh puts that right.
func unchanged(t testing.TB, r plantest.Result) {
	if r.State.IsNull() != r.Prior.IsNull() {
		t.Fatalf("a failed %s left the state %#v", r.Action, r.State)
	}
	if r.Prior.IsNull() {
		return
	}
	for name, prior := range r.Prior.AsValueMap() {
		if got := r.State.GetAttr(name); !prior.Type().IsSetType() && !got.RawEquals(prior) {
			t.Errorf("a failed %s changed %s from %#v to %#v", r.Action, name, prior, got)
		}
	}
}
