package plantest_test

import (
	"context"
	"errors"
	"fmt"
	"strings"
	"testing"
	"time"

	"github.com/hashicorp/go-cty/cty"
	"github.com/hashicorp/terraform-plugin-sdk/v2/diag"
	"github.com/hashicorp/terraform-plugin-sdk/v2/helper/schema"

	"github.com/tfschemakit/tfschemakit/plantest"
)

// api stores each object's note, without the space around it.
type api struct {
	notes map[string]string
	calls []string
	fail  string // the call that answers with an error
}

func (a *api) call(name string, then func(data)) func(context.Context, data, any) diag.Diagnostics {
	return func(_ context.Context, d data, _ any) diag.Diagnostics {
		if name != "read" {
			a.calls = append(a.calls, name)
		}
		if a.fail != name {
			then(d)
		}
		if strings.HasPrefix(a.fail, name) {
			return diag.Errorf("%s answered 500", name)
		}
		return nil
	}
}

func (a *api) resource() *schema.Resource {
	write := func(d data) { a.notes[d.Id()] = strings.TrimSpace(d.Get("note").(string)) }
	return &schema.Resource{
		Schema:        fields{"name": text(required, forceNew), "note": text()},
		Importer:      &schema.ResourceImporter{StateContext: schema.ImportStatePassthroughContext},
		CreateContext: a.call("create", func(d data) { d.SetId(d.Get("name").(string)); write(d) }),
		UpdateContext: a.call("update", write),
		DeleteContext: a.call("delete", func(d data) { delete(a.notes, d.Id()) }),
		ReadContext: a.call("read", func(d data) {
			note, ok := a.notes[d.Id()]
			if err := errors.Join(d.Set("name", d.Id()), d.Set("note", note)); !ok || err != nil {
				d.SetId("")
			}
		}),
	}
}

// against returns a scenario for an API that already holds the object "old".
func against(reason string, tell func(a *api, r *schema.Resource) []step) scenario {
	return scenario{reason, func() plantest.Case {
		a := &api{notes: map[string]string{"old": "n"}}
		r := a.resource()
		return plantest.Case{Steps: tell(a, r), Provider: providerOf(r)}
	}}
}

func (a *api) failing(call string, s step) step {
	s.Drift = func() { a.fail = call }
	return s
}

func (a *api) sees(s step, calls string) step {
	s.Check = func(t testing.TB, _ plantest.Result) {
		if got := strings.Join(a.calls, " "); got != calls {
			t.Errorf("the API saw %q, want %q", got, calls)
		}
	}
	return s
}

const (
	oldState  = `{"id": "old", "name": "old", "note": "n"}`
	oldConfig = "name = \"old\"\nnote = \"n\""
	newFirst  = "name = \"new\"\nlifecycle { create_before_destroy = true }"
)

func customized(reason string, f func(*schema.ResourceDiff) error, s step) scenario {
	return scenario{reason, func() plantest.Case {
		r := resourceOf(fields{"x": text(), "hash": text(readOnly)})
		r.CustomizeDiff = func(_ context.Context, d *schema.ResourceDiff, _ any) error { return f(d) }
		return plantest.Case{Resource: r, Steps: []step{s}}
	}}
}

func replaceIfBig(d *schema.ResourceDiff) error {
	if d.HasChange("x") && d.Get("x") == "big" {
		return d.ForceNew("x")
	}
	return nil
}

