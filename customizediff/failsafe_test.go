package customizediff_test

import (
	"context"
	"fmt"
	"maps"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"
	"github.com/hashicorp/terraform-plugin-go/tfprotov5"
	"github.com/hashicorp/terraform-plugin-sdk/v2/diag"
	"github.com/hashicorp/terraform-plugin-sdk/v2/helper/customdiff"
	"github.com/hashicorp/terraform-plugin-sdk/v2/helper/schema"

	"github.com/tfschemakit/tfschemakit/customizediff"
	"github.com/tfschemakit/tfschemakit/diffsuppress"
	st "github.com/tfschemakit/tfschemakit/internal/testkit/schematest"
	"github.com/tfschemakit/tfschemakit/plantest"
)

// newGuardedResource has a ForceNew flag that Attach turns into a rule.
func newGuardedResource() *schema.Resource {
	return new(recorder).newResource(st.Blocks(st.Fields{"kind": st.String(st.Required, st.ForceNew), "size": st.Int()}, unordered))
}

func makeLazy(r *schema.Resource) *schema.Resource {
	fields := r.Schema
	r.Schema, r.SchemaFunc = nil, func() st.Fields { return maps.Clone(fields) }
	return r
}

const (
	guardedState  = `{"v":[{"kind":"a","size":1},{"kind":"b","size":1}]}`
	guardedBlockA = `v {; kind = "a"; size = 1; }; `
	guardedBlockB = `v {; kind = "b"; size = 1; }; `
)

// listGuardedRows returns rows in which a change to the ForceNew field has the outcome replacement.
func listGuardedRows(replacement plantest.Outcome) []st.Row {
	const changed = guardedBlockA + `v {; kind = "c"; size = 1; }; `
	return []st.Row{
		{Reason: "a reorder", State: guardedState, Config: guardedBlockB + guardedBlockA, Want: plantest.NoChange()},
		{Reason: "the ForceNew field changes", State: guardedState, Config: changed, Want: replacement},
		{Reason: "the ForceNew field becomes unknown", State: guardedState, Config: guardedBlockA + `v {; kind = unknown("c"); size = 1; }`, Want: replacement},
		{Reason: "a block is removed", State: guardedState, Config: guardedBlockA, Want: replacement},
		{Reason: "ignore_changes has id", State: guardedState, Config: changed + `lifecycle { ignore_changes = [id] }`, Want: replacement},
		{Reason: "ignore_changes has the list", State: guardedState, Config: changed + `lifecycle { ignore_changes = [v] }`, Want: plantest.NoChange()},
	}
}

func overwriteCustomizeDiff(r *schema.Resource) *schema.Resource {
	r.CustomizeDiff = doNothing
	return r
}

func declareID(id *schema.Schema) *schema.Resource {
	r := newGuardedResource()
	r.Schema["id"] = id
	return r
}

func reuseSchema(attached *schema.Resource) *schema.Resource {
	r := newGuardedResource()
	r.Schema, r.SchemaFunc = attached.Schema, attached.SchemaFunc
	return r
}

func reuseAttribute() *schema.Resource {
	r := newGuardedResource()
	r.Schema["v"] = customizediff.Attach(newGuardedResource()).Schema["v"]
	return r
}

func TestFailSafe_StaticForceNewReplacesIfHookRuns(t *testing.T) {
	t.Parallel()
	wrapped := customizediff.Attach(newGuardedResource())
	wrapped.CustomizeDiff = customdiff.All(doNothing, wrapped.CustomizeDiff, doNothing)
	rows := append(listGuardedRows(plantest.Replace()), st.Row{
		Reason: "a reorder beside an edit", State: guardedState, Config: `v {; kind = "b"; size = 2; }; ` + guardedBlockA, Want: plantest.Update("v"),
	})
	for name, r := range map[string]*schema.Resource{
		"control":                              customizediff.Attach(newGuardedResource()),
		"CustomizeDiff is wrapped":             wrapped,
		"Schema is reused and attached":        customizediff.Attach(reuseSchema(customizediff.Attach(newGuardedResource()))),
		"SchemaFunc is reused and attached":    customizediff.Attach(reuseSchema(customizediff.Attach(makeLazy(newGuardedResource())))),
		"one attribute is reused and attached": customizediff.Attach(reuseAttribute()),
		"id is Computed":                       customizediff.Attach(declareID(st.String(st.ComputedOnly))),
		"a second Attach":                      customizediff.Attach(customizediff.Attach(newGuardedResource())),
		"a second Attach after overwriting":    customizediff.Attach(overwriteCustomizeDiff(customizediff.Attach(newGuardedResource()))),
	} {
		t.Run(name, func(t *testing.T) {
			if err := r.InternalValidate(nil, true); err != nil {
				t.Errorf("InternalValidate: %v", err)
			}
			st.Run(t, r, rows)
		})
	}
}

