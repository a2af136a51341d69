package sdkv2

import (
	"context"
	"errors"
	"slices"
	"sync"

	"github.com/hashicorp/terraform-plugin-sdk/v2/diag"
	"github.com/hashicorp/terraform-plugin-sdk/v2/helper/schema"

	"github.com/tfschemakit/tfschemakit/internal/engine"
	"github.com/tfschemakit/tfschemakit/internal/model"
)

// crudAttributes lists the top-level attributes that the CRUD wrappers have work for.
type crudAttributes struct {
	// preserved keep their configured representation.
	preserved []*model.Node
	// withStateFunc have a StateFunc inside a list or set.
	withStateFunc []*model.Node
	// withMovableComputed have a computed field in blocks that are not matched by index.
	withMovableComputed []*model.Node
	// withServerDefault have a string with a server default.
	withServerDefault []*model.Node
	// recordable have values under IgnoreUnrecorded, none of which Update can change.
	recordable []*model.Node
	// splitRoot has the attributes of the program's split values as its fields. It is nil if there are none.
	splitRoot *model.Node
}

func (b *binding) selectCRUDAttributes() {
	for _, n := range b.resource.Attributes() {
		widest := n.WithAllConditions()
		if widest.Contains(preservesRepresentation) {
			b.preserved = append(b.preserved, n)
		}
		if n.IsListOrSet() && n.IsConfigurable() && n.Contains(hasStateFunc) {
			b.withStateFunc = append(b.withStateFunc, n)
		}
		if widest.Contains(hasMovableComputed) {
			b.withMovableComputed = append(b.withMovableComputed, n)
		}
		if widest.Contains(hasStringServerDefault) {
			b.withServerDefault = append(b.withServerDefault, n)
		}
		if containsIgnoredWhileUnset(n) && !b.canUpdateUnrecorded(widest) {
			b.recordable = append(b.recordable, n)
		}
	}
	b.splitRoot = newSplitRoot(b.program)
}

// canUpdateUnrecorded reports whether the top-level attribute n has a value under IgnoreUnrecorded that can change in place.
func (b *binding) canUpdateUnrecorded(n *model.Node) bool {
	switch {
	case b.needsUpdate:
		return false
	case !n.IsObjectCollection():
		return !slices.Contains(b.program.Replaces, n.Name)
	}
	return n.Contains(func(field *model.Node) bool {
		return field.IgnoredWhileUnset && !field.Contains(hadForceNew)
	})
}

type operation int

const (
	create operation = iota
	read
	update
)

// crudCall is one call of Create, Read or Update on an attached resource.
type crudCall struct {
	*binding
	ctx       context.Context
	d         *schema.ResourceData
	meta      any
	operation operation
	// inputs contains the attributes that were set for the function, in place of the SDK's values.
	inputs map[string]model.Value
}

// crudCalls maps the *schema.ResourceData of each running call to its *crudCall.
var crudCalls sync.Map

func getCRUDCall(d *schema.ResourceData) *crudCall {
	entry, _ := crudCalls.Load(d)
	call, _ := entry.(*crudCall)
	return call
}

//nolint:staticcheck // providers still use the deprecated fields
func (a *attachment) wrapCRUD(r *schema.Resource) {
	wrapFuncs(a, create, &r.Create, &r.CreateContext, &r.CreateWithoutTimeout)
	wrapFuncs(a, read, &r.Read, &r.ReadContext, &r.ReadWithoutTimeout)
	wrapFuncs(a, update, &r.Update, &r.UpdateContext, &r.UpdateWithoutTimeout)
}

func wrapFuncs[L ~legacyFunc, C ~contextFunc](a *attachment, op operation, legacy *L, withContext ...*C) {
	if wrapped := *legacy; wrapped != nil {
		*legacy = func(d *schema.ResourceData, meta any) (err error) {
			_, wrapperErr := a.runCRUD(context.Background(), op, d, meta, func() bool {
				err = wrapped(d, meta)
				return err == nil
			})
			if err != nil {
				return err
			}
			return wrapperErr
		}
	}
	for _, field := range withContext {
		wrapped := *field
		if wrapped == nil {
			continue
		}
		*field = func(ctx context.Context, d *schema.ResourceData, meta any) (diags diag.Diagnostics) {
			warnings, err := a.runCRUD(ctx, op, d, meta, func() bool {
				diags = wrapped(ctx, d, meta)
				return !diags.HasError()
			})
			return slices.Concat(warnings, diags, diag.FromErr(err))
		}
	}
}

