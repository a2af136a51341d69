package rule

import (
	"slices"

	"github.com/tfschemakit/tfschemakit/internal/decision"
	"github.com/tfschemakit/tfschemakit/internal/engine"
	"github.com/tfschemakit/tfschemakit/internal/model"
)

// ComputedIf plans paths as known after apply while c is true or unknown. An
// attribute that the configuration sets keeps its value.
//
// If an unknown value at a path replaces the resource, because of the schema or of a
// later rule, that happens only once c is known to be true.
//
// The paths must be Computed attributes, and on SDKv2 top-level ones. A
// condition that stays true after the apply causes a perpetual diff.
func ComputedIf(c Condition, paths ...string) Rule {
	source := decision.NewSource("ComputedIf", engine.Condition(c))
	return ruleFunc(func(compiler engine.Compiler) {
		if len(paths) == 0 {
			compiler.Errors.Addf("ComputedIf has no path")
		}
		targets := resolveRecomputed(compiler, paths)
		// Update runs for a move, and may change the targets. But a move must replace nothing.
		compiler.CountsMoves = !slices.ContainsFunc(targets, func(target model.Target) bool { return target.Node().ForceNew })
		predicate := c.compile(compiler)
		for _, target := range targets {
			compiler.OnUpdate(func(r *engine.Run) {
				r.SetOmitted(source, target, func(change *model.Change) model.Value {
					switch predicate(r, change) {
					case model.True:
						return model.UnknownValue
					case model.Unknown:
						// A known value cannot become unknown during apply, so it must be unknown now.
						return getUndecidedValue(compiler, r, target, change)
					}
					return model.Value{}
				})
			})
		}
	})
}

func resolveRecomputed(c engine.Compiler, paths []string) (targets []model.Target) {
	for _, path := range paths {
		if target, ok := c.ResolveSettable(path, engine.Anything); ok {
			targets = append(targets, target)
		}
	}
	c.Recomputes = append(c.Recomputes, targets...)
	return targets
}

// unknownThatNeverReplaces is an unknown value that replacing rules skip.
var unknownThatNeverReplaces = markNeverReplaces(model.UnknownValue)

func markNeverReplaces(value model.Value) model.Value {
	value.Metadata = &model.Metadata{NeverReplaces: true}
	return value
}

// getUndecidedValue returns the value to plan for target while an unknown value decides it.
func getUndecidedValue(c engine.Compiler, r *engine.Run, target model.Target, change *model.Change) model.Value {
	if r.Creating || c.ReplaceIfUnknown {
		return model.UnknownValue
	}
	if !c.MayReplace(target) && !r.HostReplacesOnUnknown(change) {
		return model.UnknownValue
	}
	// An unknown value would replace the resource although nothing may change, so the prior value stays.
	return model.Value{}
}

// SetIf plans value for the attribute at path while c is true, unless the configuration
// sets it. Create and Update receive that value like a configured one, so
// SetIf(Always, "status", "running") makes Update restart a stopped machine.
//
// While c is unknown, so is the attribute. It must be Computed, and on SDKv2 top-level.
func SetIf[T ~string | ~bool | ~int | ~int64 | ~float64](c Condition, path string, value T) Rule {
	literal := engine.NewLiterals(value)
	source := decision.NewSource("SetIf", engine.Condition(c))
	return ruleFunc(func(compiler engine.Compiler) {
		predicate := c.compile(compiler)
		target, ok := compiler.ResolveSettable(path, literal.Constraint)
		if ok && compiler.Dialect.IsSDKv2 && literal.Values[0].Primitive == "" {
			compiler.Errors.Addf("SetIf on %q: the SDK cannot plan an empty string", path)
		}
		planValue(compiler, source, target, func(r *engine.Run, change *model.Change) model.Value {
			switch predicate(r, change) {
			case model.True:
				return literal.Values[0]
			case model.Unknown:
				return getUndecidedValue(compiler, r, target, change)
			}
			return model.Value{}
		})
	})
}

// planValue adds the step that plans the result of getValue for target, as [engine.Run.SetOmitted] does.
func planValue(c engine.Compiler, source decision.Source, target model.Target, getValue func(*engine.Run, *model.Change) model.Value) {
	c.Needs.PlansKnownValue = true
	c.OnPlan(func(r *engine.Run) {
		r.SetOmitted(source, target, func(change *model.Change) model.Value { return getValue(r, change) })
	})
}

