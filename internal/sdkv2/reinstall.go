package sdkv2

import (
	"runtime"
	"slices"
	"sync"
	"weak"

	"github.com/hashicorp/terraform-plugin-sdk/v2/helper/schema"

	"github.com/tfschemakit/tfschemakit/internal/engine"
	"github.com/tfschemakit/tfschemakit/internal/model"
	"github.com/tfschemakit/tfschemakit/internal/unbound"
	"github.com/tfschemakit/tfschemakit/rule"
)

// bindingsByAddress maps the address of a bound schema to its weak *binding. It is for
// an Update that was assigned after Attach, and so is not wrapped.
var bindingsByAddress sync.Map

func registerByAddress(b *binding) {
	address, entry := getCodePointer(b.fields), weak.Make(b)
	bindingsByAddress.Store(address, entry)
	runtime.AddCleanup(b, func(address uintptr) { bindingsByAddress.CompareAndDelete(address, entry) }, address)
}

// findBinding returns nil if d does not belong to an attached resource.
func findBinding(d *schema.ResourceData) *binding {
	if call := getCRUDCall(d); call != nil {
		return call.binding
	}
	if entry, ok := bindingsByAddress.Load(unbound.Address(d)); ok {
		return entry.(weak.Pointer[binding]).Value()
	}
	return nil
}

// IsReinstallPlanned tells Update whether the plan has decided on a reinstall. SDKv2 passes
// no private state, so it evaluates the rule again on the values that the plan had.
func IsReinstallPlanned(d *schema.ResourceData, r rule.Reinstall) bool {
	if d.IsNewResource() || d.Id() == "" {
		return false
	}
	program := getReinstallProgram(d, r)
	// A reinstall plans all of Recompute as unknown, so the plan has shown none if one is known.
	isKnown := func(name string) bool {
		return isRawOmitted(program.Resource.Attribute(name), d.GetRawConfig().GetAttr(name)) && d.GetRawPlan().GetAttr(name).IsKnown()
	}
	if !d.GetRawState().IsNull() && slices.ContainsFunc(r.Recompute, isKnown) {
		return false
	}
	reinstall := program.Decisions[r.String()]
	return reinstall.Evaluate(&engine.Run{View: newApplyView(d, reinstall.PlannedLater)}, nil) != model.False
}

func getReinstallProgram(d *schema.ResourceData, r rule.Reinstall) *engine.Program {
	const caller = "customizediff.Reinstall.Needed"
	if b := findBinding(d); b != nil && b.program.Decisions[r.String()] != nil {
		return b.program
	}
	resourceType := getTypeOf(d)
	if !resourceType.IsObjectType() {
		panic(caller + ": " + errNoConfig.Error())
	}
	// No StateFunc needs to be called, because the plan has their output.
	program, errs := compileRules(reflectResource(d, resourceType, nil), []engine.Rule{r}, newDialect(false))
	errs.Panic(caller)
	return program
}