var errCustomizeBypassed = errors.New("the resource's rules did not run, because CustomizeDiff was assigned after customizediff.Attach. " +
	"Report this to the provider developers, who must call Attach last")

// runCRUD corrects the input of the provider's function, calls it, and corrects what it has stored.
func (a *attachment) runCRUD(ctx context.Context, op operation, d *schema.ResourceData, meta any, callProvider func() (succeeded bool)) (warnings diag.Diagnostics, err error) {
	call := &crudCall{binding: a.getBinding(), ctx: ctx, d: d, meta: meta, operation: op}
	// Create often ends by calling Read, and a second Attach wraps the functions again.
	if _, isNested := crudCalls.LoadOrStore(d, call); isNested {
		callProvider()
		return nil, nil
	}
	defer crudCalls.Delete(d)
	if op != read && a.isCustomizeBypassed(d) {
		d.Partial(true) // keeps the prior state
		return nil, errCustomizeBypassed
	}
	skipsProvider := call.onlyRecordsValues()
	warnings = call.collectWarnings()
	if err := call.correctInput(); err != nil {
		return warnings, err
	}
	succeeded := skipsProvider || callProvider()
	// The resource was not created, or no longer exists.
	if d.Id() == "" {
		return warnings, nil
	}
	return warnings, call.correctOutput(succeeded)
}

// onlyRecordsValues reports whether the update only stores values under IgnoreUnrecorded
// whose real change would replace the resource. Update has no code for those.
func (c *crudCall) onlyRecordsValues() bool {
	if c.operation != update || len(c.recordable) == 0 || c.d.GetRawPlan().IsNull() || !c.d.GetRawPlan().IsWhollyKnown() {
		return false
	}
	view, recordsValue := c.newPlanView(), false
	names := make([]string, len(c.recordable))
	for i, n := range c.recordable {
		if !c.isCurrent(n) {
			continue
		}
		change := view.Attribute(n, model.FromPlan)
		if change.Differs() != model.False {
			return false
		}
		names[i], recordsValue = n.Name, recordsValue || change.SetsUnsetValue()
	}
	return recordsValue && !c.d.HasChangesExcept(names...)
}

// newPlanView returns the prior state and the plan of a Create or Update.
func (c *crudCall) newPlanView() *model.View {
	view := newView(c.d, c.d.GetRawConfig())
	view.Config = func(n *model.Node) model.Value { return readPlan(c.d, n) }
	return view
}

// collectWarnings evaluates the rules inside Warn again, because the plan could not return their warnings.
func (c *crudCall) collectWarnings() diag.Diagnostics {
	if c.operation == read || c.program.CountWarnings() == 0 || c.d.GetRawConfig().IsNull() {
		return nil
	}
	run := &engine.Run{View: newApplyView(c.d, nil), Ctx: c.ctx, Meta: c.meta}
	c.program.Warn(run)
	return toDiagnostics(run)
}

// readPlan returns the planned value of n in a Create or Update, with null for what is unknown.
func readPlan(d *schema.ResourceData, n *model.Node) model.Value {
	return nullifyUnknowns(readPlanWithUnknowns(d, n))
}

func readPlanWithUnknowns(d *schema.ResourceData, n *model.Node) model.Value {
	if plan := d.GetRawPlan(); !plan.IsNull() {
		return readAttribute(plan, n)
	}
	_, planned := d.GetChange(n.Name)
	return fromSDK(n, planned)
}

// readPrior returns what the response is compared with: the state before a Read, or else the plan.
func (c *crudCall) readPrior(n *model.Node) model.Value {
	switch {
	case c.operation != read:
		return readPlan(c.d, n)
	case n.Contains(isSetOfBlocks):
		// cty takes longer to sort such a set than the SDK takes to read it.
		prior, _ := c.d.GetChange(n.Name)
		return fromSDK(n, prior)
	}
	return readState(c.d, n)
}

// readCurrent returns the value of n that d would store now.
func (c *crudCall) readCurrent(n *model.Node) model.Value {
	if getOrigin(n).schema == implicitID {
		return model.NewPrimitive(c.d.Id())
	}
	return fromSDK(n, c.d.Get(n.Name))
}

func setValue(d *schema.ResourceData, n *model.Node, value model.Value) error {
	// The SDK's own error may contain the value.
	if d.Set(n.Name, toSDK(n, value, newBoundSet)) != nil {
		return errors.New(n.Name + ": the value cannot be stored")
	}
	return nil
}
