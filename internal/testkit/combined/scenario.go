package combined

import (
	"fmt"
	"slices"
	"strings"
)

// Scenario is a resource of a fixed shape with random declarations, and the steps to apply to it.
type Scenario struct {
	Schema ScenarioSchema
	Steps  []ScenarioStep
}

// ScenarioStep is one plan and apply.
type ScenarioStep struct {
	// Config is flat: an attribute with IsMapKey is beside the others. Every primitive is a string.
	Config Object
	// Drift, if set, is a configuration that is applied to the remote object outside Terraform.
	Drift Object
	// DefaultLabels is the provider's configuration.
	DefaultLabels map[string]string
	IsImport      bool
}

// ScenarioSchema describes the declarations of a resource, and so the behaviour of its API.
type ScenarioSchema struct {
	Attributes []*Attribute

	// BlockAttributes are the fields of the collection usersName. It is absent if there are none.
	BlockAttributes []*Attribute
	Order           Order
	// Key is "", "name" or "name,port".
	Key string
	// HasServerElement means that the API adds an element, which IgnoreExtra selects.
	HasServerElement bool

	HasKeyAlias, HasDefaultLabels   bool
	FoldsLabels, HasSensitiveLabels bool
	// SlugInput, if set, is the top-level attribute from which SetFrom derives slugName.
	SlugInput *Attribute
	NullRule  NullRule
}

// The fixed names in a [ScenarioSchema].
const (
	usersName     = "users"
	nameName      = "name"
	portName      = "port"
	uidName       = "uid"
	modeName      = "mode"
	settingsName  = "settings"
	labelsName    = "labels"
	allLabelsName = "all_labels"
	aliasName     = "alias"
	slugName      = "slug"
	aliasKey      = "aliased"
)

const (
	// sensitiveMarker is in every sensitive value, and in the keys of a sensitive map of labels.
	sensitiveMarker = "secret"
	// serverDefault is the argument of OmittedIs.
	serverDefault = "standard"
)

// Order says whether the order of the blocks has a meaning.
type Order string

// The orders.
const (
	OrderedList      Order = "list"
	UnorderedList    Order = "list with IgnoreOrder"
	UnorderedWhileOn Order = "list with When(mode == on, IgnoreOrder)"
	UnorderedSet     Order = "set"
)

// NullRule says which values the API returns in place of null.
type NullRule string

// The rules. SDKv2 always behaves as NullEqualsZero declares.
const (
	NullIsDistinct  NullRule = ""
	NullEqualsEmpty NullRule = "NullEqualsEmpty"
	NullEqualsZero  NullRule = "NullEqualsZero"
)

// Helper is the declaration of semantic equality on an [Attribute].
type Helper string

// The helpers.
const (
	NoHelper               Helper = "string"
	IntegerHelper          Helper = "integer"
	FoldCaseHelper         Helper = "FoldCase"
	JSONHelper             Helper = "JSON"
	Float32Helper          Helper = "Float32"
	OmittedIsHelper        Helper = "OmittedIs"
	OmittedKeepsHelper     Helper = "OmittedKeeps"
	IgnoreHelper           Helper = "IgnoreAfterCreate"
	IgnoreUnrecordedHelper Helper = "IgnoreUnrecorded"
	UpperStateFuncHelper   Helper = "StateFunc(ToUpper)"
	DigestStateFuncHelper  Helper = "StateFunc(digest)"
	WriteOnlyHelper        Helper = "WriteOnly"
	TrackWriteOnlyHelper   Helper = "TrackWriteOnly"
)

// Guard is the condition of a [Helper]. It reads the sibling modeName, which is null, "on" or "off".
type Guard string

// The guards. The last three are only for IgnoreHelper.
const (
	NoGuard        Guard = ""
	WhenOn         Guard = "When(mode == on)"
	WhenConfigured Guard = "When(IsConfigured(mode))"
	WhileOn        Guard = "IgnoreWhile(mode, on)"
	UnlessOff      Guard = "IgnoreUnless(mode, off)"
	WhileSet       Guard = "IgnoreWhileSet(mode)"
)

func (g Guard) isTrue(mode any) bool {
	switch g {
	case WhenOn, WhileOn:
		return mode == "on"
	case WhenConfigured, WhileSet:
		return !isEmpty(mode)
	case UnlessOff:
		return mode != "off"
	}
	return true
}

