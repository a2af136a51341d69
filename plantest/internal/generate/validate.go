package generate

import (
	"errors"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"github.com/zclconf/go-cty/cty"
)

// CombinationErrorPattern matches the errors of the SDK and the framework that
// are about which arguments are set, and not about one value.
var CombinationErrorPattern = regexp.MustCompile(`Attribute Combination|Missing (Attribute )?Configuration|must contain at (least|most) \d+ elements|` +
	`Missing required argument|required field is not set|conflicts with|of ` + "`[^`]*`" + ` (must|can) be specified|(Not enough|Too many) list items`)

// requiredWithPattern captures the keys in SDKv2's error for RequiredWith.
var requiredWithPattern = regexp.MustCompile("all of `([^`]*)` must be specified")

// ValidatePrimitive validates a config that sets only n, to primitive. It returns
// the errors about that value, and ignores those about the rest of the config.
func (s *Session) ValidatePrimitive(n *Node, primitive cty.Value) error {
	validate := func(value cty.Value) []Diagnostic {
		body := SetAttribute(cty.EmptyObjectVal, n.Name, value)
		for outer := n.Parent; !outer.IsRoot(); outer = outer.Parent {
			body = SetAttribute(cty.EmptyObjectVal, outer.Name, NewTuple(body))
		}
		errs := s.Plan(Request{Config: body, SkipPlan: true}).Errors
		// SDKv2 does not call the validator of an argument whose RequiredWith fails.
		if completed := s.addRequiredArguments(body, errs); !completed.RawEquals(body) {
			return s.Plan(Request{Config: completed, SkipPlan: true}).Errors
		}
		return errs
	}
	var errs []error
	for _, d := range validate(n.WrapPrimitive(primitive)) {
		switch {
		case CombinationErrorPattern.MatchString(d.Message):
			continue
		case d.Node == n:
		// SDKv2 truncates a path at a set, and some errors have no path or a sibling's.
		// Such an error is about n only if it disappears with n.
		case !d.mayBeAbout(n, primitive), slices.Contains(validate(Null), d):
			continue
		}
		errs = append(errs, errors.New(d.Message))
	}
	return errors.Join(errs...)
}

func (d Diagnostic) mayBeAbout(n *Node, primitive cty.Value) bool {
	if d.Node.IsInSet() || ContainsName(d.Message, n.Name) {
		return true
	}
	if primitive.Type() != cty.String {
		return false
	}
	return strings.Contains(d.Message, primitive.AsString()) || strings.Contains(d.Message, strconv.Quote(primitive.AsString()))
}

// addRequiredArguments returns config with a sample for each argument that a RequiredWith error in errs names.
func (s *Session) addRequiredArguments(config cty.Value, errs []Diagnostic) cty.Value {
	for _, d := range errs {
		match := requiredWithPattern.FindStringSubmatch(d.Message)
		if match == nil {
			continue
		}
		keys := strings.Split(match[1], ",")
		for _, n := range s.Root.ListArguments() {
			if slices.Contains(keys, n.Key) && !n.IsSetIn(config) {
				config = n.Set(config, n.BuildSample(0))
			}
		}
	}
	return config
}
