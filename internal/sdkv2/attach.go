package sdkv2

import (
	"context"
	"runtime"
	"slices"
	"sync"
	"sync/atomic"
	"weak"

	"github.com/hashicorp/terraform-plugin-sdk/v2/diag"
	"github.com/hashicorp/terraform-plugin-sdk/v2/helper/schema"

	"github.com/tfschemakit/tfschemakit/internal/decision"
	"github.com/tfschemakit/tfschemakit/internal/engine"
)

// attachment is what the hooks of one resource share.
type attachment struct {
	resource *schema.Resource
	bindOptions
	// schemaFunc is the author's SchemaFunc, or nil.
	schemaFunc func() map[string]*schema.Schema

	// Terraform requests every schema at start and then uses few. So the binding of a
	// resource with a SchemaFunc is held weakly until one of its hooks has run.
	mutex       sync.Mutex
	binding     *binding
	weakBinding weak.Pointer[binding]

	// These record which hooks are installed.
	hasValidateHook, hasCustomizeHook, hasAddedUpdate bool
	// hasCustomized means that the CustomizeDiff hook has run in this process.
	hasCustomized atomic.Bool
}

// attachments maps a weak *schema.Resource to its weak *attachment, for a second Attach to find.
var attachments sync.Map

// Attach binds r to a model of its helpers, and adds rules to it.
func Attach(r *schema.Resource, rules []engine.Rule) {
	if len(rules) == 0 && r.SchemaFunc == nil && scanSchema(r.Schema).isEmpty() && !isAttached(r) {
		return
	}
	a := getAttachment(r)
	a.rules = slices.Concat(a.rules, rules)
	if r.CustomizeDiff != nil && !a.isCustomizeHook(r.CustomizeDiff) {
		a.hasCustomCustomizeDiff = true
	}
	a.canUpdate, a.canAddUpdate = hasUpdate(r) || !hasCreate(r), r.SchemaFunc == nil
	if a.hasAddedUpdate {
		a.canUpdate = false
	}
	a.binding, a.weakBinding = nil, weak.Pointer[binding]{}

	// Before a SchemaFunc has run, every hook may be needed.
	needsValidate, needsCustomize := len(a.rules) > 0, true
	if r.SchemaFunc != nil {
		r.SchemaFunc = a.getSchema
	} else {
		b := a.bind(r.Schema)
		a.binding, r.Schema = b, b.fields
		needsValidate, needsCustomize = b.program.HasChecks(), a.needsCustomizeHook(b)
		if b.needsUpdate && !hasUpdate(r) {
			a.hasAddedUpdate, r.UpdateWithoutTimeout = true, rejectUpdate
		}
	}
	// The SDK rejects these hooks on a data source. With rules, r can only be meant as a resource.
	if hasOnlyRead(r) && len(a.rules) == 0 {
		return
	}
	if needsValidate && !a.hasValidateHook {
		a.hasValidateHook = true
		r.ValidateRawResourceConfigFuncs = append(slices.Clip(r.ValidateRawResourceConfigFuncs), a.validate)
	}
	// The SDK copies the whole schema for each plan that has a CustomizeDiff, so it is added only if needed.
	if needsCustomize && !a.isCustomizeHook(r.CustomizeDiff) {
		a.hasCustomizeHook, r.CustomizeDiff = true, customizeHook{a, r.CustomizeDiff}.customize
	}
	a.wrapCRUD(r)
}

// rejectUpdate is the Update of a resource that had none. Its wrapper skips it to record a value.
func rejectUpdate(context.Context, *schema.ResourceData, any) diag.Diagnostics {
	return diag.Errorf("the resource does not support an update")
}

func isAttached(r *schema.Resource) bool {
	_, isRegistered := attachments.Load(weak.Make(r))
	return isRegistered
}

// findAttachment returns the attachment of the last Attach on r, or nil.
func findAttachment(r *schema.Resource) *attachment {
	entry, _ := attachments.Load(weak.Make(r))
	pointer, _ := entry.(weak.Pointer[attachment])
	return pointer.Value()
}

