package plantest

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"github.com/tfschemakit/tfschemakit/plantest/internal/audit"
	"github.com/tfschemakit/tfschemakit/plantest/internal/compare"
)

// AuditCheck names a kind of finding of an [Auditor] or a [Comparer].
type AuditCheck string

// The checks whose harm is [Destroys].
const (
	// RespellingReplaces means that the provider suppresses a change, such as one of
	// case or order, and still replaces the resource for it.
	RespellingReplaces = AuditCheck(audit.RespellingReplaces)
	// ReplacesForAnother means that an edit to one attribute replaces the
	// resource because of another attribute, whose config did not change.
	ReplacesForAnother = AuditCheck(audit.ReplacesForAnother)
	// AlwaysReplaces means that the plan after an apply is a replacement.
	AlwaysReplaces = AuditCheck(audit.AlwaysReplaces)
	// MissesVersion means that some schema version has no upgrader, usually 0.
	// MigrateState does not count: the SDK calls it only for state from before Terraform 0.12.
	MissesVersion = AuditCheck(audit.MissesVersion)
	// RepeatsVersion means that one schema version has two upgraders.
	RepeatsVersion = AuditCheck(audit.RepeatsVersion)
	// VersionNotRaised means that an upgrader's version is not below SchemaVersion.
	VersionNotRaised = AuditCheck(audit.VersionNotRaised)
	// UpgradeDropsID means that an upgrader returns a state with no id. One that
	// sets an id for any generated state passes.
	UpgradeDropsID = AuditCheck(audit.UpgradeDropsID)
	// UpgradesToNil means that an upgrader returns no state and no error.
	UpgradesToNil = AuditCheck(audit.UpgradesToNil)
)

// The checks whose harm is [Hides].
const (
	// DropsOnCreate means that a suppressor prevents a configured value from
	// reaching Create, or from reaching Update in a block that is being added.
	// That includes one that treats "" and the API's default as equal in both directions.
	DropsOnCreate = AuditCheck(audit.DropsOnCreate)
	// HidesDeletion means that a suppressor preserves a deleted argument, block or
	// element. It is not reported if that happens for only one value, the default,
	// or if the suppressor calls GetRawConfig and "" still clears the value.
	HidesDeletion = AuditCheck(audit.HidesDeletion)
	// HidesUnknown means that a suppressor plans an unknown value as no change.
	HidesUnknown = AuditCheck(audit.HidesUnknown)
	// HidesEveryChange means that a suppressor suppresses every change from one known
	// value to another.
	HidesEveryChange = AuditCheck(audit.HidesEveryChange)
	// PhantomElement means that a suppressor in or on a set leaves an element
	// that is not in the config.
	PhantomElement = AuditCheck(audit.PhantomElement)
	// HashIgnoresField means that a set hash leaves out a field, so a change to
	// that field is not planned.
	HashIgnoresField = AuditCheck(audit.HashIgnoresField)
	// HashJoinsFields means that a set hash joins values with no separator, so
	// that 1 and 123 equal 11 and 23.
	HashJoinsFields = AuditCheck(audit.HashJoinsFields)
	// ForceNewIgnored means that CustomizeDiff calls ForceNew, and the plan is
	// still an update in place.
	ForceNewIgnored = AuditCheck(audit.ForceNewIgnored)
)

// The checks whose harm is [Stops].
const (
	// Panics means that a hook, validator, suppressor, set hash or upgrader panics.
	// An upgrader's panic is reported only if a state with more values passes.
	Panics = AuditCheck(audit.Panics)
	// HookFails means that a hook uses the SDK or the framework wrongly, so a valid
	// config, state or destroy gets an error such as "Value Conversion Error".
	HookFails = AuditCheck(audit.HookFails)
	// RefusesUnknown means that a valid config fails once one value is unknown.
	// Errors of the SDK or the framework itself are not reported.
	RefusesUnknown = AuditCheck(audit.RefusesUnknown)
	// InvalidPlan means that Terraform rejects the plan, at plan or at apply. It is
	// not reported if an update with an unknown value turns out to need a replacement.
	InvalidPlan = AuditCheck(audit.InvalidPlan)
	// AlwaysUpdates means that the plan after an apply is an update.
	AlwaysUpdates = AuditCheck(audit.AlwaysUpdates)
	// RespellingUpdates means that the provider suppresses a change, such as one of
	// case or order, and still plans an update for it.
	RespellingUpdates = AuditCheck(audit.RespellingUpdates)
	// ComputedMoves means that a new element is planned with a computed value of
	// another element.
	ComputedMoves = AuditCheck(audit.ComputedMoves)
	// ComputedIsNull means that a computed value in a new element is planned as
	// null, where it should be unknown.
	ComputedIsNull = AuditCheck(audit.ComputedIsNull)
	// HashUnstable means that a set hash gives one element different codes.
	HashUnstable = AuditCheck(audit.HashUnstable)
	// MisplacedHelper means that a helper of this library does nothing where it
	// is, because the resource was not passed to customizediff.Attach.
	MisplacedHelper = AuditCheck(audit.MisplacedHelper)
)