// ChangeRule is what a change to an [Attribute] causes.
type ChangeRule string

// The rules.
const (
	NoRule          ChangeRule = ""
	StaticReplace   ChangeRule = "ForceNew or RequiresReplace"
	ReplaceAlways   ChangeRule = "ReplaceIf(Always)"
	ReplaceOnChange ChangeRule = "ReplaceOn(AnyChange)"
	ReplaceOnType   ChangeRule = "ReplaceOn(AnyChange.At(type))"
	ForbidChange    ChangeRule = "Forbid(AnyChange)"
	WarnOnChange    ChangeRule = "Warn(Forbid(AnyChange))"
)

// includesUnmatched reports whether the rule applies to an element that is added or removed.
func (r ChangeRule) includesUnmatched() bool { return r == StaticReplace || r == ReplaceAlways }

// Attribute is a primitive argument, at the top level or in the blocks.
type Attribute struct {
	Name   string
	Helper Helper
	Guard  Guard
	Rule   ChangeRule

	IsRequired, IsSensitive bool
	// IsMapKey means that the attribute is a key of the map settingsName, declared with AtKey.
	IsMapKey bool
	// IsRenamed means that the configuration can also use oldName.
	IsRenamed bool
}

func (a *Attribute) oldName() string    { return "old_" + a.Name }
func (a *Attribute) digestName() string { return a.Name + "_digest" }

func (a *Attribute) isWriteOnly() bool {
	return a.Helper == WriteOnlyHelper || a.Helper == TrackWriteOnlyHelper
}

// isReturned reports whether the API's response has the value.
func (a *Attribute) isReturned() bool {
	if a.Helper == IgnoreHelper {
		return a.Guard != NoGuard
	}
	return !a.isWriteOnly() && a.Helper != IgnoreUnrecordedHelper && a.Helper != DigestStateFuncHelper
}

// isOwned reports whether each value names its element, so that a misplaced one can be recognized.
func (a *Attribute) isOwned() bool {
	return !a.isReturned() || a.Helper == IgnoreHelper || a.Helper == OmittedKeepsHelper
}

func (a *Attribute) String() string {
	parts := []string{string(a.Helper), string(a.Guard), string(a.Rule)}
	parts = append(parts, listEnabled(map[string]bool{"sensitive": a.IsSensitive, "AtKey": a.IsMapKey, "Renamed": a.IsRenamed})...)
	return a.Name + ": " + strings.Join(slices.DeleteFunc(parts, func(part string) bool { return part == "" }), ", ")
}

func (s *ScenarioSchema) hasBlocks() bool { return len(s.BlockAttributes) > 0 }
func (s *ScenarioSchema) hasLabels() bool { return s.HasKeyAlias || s.HasDefaultLabels }

// ignoresOrder reports whether the order of the blocks has no meaning for the top-level mode.
func (s *ScenarioSchema) ignoresOrder(mode any) bool {
	if s.Order == UnorderedWhileOn {
		return mode == "on"
	}
	return s.Order != OrderedList
}

func (s *ScenarioSchema) String() string {
	var text strings.Builder
	for _, a := range s.Attributes {
		fmt.Fprintf(&text, "%s\n", a)
	}
	if s.hasBlocks() {
		fmt.Fprintf(&text, "%s: %s, key %q\n", usersName, s.Order, s.Key)
	}
	for _, a := range s.BlockAttributes {
		fmt.Fprintf(&text, "  %s\n", a)
	}
	fmt.Fprint(&text, listEnabled(map[string]bool{
		"IgnoreExtra": s.HasServerElement, "KeyAlias": s.HasKeyAlias, "DefaultLabels": s.HasDefaultLabels, "FoldCase on labels": s.FoldsLabels,
		"sensitive labels": s.HasSensitiveLabels, "SetFrom": s.SlugInput != nil, string(s.NullRule): s.NullRule != NullIsDistinct,
	}))
	return text.String()
}

func listEnabled(flags map[string]bool) (names []string) {
	for name, isEnabled := range flags {
		if isEnabled {
			names = append(names, name)
		}
	}
	slices.Sort(names)
	return names
}
