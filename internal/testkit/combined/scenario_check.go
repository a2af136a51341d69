package combined

import (
	"fmt"
	"maps"
	"slices"
	"strings"

	"github.com/tfschemakit/tfschemakit/plantest"
)

// The kinds of failure that only a [Scenario] has.
const (
	MisplacedValue   Kind = "misplaced value"
	LeakedValue      Kind = "leaked value"
	LostValue        Kind = "lost value"
	IgnoredValueSent Kind = "ignored value sent"
	WrongWarning     Kind = "wrong warning"
)

// failure is a violated guarantee. The zero value is none.
type failure struct {
	kind   Kind
	detail string
}

func newFailure(kind Kind, format string, args ...any) failure {
	return failure{kind, fmt.Sprintf(format, args...)}
}

// stepRecord is a step that has run. Its objects have the shape of [ScenarioStep.Config].
type stepRecord struct {
	ScenarioStep
	result plantest.Result
	// remoteBefore is the remote object after drift, or nil before the first step.
	remoteBefore, remoteAfter Object
	prior, state              Object
	requests                  []Object
	// inconsistency is set by checkPlan if the apply has failed for an accepted cause.
	inconsistency inconsistency
}

func (r *stepRecord) getErrorText() string {
	if r.result.Err == nil {
		return ""
	}
	return r.result.Err.Error()
}

func (r *stepRecord) isRejected() bool { return strings.Contains(r.getErrorText(), forbidReason) }

// checkStep returns the first failure in r.
func (o scenarioOracle) checkStep(r *stepRecord) failure {
	for _, check := range []func(*stepRecord) failure{o.checkLeaks, o.checkOwners, o.checkPlan, o.checkRemoteObject} {
		if f := check(r); f.kind != "" {
			return f
		}
	}
	return failure{}
}

// checkLeaks searches for sensitive values in all that a user sees, and for plaintext in state.
func (o scenarioOracle) checkLeaks(r *stepRecord) (f failure) {
	output := fmt.Sprintln(r.result.Plan, r.getErrorText(), r.result.ErrPath, r.result.Warnings, r.result.Decisions)
	for line := range strings.Lines(output) {
		if strings.Contains(strings.ToLower(line), sensitiveMarker) {
			return newFailure(LeakedValue, "the plan, a diagnostic or the log contains %q", line)
		}
	}
	o.mapObjects(r.state, func(attributes []*Attribute, object Object) {
		for _, a := range attributes {
			isNeverStored := a.isWriteOnly() || a.Helper == DigestStateFuncHelper
			if isNeverStored && strings.Contains(fmt.Sprint(object[a.Name], object[a.digestName()]), sensitiveMarker) {
				f = newFailure(LeakedValue, "state contains the plaintext of %s", a.Name)
			}
		}
	})
	return f
}

// checkOwners verifies that no block in a request or in state has a value of another block.
func (o scenarioOracle) checkOwners(r *stepRecord) failure {
	for _, resource := range append([]Object{r.prior, r.state}, r.requests...) {
		for _, element := range getElements(resource) {
			for _, name := range slices.Sorted(maps.Keys(element)) {
				// Without a key, Terraform and the SDK assign a computed value by index.
				if name == uidName && o.Key == "" {
					continue
				}
				_, owner, isOwned := strings.Cut(asString(element[name]), " of ")
				if isOwned && owner != getElementID(element) {
					return newFailure(MisplacedValue, "block %s has %s = %q", getElementID(element), name, element[name])
				}
			}
		}
	}
	return failure{}
}

// checkPlan verifies the action and the diagnostics.
func (o scenarioOracle) checkPlan(r *stepRecord) failure {
	if strings.Contains(r.getErrorText(), "panic") {
		return newFailure(Panic, "the provider panicked")
	}
	if r.remoteBefore == nil {
		return checkError(r)
	}
	// The known values limit what the plan may do. The final values decide what the apply must do.
	atPlan := o.expectStep(versions{r.remoteBefore, r.prior, r.Config})
	atApply := o.expectStep(versions{r.remoteBefore, r.prior, asObject(known(r.Config))})
	action, isWritten := r.result.Action, len(r.requests) > 0
	hasWarning := strings.Contains(fmt.Sprint(r.result.Warnings), forbidReason)
	if strings.Contains(r.getErrorText(), "inconsistent final plan") && !isWritten {
		r.inconsistency = o.findInconsistency(r, atApply)
	}
	switch {
	case r.isRejected() && !isWritten && max(atPlan.rejection, atApply.rejection) >= uncertain:
		return failure{}
	case r.isRejected(), action == "":
		return newFailure(NeedlessRefusal, "no forbidden change is configured")
	case action == plantest.ActionReplace && atPlan.replacement < uncertain:
		return newFailure(NeedlessReplacement, "no known value requires a replacement")
	case action == plantest.ActionUpdate && atPlan.change == equal:
		return newFailure(NeedlessUpdate, "the remote object equals the configuration")
	case action == plantest.ActionNoChange && atApply.change == different:
		return newFailure(HiddenChange, "the plan is empty")
	case r.inconsistency != noInconsistency:
		return failure{}
	case r.result.Err != nil:
		return checkError(r)
	case atApply.rejection == different:
		return newFailure(MissedRefusal, "a forbidden change is applied")
	case action != plantest.ActionReplace && atApply.replacement == different:
		return newFailure(MissedReplacement, "a changed value requires a replacement")
	case hasWarning && max(atPlan.warning, atApply.warning) < uncertain:
		return newFailure(WrongWarning, "a warning is reported for no change")
	case !hasWarning && atApply.warning == different && action == plantest.ActionUpdate:
		return newFailure(WrongWarning, "no warning is reported for the change")
	}
	return failure{}
}