var apiScenarios = []scenario{
	against("the API trims", func(*api, *schema.Resource) []step {
		return []step{then("name = \"a\"\nnote = \"n\\n\"", fails("perpetual diff"))}
	}),
	against("drift", func(a *api, _ *schema.Resource) []step {
		return []step{applied(oldState, oldConfig, noChange), {Drift: func() { a.notes["old"] = "x" }, Want: update("note")}}
	}),
	against("drift is not seen without a refresh", func(a *api, _ *schema.Resource) []step {
		return []step{a.failing("read", planned(oldState, oldConfig, noChange))}
	}),
	against("drift that the config follows is stored", func(*api, *schema.Resource) []step {
		return []step{with(applied(`{"id": "old", "name": "old", "note": "stale"}`, oldConfig, noChange), "note", cty.StringVal("n"))}
	}),
	against("the object has gone", func(*api, *schema.Resource) []step {
		return []step{applied(`{"id": "lost", "name": "lost"}`, `name = "lost"`, create)}
	}),
	against("import", func(*api, *schema.Resource) []step { return []step{{Import: "old", Config: oldConfig, Want: noChange}} }),
	against("import over a resource", func(*api, *schema.Resource) []step {
		return []step{then(`name = "a"`, create), {Import: "old", PlanOnly: true, Want: replace("name")}}
	}),
	against("import of nothing", func(*api, *schema.Resource) []step {
		return []step{{Import: "lost", Config: oldConfig, Want: fails("Cannot import non-existent remote object")}}
	}),
	against("no importer", func(_ *api, r *schema.Resource) []step {
		r.Importer = nil
		return []step{{Import: "old", Config: oldConfig, Want: fails("doesn't support import")}}
	}),
	against("delete comes before create", func(a *api, _ *schema.Resource) []step {
		return []step{a.sees(applied(oldState, `name = "new"`, replace("name")), "delete create")}
	}),
	against("create_before_destroy", func(a *api, _ *schema.Resource) []step {
		return []step{a.sees(applied(oldState, newFirst, replace("name")), "create delete")}
	}),
	against("create_before_destroy keeps the old on failure", func(a *api, _ *schema.Resource) []step {
		return []step{with(a.failing("create", applied(oldState, newFirst, fails("500"))), "id", cty.StringVal("old"))}
	}),
	against("an unknown that ends the same calls no Update", func(a *api, _ *schema.Resource) []step {
		return []step{a.sees(applied(oldState, "name = \"old\"\nnote = unknown(\"n\")", update("note")), "")}
	}),
	against("Read fails", func(a *api, _ *schema.Resource) []step {
		return []step{a.failing("read", applied(oldState, oldConfig, fails("read answered 500")))}
	}),
	against("Update fails", func(a *api, _ *schema.Resource) []step {
		return []step{a.failing("update", applied(oldState, `name = "old"`, fails("update answered 500")))}
	}),
	against("Delete fails", func(a *api, _ *schema.Resource) []step {
		return []step{a.sees(a.failing("delete", applied(oldState, `name = "new"`, fails("delete answered 500"))), "delete")}
	}),
	against("Create fails half way and taints", func(a *api, _ *schema.Resource) []step {
		return []step{a.failing("create late", then(`name = "a"`, fails("500"))), a.failing("", then(`name = "a"`, replace()))}
	}),
	against("Create sets no id", func(_ *api, r *schema.Resource) []step {
		r.CreateContext = schema.NoopContext
		return []step{then(`name = "a"`, fails("was present, but now absent"))}
	}),
	against("Create panics", func(_ *api, r *schema.Resource) []step {
		r.CreateContext = func(context.Context, data, any) diag.Diagnostics { panic("oops") }
		return []step{then(`name = "a"`, fails("panicked: oops"))}
	}),
	against("timeouts travel in private state", func(_ *api, r *schema.Resource) []step {
		r.Timeouts = &schema.ResourceTimeout{Delete: schema.DefaultTimeout(time.Minute)}
		r.DeleteContext = func(_ context.Context, d data, _ any) diag.Diagnostics {
			return diag.Errorf("waited %s", d.Timeout(schema.TimeoutDelete))
		}
		return []step{then("name = \"a\"\ntimeouts { delete = \"7m\" }", create), {Destroy: true, Want: fails("waited 7m0s")}}
	}),
	against("a replacement deletes with the new timeouts", func(_ *api, r *schema.Resource) []step {
		r.Timeouts = &schema.ResourceTimeout{Delete: schema.DefaultTimeout(time.Minute)}
		r.DeleteContext = func(_ context.Context, d data, _ any) diag.Diagnostics {
			return diag.Errorf("waited %s", d.Timeout(schema.TimeoutDelete))
		}
		return []step{applied(oldState, "name = \"a\"\ntimeouts { delete = \"7m\" }", fails("waited 7m0s"))}
	}),
	against("the SDK opts in to strict plans", func(_ *api, r *schema.Resource) []step {
		r.Schema["note"], r.EnableLegacyTypeSystemPlanErrors = text(byDefault("d")), true
		return []step{planned(``, `name = "a"`, fails("for a non-computed attribute"))}
	}),

	customized("a conditional replacement", replaceIfBig, applied(`{"x": "a"}`, `x = "big"`, replace("x"))),
	customized("an update that turns into a replacement", replaceIfBig, applied(`{"x": "a"}`, `x = unknown("big")`, fails("changed the planned action from"))),
	customized("a value is recomputed", func(d *schema.ResourceDiff) error {
		if d.HasChange("x") {
			return d.SetNewComputed("hash")
		}
		return nil
	}, applied(`{"x": "a", "hash": "h"}`, `x = "b"`, update("x"))),
	customized("a value is computed from an unknown", func(d *schema.ResourceDiff) error { return d.SetNew("hash", fmt.Sprint("of ", d.Get("x"))) },
		applied(`{"x": "a", "hash": "of a"}`, `x = unknown("b")`, fails("inconsistent final plan"))),
	customized("an error with a path", func(*schema.ResourceDiff) error { return cty.GetAttrPath("x").NewErrorf("never") }, step{
		PlanOnly: true, Want: fails("never"),
		Check: func(t testing.TB, r plantest.Result) {
			if r.ErrPath != "x" {
				t.Errorf("the error is at %q", r.ErrPath)
			}
		},
	}),
}