// The kinds of finding of a [Comparer], worst first. Each says what the new version
// does with the old version's state and config.
const (
	// StateRejected means that it cannot upgrade or decode the state.
	StateRejected = AuditCheck(compare.StateRejected)
	// ValueLost means that it drops a stored value of an attribute that it still has.
	ValueLost = AuditCheck(compare.ValueLost)
	// NewReplacement means that it replaces where the old version does not.
	NewReplacement = AuditCheck(compare.NewReplacement)
	// SuppressedChange means that it plans no change where the old version plans one.
	SuppressedChange = AuditCheck(compare.SuppressedChange)
	// LostReplacement means that it updates where the old version replaces.
	LostReplacement = AuditCheck(compare.LostReplacement)
	// ConfigRejected means that it rejects a config that the old version accepts.
	ConfigRejected = AuditCheck(compare.ConfigRejected)
	// SchemaChange means that it removes a resource or an attribute, changes a type,
	// requires an argument, or no longer marks a value as sensitive.
	SchemaChange = AuditCheck(compare.SchemaChange)
	// NewUpdate means that it updates where the old version plans no change.
	NewUpdate = AuditCheck(compare.NewUpdate)
)

var comparisonKinds = []AuditCheck{StateRejected, ValueLost, NewReplacement, SuppressedChange, LostReplacement, ConfigRejected, SchemaChange, NewUpdate}

func (c AuditCheck) isComparison() bool { return slices.Contains(comparisonKinds, c) }

// Harm ranks a finding. A lower value is worse.
type Harm int

const (
	// Destroys means that a resource is replaced needlessly, or its state is lost.
	Destroys Harm = iota
	// Hides means that a change which the user made is not carried out.
	Hides
	// Stops means that a valid config fails, or that its plan is not empty when it should be.
	Stops
)

// String returns "destroys", "hides" or "stops".
func (h Harm) String() string {
	return map[Harm]string{Destroys: "destroys", Hides: "hides", Stops: "stops"}[h]
}

func (c AuditCheck) getHarm() Harm {
	switch c {
	case RespellingReplaces, ReplacesForAnother, AlwaysReplaces, UpgradesToNil, UpgradeDropsID, MissesVersion, RepeatsVersion, VersionNotRaised,
		StateRejected, ValueLost, NewReplacement:
		return Destroys
	case DropsOnCreate, HidesDeletion, HidesUnknown, HidesEveryChange, PhantomElement, HashIgnoresField, HashJoinsFields, ForceNewIgnored,
		SuppressedChange, LostReplacement:
		return Hides
	}
	return Stops
}

// Finding is a fault that an audit found, or a difference that a comparison found.
// There is at most one for each resource, path and check.
type Finding struct {
	Resource string `json:"resource"`
	// Path is the affected attribute: rule.*.port, or boot.0.image in a list of at
	// most one block. It is empty for a finding about the whole resource.
	Path  string     `json:"path"`
	Check AuditCheck `json:"kind"`
	Harm  Harm       `json:"-"`
	// Cause is the same for findings that one fix is likely to end. In an audit in
	// process, it is usually a function with its file and line.
	Cause string `json:"cause"`
	// Detail says what goes wrong. Fix says how to correct it, and may be empty.
	Detail string `json:"detail"`
	Fix    string `json:"fix,omitempty"`

	// The remaining fields reproduce the finding. See [Finding.Step]. Their values
	// are generated. State is empty if the resource is being created.
	State        string `json:"state"`
	StateVersion int    `json:"state_version"`
	Config       string `json:"config"`
	Destroy      bool   `json:"destroy,omitempty"`
	// NeedsApply is true if the fault may show only when the plan is applied.
	NeedsApply bool `json:"needs_apply,omitempty"`
	// OldPlan and NewPlan are each version's plan or error in a comparison. One is
	// empty if that plan could not be made.
	OldPlan string `json:"old_plan,omitempty"`
	NewPlan string `json:"new_plan,omitempty"`
}

// Step returns the step of a [Case] that reproduces the finding. It is not enough
// for a panic on refresh, which needs a Read that returns another value, nor for
// [HashUnstable], which fails only in some runs, nor for [MisplacedHelper].
func (f Finding) Step() Step {
	return Step{State: f.State, StateVersion: f.StateVersion, Config: f.Config, Destroy: f.Destroy, PlanOnly: !f.NeedsApply}
}

func (f Finding) formatHeadline() string {
	return fmt.Sprintf("%s: %s", strings.TrimSpace(f.Resource+" "+f.Path), f.Check)
}

// String prints the finding over several lines.
func (f Finding) String() string {
	var b strings.Builder
	fmt.Fprintf(&b, "%s\n  %s", f.formatHeadline(), f.Detail)
	writeField := func(label, value string) {
		if value != "" {
			fmt.Fprintf(&b, "\n  %-7s %s", label+":", strings.ReplaceAll(strings.TrimSpace(value), "\n", "\n          "))
		}
	}
	if f.Check == SchemaChange && f.Path == "" { // a removed resource has nothing to plan
		return b.String()
	}
	state := cmp.Or(f.State, "none")
	if f.StateVersion != 0 {
		state += fmt.Sprintf(" (version %d)", f.StateVersion)
	}
	writeField("State", state)
	writeField("Config", cmp.Or(f.Config, "no arguments"))
	writeField("Old", f.OldPlan)
	writeField("New", f.NewPlan)
	writeField("Fix", f.Fix)
	return b.String()
}