func TestFailSafe_StaticForceNewFailsApplyIfHookIsBypassed(t *testing.T) {
	t.Parallel()
	removed := customizediff.Attach(newGuardedResource())
	removed.CustomizeDiff = nil
	// Attach takes this for a data source, which cannot have a CustomizeDiff.
	onlyRead := &schema.Resource{Schema: newGuardedResource().Schema, ReadContext: schema.NoopContext}
	for name, r := range map[string]*schema.Resource{
		"CustomizeDiff is overwritten": overwriteCustomizeDiff(customizediff.Attach(newGuardedResource())),
		"CustomizeDiff is removed":     removed,
		"a copy of the resource":       overwriteCustomizeDiff(new(*customizediff.Attach(newGuardedResource()))),
		"Schema is reused":             reuseSchema(customizediff.Attach(newGuardedResource())),
		"one attribute is reused":      reuseAttribute(),
		"SchemaFunc":                   overwriteCustomizeDiff(customizediff.Attach(makeLazy(newGuardedResource()))),
		"SchemaFunc is reused":         reuseSchema(customizediff.Attach(makeLazy(newGuardedResource()))),
		"id is Computed":               reuseSchema(customizediff.Attach(declareID(st.String(st.ComputedOnly)))),
		"a second Attach":              overwriteCustomizeDiff(customizediff.Attach(customizediff.Attach(newGuardedResource()))),
		"only Read":                    customizediff.Attach(onlyRead),
	} {
		t.Run(name, func(t *testing.T) {
			st.Run(t, r, listGuardedRows(plantest.Error("panicked: customizediff.Attach:")))
		})
	}
}

func TestFailSafe_ReusedSchemaStillUpdates(t *testing.T) {
	t.Parallel()
	st.Run(t, reuseSchema(customizediff.Attach(newGuardedResource())), []st.Row{
		{Reason: "create", Config: guardedBlockA, Want: plantest.Create()},
		{Reason: "a reorder beside an edit", State: guardedState, Config: `v {; kind = "b"; size = 2; }; ` + guardedBlockA, Want: plantest.Update("v")},
	})
}

func TestFailSafe_BypassedRulesFail(t *testing.T) {
	t.Parallel()
	newResource := func() (*recorder, *schema.Resource) {
		api := new(recorder)
		return api, api.attach(st.Int(), customizediff.ForceNewOn(customizediff.Decreased, "v"))
	}
	const message = "CustomizeDiff was assigned after customizediff.Attach"
	t.Run("overwritten", func(t *testing.T) {
		api, r := newResource()
		r.CustomizeDiff = doNothing
		st.Play(t, r, st.Step(`v = 1`, plantest.Error(message), ""))
		st.Play(t, r, withState(`{"v":2}`, st.Step(`v = 1`, plantest.Error(message), `{"v":2}`)))
		if api.input != "" {
			t.Errorf("the API received %s", api.input)
		}
	})
	t.Run("wrapped", func(t *testing.T) {
		_, r := newResource()
		r.CustomizeDiff = customdiff.Sequence(doNothing, r.CustomizeDiff)
		st.Play(t, r, st.Step(`v = 2`, plantest.Create(), ""), st.Step(`v = 3`, plantest.Update("v"), ""), st.Step(`v = 1`, plantest.Replace("v"), ""))
	})
	t.Run("overwritten and attached again", func(t *testing.T) {
		_, r := newResource()
		r.CustomizeDiff = doNothing
		st.Play(t, customizediff.Attach(r), st.Step(`v = 2`, plantest.Create(), ""), st.Step(`v = 1`, plantest.Replace("v"), ""))
	})
}

