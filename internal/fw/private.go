package fw

import (
	"context"
	"encoding/json"
	"reflect"
	"slices"

	"github.com/hashicorp/terraform-plugin-framework/diag"

	"github.com/tfschemakit/tfschemakit/internal/engine"
	"github.com/tfschemakit/tfschemakit/internal/model"
)

// The keys in private state. Users' state files contain them, so their formats must stay readable.
const (
	planKey       = "tfschemakit.plan"       // a planRecord, from the plan to Update
	replacedKey   = "tfschemakit.replaced"   // true, from a guard to ModifyPlan
	firstReadKey  = "tfschemakit.imported"   // true, from ImportState to Read
	importKey     = "tfschemakit.import"     // an importRecord, from an import to the first update
	configuredKey = "tfschemakit.configured" // a configuredPaths
)

// privateState is the framework's private state, whose type is internal. It is a nil pointer in a unit test.
type privateState interface {
	GetKey(ctx context.Context, key string) ([]byte, diag.Diagnostics)
	SetKey(ctx context.Context, key string, value []byte) diag.Diagnostics
}

// getKey decodes the value of key into target, and reports whether the key exists.
func getKey(ctx context.Context, private privateState, key string, target any, diags *diag.Diagnostics) bool {
	data, getDiags := private.GetKey(ctx, key)
	diags.Append(getDiags...)
	if data == nil {
		return false
	}
	if err := json.Unmarshal(data, target); err != nil {
		diags.AddError("Cannot read the private state entry "+key, err.Error())
	}
	return true
}

// takeKey is getKey, and also removes the key.
func takeKey(ctx context.Context, private privateState, key string, target any, diags *diag.Diagnostics) bool {
	exists := getKey(ctx, private, key, target, diags)
	if exists {
		diags.Append(private.SetKey(ctx, key, nil)...)
	}
	return exists
}

func setKey(ctx context.Context, private privateState, key string, value any, diags *diag.Diagnostics) {
	if !reflect.ValueOf(private).IsNil() {
		data, _ := json.Marshal(value) // no record has a type that can fail
		diags.Append(private.SetKey(ctx, key, data)...)
	}
}

// planRecord is what a plan passes to Update. Terraform plans again during
// apply, so Update gets the record of a plan whose config is fully known.
type planRecord struct {
	// Decided names the program's decisions that are true.
	Decided []string `json:"decided,omitempty"`
	// WithPriorValue names the top-level attributes in which a computed value could not be planned as unknown.
	WithPriorValue []string `json:"kept_whole,omitempty"`
	// IsStateOnly is true if the resource's Update must not be called.
	IsStateOnly bool `json:"state_only,omitempty"`
	// IsBypassed is true from the sentinel guard until ModifyPlan runs.
	IsBypassed bool `json:"bypassed,omitempty"`
}

func (r *planRecord) addWithPriorValue(name string) {
	if !slices.Contains(r.WithPriorValue, name) {
		r.WithPriorValue = append(r.WithPriorValue, name)
	}
}

// getOperation returns how the top-level attribute name was applied.
func (r *planRecord) getOperation(name string) model.Operation {
	if slices.Contains(r.WithPriorValue, name) {
		return model.ApplyWithPriorValue
	}
	return model.Apply
}

type decisionsKey struct{}

// addDecisions returns the context for Create or Update.
func (r *planRecord) addDecisions(ctx context.Context, program *engine.Program) context.Context {
	if len(program.Decisions) == 0 {
		return ctx
	}
	decisions := make(map[string]bool, len(program.Decisions))
	for name := range program.Decisions {
		decisions[name] = slices.Contains(r.Decided, name)
	}
	return context.WithValue(ctx, decisionsKey{}, decisions)
}

// GetDecision returns, in Create or Update, a decision of the plan. ok is false if no attached rule has that name.
func GetDecision(ctx context.Context, name string) (result, ok bool) {
	decisions, _ := ctx.Value(decisionsKey{}).(map[string]bool)
	result, ok = decisions[name]
	return result, ok
}