func checkError(r *stepRecord) failure {
	switch {
	case r.result.Err == nil:
		return failure{}
	case strings.HasPrefix(r.getErrorText(), "perpetual diff"):
		return newFailure(PerpetualDiff, "the plan after the apply is not empty")
	}
	return newFailure(StoppedApply, "no guarantee allows this error")
}

// checkRemoteObject verifies that the API has what the configuration means, after a step that succeeded.
func (o scenarioOracle) checkRemoteObject(r *stepRecord) (f failure) {
	if r.result.Err != nil {
		return failure{}
	}
	config := o.resolveAliases(asObject(known(r.Config)), o.defaultLabels)
	expected := o.normalize(config)
	switch {
	case !slices.Equal(getElementIDs(expected), getElementIDs(r.remoteAfter)):
		return newFailure(HiddenChange, "the API has the blocks %v, expected %v", getElementIDs(r.remoteAfter), getElementIDs(expected))
	case o.hasLabels() && !maps.Equal(asObject(expected[labelsName]), asObject(r.remoteAfter[labelsName])):
		return newFailure(HiddenChange, "the API has the labels %v, expected %v", r.remoteAfter[labelsName], expected[labelsName])
	case o.SlugInput != nil && r.remoteAfter[slugName] != o.getExpectedSlug(config):
		return newFailure(HiddenChange, "the API has the slug %v, expected %v", r.remoteAfter[slugName], o.getExpectedSlug(config))
	}
	o.mapObjects(expected, func(attributes []*Attribute, object Object) {
		for _, a := range attributes {
			if f.kind == "" {
				f = o.checkRemoteValue(r, a, object)
			}
		}
	})
	return f
}

// checkRemoteValue verifies the attribute a in the remote object that has the id of expected.
func (o scenarioOracle) checkRemoteValue(r *stepRecord, a *Attribute, expected Object) failure {
	get := func(resource Object) string { return asString(findSameObject(resource, expected)[a.Name]) }
	configured, actual, prior := asString(expected[a.Name]), get(r.remoteAfter), get(r.prior)
	isNew := r.result.Action == plantest.ActionReplace || findSameObject(r.remoteBefore, expected) == nil
	isTopLevel := expected[nameName] == nil
	kind, allowed := HiddenChange, []string{configured}
	switch {
	case a.Helper == IgnoreUnrecordedHelper && get(r.state) != configured:
		return newFailure(LostValue, "state has %s = %q in %s, expected %q", a.Name, get(r.state), getElementID(expected), configured)
	case isNew:
	case len(r.requests) == 0 && a.Helper == WriteOnlyHelper, len(r.requests) == 0 && a.isIgnored(expected[modeName]):
		return failure{}
	case len(r.requests) == 0 && !a.isReturned() && configured == "" && prior == "":
		// After an import, nothing shows that the API has a value.
		return failure{}
	case len(r.requests) == 0 && a.Helper == IgnoreUnrecordedHelper && (prior == "" || prior == configured):
		// The value can be recorded without a call of Update.
		return failure{}
	case a.isIgnored(expected[modeName]) && isTopLevel && o.canPlanPrior(a, prior, configured):
		kind, allowed = IgnoredValueSent, []string{prior}
	case a.isIgnored(expected[modeName]):
		allowed = append(allowed, prior)
	case a.Helper == OmittedKeepsHelper && configured == "" && (isTopLevel || o.Key != ""):
		kind, allowed = LostValue, []string{get(r.remoteBefore)}
	case a.Helper == OmittedKeepsHelper && configured == "":
		allowed = append(allowed, get(r.remoteBefore))
	}
	if slices.Contains(allowed, actual) {
		return failure{}
	}
	return newFailure(kind, "the API has %s = %q in %s, expected one of %q", a.Name, actual, getElementID(expected), allowed)
}

// canPlanPrior reports whether Terraform accepts prior as the plan for an ignored top-level attribute.
func (o scenarioOracle) canPlanPrior(a *Attribute, prior, configured string) bool {
	if !o.target.IsFramework {
		return true
	}
	// The framework must plan a map as a whole, and null only for null.
	return !a.IsMapKey && prior != "" && configured != ""
}