// A provider may assign the other CRUD functions after Attach.
func TestFailSafe_ResourceWithOnlyRead(t *testing.T) {
	t.Parallel()
	r := resource(st.Fields{"v": st.Int()})
	r.ReadContext = schema.NoopContext
	st.Run(t, customizediff.Attach(r, customizediff.ForceNewOn(customizediff.Decreased, "v")), []st.Row{
		{Reason: "a rule", State: `{"v":2}`, Config: `v = 1`, Want: plantest.Replace("v")},
	})
}

// It is not parallel, because the SDK has one description builder for the process.
func TestAttach_PublishedSchemaIsUnchanged(t *testing.T) {
	original := schema.SchemaDescriptionBuilder
	t.Cleanup(func() { schema.SchemaDescriptionBuilder = original })
	schema.SchemaDescriptionBuilder = func(s *schema.Schema) string {
		return fmt.Sprintf("%s ForceNew: %t. Default: %v. Optional: %t.", s.Description, s.ForceNew, s.Default, s.Optional)
	}
	getSchema := func(r *schema.Resource) *tfprotov5.Schema {
		provider := &schema.Provider{ResourcesMap: map[string]*schema.Resource{"r": r}}
		response, err := provider.GRPCProvider().GetProviderSchema(t.Context(), new(tfprotov5.GetProviderSchemaRequest))
		if err != nil {
			t.Fatal(err)
		}
		return response.ResourceSchemas["r"]
	}
	described := func(s *schema.Schema) { s.Description = "Described." }
	keyed := rules(customizediff.PairBy("v", "name", nil))
	for _, test := range []struct {
		name   string
		fields st.Fields
		rules  []customizediff.Rule
	}{
		{name: "ForceNew in an unordered list", fields: st.Fields{"v": st.Blocks(st.Fields{"kind": st.String(st.ForceNew, described)}, unordered)}},
		{"ForceNew in a keyed set", st.Fields{"v": st.Blocks(st.Fields{"name": st.String(), "kind": st.String(st.ForceNew)}, st.AsSet, st.ForceNew, described)}, keyed},
		{"ForceNew on collections in a keyed list", st.Fields{"v": st.Blocks(st.Fields{
			"name": st.String(), "tags": st.Map(st.ForceNew), "inner": st.Blocks(st.Fields{"n": st.Int()}, st.ForceNew, described),
		})}, keyed},
		{name: "OmittedIs on a number", fields: st.Fields{"v": st.Int(described, st.Suppress(diffsuppress.OmittedIs(4)))}},
		{name: "a declared id", fields: st.Fields{"id": st.String(st.ComputedOnly, described), "v": st.Blocks(st.Fields{"kind": st.String(st.ForceNew)}, unordered)}},
		{"a replacing rule", st.Fields{"v": st.String()}, rules(whileFlagOn)},
		{"Recompute", st.Fields{"v": st.String(), "key": st.String(st.Computed, st.ForceNew, described)}, rules(customizediff.Reinstall{Enabled: "flag", On: []string{"v"}, Recompute: []string{"key"}})},
	} {
		expected := getSchema(resource(test.fields))
		for _, r := range []*schema.Resource{attach(test.fields, test.rules...), customizediff.Attach(makeLazy(resource(test.fields)), test.rules...)} {
			if diff := cmp.Diff(expected, getSchema(r)); diff != "" {
				t.Errorf("%s (-expected +got):\n%s", test.name, diff)
			}
		}
	}
}

func createWidget(context.Context, *schema.ResourceData, any) diag.Diagnostics { return nil }

func TestAttach_PanicIdentifiesResource(t *testing.T) {
	t.Parallel()
	newResource := func() *schema.Resource {
		return &schema.Resource{CreateContext: createWidget, Schema: st.Fields{"color": st.Int(folded), "shape": st.String()}}
	}
	for _, message := range []string{
		st.PanicText(func() { customizediff.Attach(newResource()) }),
		st.PanicText(func() { customizediff.Attach(makeLazy(newResource())).SchemaMap() }),
	} {
		for _, expected := range []string{"color, shape", "createWidget (failsafe_test.go:"} {
			if !strings.Contains(message, expected) {
				t.Errorf("expected %q in the panic %q", expected, message)
			}
		}
	}
}