// SetFrom plans a value derived from other attributes, such as a slug or a digest, for
// the attribute at path, unless the configuration sets it. derive receives the planned
// value at each of inputs, and returns isSet as false to plan null.
//
// While any input is unknown, so is the attribute, and derive is not called. An input
// can share a * with path, and then selects the same element.
//
// The attribute must be Computed, and on SDKv2 top-level. SDKv2 cannot plan null or ""
// over another value, and shows the attribute as known after apply instead.
func SetFrom[In Value, Out ~string | ~bool | ~int | ~int64 | ~float64](path string, derive func(inputs []In) (value Out, isSet bool), inputs ...string) Rule {
	source := decision.NewSource("SetFrom", inputs)
	return ruleFunc(func(c engine.Compiler) {
		if derive == nil || len(inputs) == 0 {
			c.Errors.Addf("SetFrom on %q needs a function and at least one input", path)
		}
		target, ok := c.ResolveSettable(path, engine.NewLiterals(*new(Out)).Constraint)
		inputTargets := make([]model.Target, len(inputs))
		for i, input := range inputs {
			inputTargets[i] = c.ResolveValue(input, getConstraint[In]())
			if ok && inputTargets[i].Chain != nil {
				validateInput(c, target, inputTargets[i])
			}
		}
		if ok && c.Dialect.IsSDKv2 {
			c.AddSplitValue("SetFrom", engine.SplitValue{Primary: target, Secondary: target, Split: clearUnknown})
		}
		planValue(c, source, target, func(r *engine.Run, change *model.Change) model.Value {
			values, areKnown := readInputs[In](r, inputTargets, change)
			if !areKnown {
				return getUndecidedValue(c, r, target, change)
			}
			value, isSet := derive(values)
			if !isSet {
				return engine.PlannedNull
			}
			return engine.NewLiterals(value).Values[0]
		})
	})
}

// clearUnknown stores null for a value that is still unknown during apply, which is how SDKv2 plans null.
func clearUnknown(r engine.Response) engine.Parts {
	if r.Prior.Secondary.IsUnknown() {
		return engine.Parts{}
	}
	return r.Remote
}

func validateInput(c engine.Compiler, target, input model.Target) {
	c.RejectSensitiveCopy("SetFrom", input, target)
	if input.Node().Contains(model.IsWriteOnly) {
		c.Errors.Addf("SetFrom cannot store a value derived from the write-only %q; use TrackWriteOnly", input.Path)
	}
	if slices.Equal(input.Path, target.Path) {
		c.Errors.Addf("SetFrom on %q cannot have that attribute as an input", target.Path)
	}
	shared := 0
	for shared < min(len(target.Path), len(input.Path)) && target.Path[shared] == input.Path[shared] {
		shared++
	}
	if input.Path[shared:].HasEvery() {
		c.Errors.Addf("SetFrom on %q: the input %q must name one value, or share its * with that path", target.Path, input.Path)
	}
}

// readInputs returns false if an input is unknown or cannot be decoded.
func readInputs[T Value](r *engine.Run, inputs []model.Target, within *model.Change) ([]T, bool) {
	values := make([]T, len(inputs))
	for i, input := range inputs {
		for change := range r.Walk(input, model.FromPlan, within) {
			planned := change.GetPlannedValue()
			if planned.ContainsUnknown() {
				return nil, false
			}
			var ok bool
			values[i], ok = decode[T](r, change, planned)
			if !ok {
				return nil, false
			}
		}
	}
	return values, true
}

// ProviderDefault plans a value from the provider's configuration, such as its
// project or region, for the attribute at path if the configuration omits it. When the
// provider's value changes, so does the attribute. That replaces the resource if
// the schema or a rule says so, and is otherwise an update.
//
// getValue returns isKnown as false if the provider's configuration has an unknown
// value, and "" if there is no default. meta is nil until the provider is configured.
// With no default the server chooses the value, unless you add [RequiredIf] with [Func].
//
// The attribute must be an Optional and Computed string, and on SDKv2 top-level.
func ProviderDefault(path string, getValue func(meta any) (value string, isKnown bool)) Rule {
	source := decision.NewSource("ProviderDefault")
	return ruleFunc(func(c engine.Compiler) {
		if getValue == nil {
			c.Errors.Addf("ProviderDefault has a nil function")
		}
		target, _ := c.ResolveSettable(path, engine.String.And("that is Optional and Computed", func(n *model.Node) bool {
			return n.Optional && n.Computed
		}))
		planValue(c, source, target, func(r *engine.Run, change *model.Change) model.Value {
			switch value, isKnown := getValue(r.Meta); {
			case !isKnown:
				return getUndecidedValue(c, r, target, change)
			case value != "":
				return model.NewPrimitive(value)
			}
			return model.Value{}
		})
	})
}
