package plantest

import (
	"errors"

	"github.com/hashicorp/go-cty/cty"
	ctymsgpack "github.com/hashicorp/go-cty/cty/msgpack"
	zcty "github.com/zclconf/go-cty/cty"
	zmsgpack "github.com/zclconf/go-cty/cty/msgpack"

	"github.com/tfschemakit/tfschemakit/plantest/internal/terraform"
)

// Action is what a plan does to the resource.
type Action string

// The actions. A step that fails before it has a plan has the empty Action.
const (
	ActionNoChange = Action(terraform.NoChange)
	ActionCreate   = Action(terraform.Create)
	ActionUpdate   = Action(terraform.Update)
	ActionReplace  = Action(terraform.Replace)
	ActionDelete   = Action(terraform.Delete)
)

// Result is what happened in a step. Paths are written as disk.0.size or
// labels["env"]. They stop at a set, because its elements have no address.
type Result struct {
	Action Action
	// Plan is the plan as Terraform would print it, with sensitive values masked.
	// For Case.Resource and Case.Provider, it also masks what the protocol cannot
	// mark: a whole sensitive block, and a sensitive field of a computed block.
	Plan string
	// Changed contains the innermost paths at which Planned differs from Prior.
	Changed []string
	// ForcesReplacement contains the paths that Plan marks "# forces replacement".
	ForcesReplacement []string
	// Decisions contains what this library's helpers and rules did in this plan and
	// its refresh, each once, sorted by path. It is empty for a deletion.
	Decisions []Decision

	// Prior is the state that was planned from, after upgrade and refresh.
	// Planned may contain unknown values. State is what is stored when the step ends, or
	// Prior if it only planned. Each is null where there is no such object.
	//
	// They are values of github.com/hashicorp/go-cty/cty, which the SDK uses, and
	// not of github.com/zclconf/go-cty/cty. That is true for framework resources too.
	Prior, Planned, State cty.Value

	// Err is why the step stopped, in whichever phase.
	Err error
	// ErrPath is the path that the provider's first error points at, if any.
	ErrPath string
	// Warnings contains the provider's warnings, each once, after any about Step.State.
	Warnings []string
}

// newValueConverter returns a function that converts values of type ty from HCL's cty to
// the fork that the SDK's users know.
func newValueConverter(ty zcty.Type) func(zcty.Value) cty.Value {
	var sdkType cty.Type
	typeJSON, errType := ty.MarshalJSON()
	errType = errors.Join(errType, sdkType.UnmarshalJSON(typeJSON))
	return func(v zcty.Value) cty.Value {
		data, errFrom := zmsgpack.Marshal(v, ty)
		converted, errTo := ctymsgpack.Unmarshal(data, sdkType)
		if err := errors.Join(errType, errFrom, errTo); err != nil {
			panic("plantest: " + err.Error())
		}
		return converted
	}
}
