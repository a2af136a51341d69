package generate

import (
	"regexp"
	"slices"
	"strings"

	"github.com/hashicorp/terraform-plugin-go/tfprotov6"
	"github.com/zclconf/go-cty/cty"
	"github.com/zclconf/go-cty/cty/msgpack"

	"github.com/tfschemakit/tfschemakit/internal/attrpath"
	"github.com/tfschemakit/tfschemakit/plantest/internal/terraform"
)

// Outcome is the result of a plan or of a state upgrade. The zero value is a
// request that could not be made.
type Outcome struct {
	terraform.Plan
	Session *Session
	Prior   terraform.Object
	Config  cty.Value // with the schema's type
	// FirstResponse is the provider's plan against the prior state. A replacement is planned twice.
	FirstResponse *tfprotov6.PlanResourceChangeResponse

	OK        bool
	Validated bool         // validation passed or was skipped
	Errors    []Diagnostic // sorted
	// ContractError is Terraform's reason to reject the provider's response.
	ContractError string
	Panic         *Panic
}

// Diagnostic is one error from the provider.
type Diagnostic struct {
	Node    *Node // the root if the error has no path
	Message string
}

var (
	clientErrorPattern = regexp.MustCompile(`(?i)\b(client|meta|credentials|unconfigured|provider (is |was |has )?not (yet |been )?(configured|initiali[sz]ed)|provider ?data)\b`)
	// The SDK and the framework return these errors when a hook misuses them.
	misuseErrorPattern = regexp.MustCompile(`Value Conversion Error|\b(ForceNew|SetNew|SetNewComputed|Clear)(: | only operates)|Invalid Path Expression|Error Retrieving (Configuration|Plan|State)`)
	literalPattern     = regexp.MustCompile(`"[^"]*"|\d+`)
	boilerplatePattern = regexp.MustCompile(`An unexpected error was encountered[^:]*: |\d+ errors? occurred: \* `)
)

// MatchesError reports whether pattern matches any error message.
func (o Outcome) MatchesError(pattern *regexp.Regexp) bool {
	return slices.ContainsFunc(o.Errors, func(d Diagnostic) bool { return pattern.MatchString(d.Message) })
}

// HasMisuseError reports whether a hook used the SDK or the framework incorrectly.
func (o Outcome) HasMisuseError() bool { return o.MatchesError(misuseErrorPattern) }

// NeedsClient reports whether a hook failed because the provider is not configured.
func (o Outcome) NeedsClient() bool {
	if o.Panic != nil {
		return o.Panic.NeedsClient
	}
	return o.Validated && o.MatchesError(clientErrorPattern) && !o.HasMisuseError()
}

// IsRejected reports whether the provider rejected the request on purpose.
func (o Outcome) IsRejected() bool {
	return len(o.Errors) > 0 && !o.NeedsClient() && !o.HasMisuseError()
}

// GetFirstError returns the message of the first failure, or "".
func (o Outcome) GetFirstError() string {
	switch {
	case o.Panic != nil:
		return o.Panic.Message
	case len(o.Errors) > 0:
		return o.Errors[0].Message
	}
	return o.ContractError
}

// DecodeInPlacePlan returns the value that the provider planned before Terraform chose to replace.
func (o Outcome) DecodeInPlacePlan() cty.Value {
	if o.Action != terraform.Replace {
		return o.After
	}
	planned, _ := msgpack.Unmarshal(o.FirstResponse.PlannedState.MsgPack, o.Session.Resource.Schema.Type) // already decoded once without error
	return planned
}

// ListReplacePaths returns the paths that force a replacement, without the id that SDKv2 adds to them.
func (o Outcome) ListReplacePaths() []attrpath.Path {
	return slices.DeleteFunc(slices.Clone(o.RequiresReplace), func(p attrpath.Path) bool { return o.Session.IsLegacy && p.String() == "id" })
}

// PreservesPrior reports whether the plan has the prior value at n.
func (o Outcome) PreservesPrior(n *Node) bool {
	return !n.WriteOnly && slices.EqualFunc(n.CollectValues(o.Before), n.CollectValues(o.DecodeInPlacePlan()), cty.Value.RawEquals)
}

// SkipReason says why a resource or an argument was not probed. The zero value means that it was.
type SkipReason struct {
	Reason string
	Detail string // the provider's error, if any
}

// The values of SkipReason.Reason.
const (
	ReasonNeedsClient   = "a hook needs the provider's client"
	ReasonNoValidConfig = "no generated config is valid"
	ReasonPlanFails     = "every plan fails"
	ReasonNoEmptyPlan   = "no generated state has an empty plan"
	ReasonLargeSchema   = "the schema is too large to probe at every depth"
)

// GetSkipReason says why a failed outcome cannot be the start of a probe.
func (o Outcome) GetSkipReason() SkipReason {
	reason := ReasonPlanFails
	if o.NeedsClient() {
		reason = ReasonNeedsClient
	} else if o.IsRejected() {
		reason = ReasonNoValidConfig
	}
	return SkipReason{reason, ShortenMessage(o.GetFirstError())}
}

// NormalizeMessage removes the literals that differ from one config to the next.
func NormalizeMessage(message string) string { return literalPattern.ReplaceAllString(message, "") }

// ShortenMessage puts an error message on one line of at most 300 characters.
func ShortenMessage(message string) string {
	const maxLength = 300
	message = boilerplatePattern.ReplaceAllString(strings.Join(strings.Fields(message), " "), "")
	if runes := []rune(message); len(runes) > maxLength {
		return string(runes[:maxLength]) + "..."
	}
	return message
}