func getAttachment(r *schema.Resource) *attachment {
	if a := findAttachment(r); a != nil && a.hasCurrentSchemaFunc() {
		return a
	}
	key := weak.Make(r)
	if !isAttached(r) {
		runtime.AddCleanup(r, func(key weak.Pointer[schema.Resource]) { attachments.Delete(key) }, key)
	}
	a := &attachment{resource: r, schemaFunc: r.SchemaFunc}
	a.providerFuncs = listProviderFuncs(r)
	attachments.Store(key, weak.Make(a))
	return a
}

// hasCurrentSchemaFunc is false if the author has assigned another SchemaFunc since the last Attach.
func (a *attachment) hasCurrentSchemaFunc() bool {
	if a.resource.SchemaFunc == nil {
		return a.schemaFunc == nil
	}
	return getCodePointer(a.resource.SchemaFunc) == getCodePointer(a.getSchema)
}

func (a *attachment) isCustomizeHook(f schema.CustomizeDiffFunc) bool {
	return a.hasCustomizeHook && f != nil && getCodePointer(f) == getCodePointer(customizeHook{}.customize)
}

func (a *attachment) getSchema() map[string]*schema.Schema { return a.loadBinding(false).fields }

// getBinding is for a hook, which keeps the binding for later requests.
func (a *attachment) getBinding() *binding { return a.loadBinding(true) }

func (a *attachment) loadBinding(retain bool) *binding {
	a.mutex.Lock()
	defer a.mutex.Unlock()
	if a.binding != nil {
		return a.binding
	}
	b := a.weakBinding.Value()
	if b == nil {
		b = a.bind(a.schemaFunc())
		a.weakBinding = weak.Make(b)
		a.removeUnusedCustomizeHook(b)
	}
	if retain {
		a.binding = b
	}
	return b
}

// removeUnusedCustomizeHook removes the hook that Attach added before the SchemaFunc had run. The
// SDK requests the schema before it reads CustomizeDiff, so a.mutex orders the write before those reads.
func (a *attachment) removeUnusedCustomizeHook(b *binding) {
	switch {
	case a.hasCustomCustomizeDiff, !a.isCustomizeHook(a.resource.CustomizeDiff), a.needsCustomizeHook(b):
	case findAttachment(a.resource) != a:
		// A later Attach has added this hook.
	default:
		a.hasCustomizeHook, a.resource.CustomizeDiff = false, nil
	}
}

func (a *attachment) needsCustomizeHook(b *binding) bool {
	switch {
	case !b.program.IsEmpty(), len(b.computedSets) > 0:
		return true
	case a.hasCustomCustomizeDiff && b.hasRepairs():
		// See callCustom.
		return true
	}
	// Only this hook can log what a hash suppresses.
	return decision.IsExpected() && slices.ContainsFunc(b.resource.Attributes(), containsDeclaredSet)
}

func (a *attachment) validate(ctx context.Context, req schema.ValidateResourceConfigFuncRequest, resp *schema.ValidateResourceConfigFuncResponse) {
	resp.Diagnostics = append(resp.Diagnostics, a.getBinding().validate(ctx, req.RawConfig)...)
}

// customizeHook runs the resource's own CustomizeDiff, and then the rules.
type customizeHook struct {
	*attachment
	custom schema.CustomizeDiffFunc
}

func (h customizeHook) customize(ctx context.Context, d *schema.ResourceDiff, meta any) error {
	h.hasCustomized.Store(true)
	if h.custom != nil {
		if err := h.callCustom(ctx, d, meta); err != nil {
			return err
		}
	}
	return h.getBinding().customize(ctx, d, meta)
}

// isCustomizeBypassed reports whether the plan of d was made without the rules. Terraform
// plans again in the process that applies, so a wrapper that calls the hook has done so by now.
func (a *attachment) isCustomizeBypassed(d *schema.ResourceData) bool {
	switch {
	case !a.hasCustomizeHook, a.hasCustomized.Load(), a.getBinding().program.IsEmpty():
		return false
	case d.GetRawPlan().IsNull():
		// A unit test is calling the function.
		return false
	}
	return !a.isCustomizeHook(a.resource.CustomizeDiff)
}
