package audit

import (
	"fmt"
	"slices"

	"github.com/zclconf/go-cty/cty"

	"github.com/tfschemakit/tfschemakit/plantest/internal/generate"
	"github.com/tfschemakit/tfschemakit/plantest/internal/terraform"
)

// checkIndirectReplacement reports an attribute other than n, which t edits, that forces a replacement.
func (a *auditor) checkIndirectReplacement(n *generate.Node, t testCase, o generate.Outcome) {
	if o.Action != terraform.Replace {
		return
	}
	if a.sdk != nil && a.sdk.findForceNewSibling(n) != nil {
		a.confirmForceNewSibling(n, a.sdk.findForceNewSibling(n), t)
		return
	}
	for _, other := range a.listUnknownsForcingReplace(n, o) {
		c := a.newCandidate(n, ReplacesForAnother, t, func(_ testCase, o generate.Outcome) bool {
			return slices.Contains(a.listUnknownsForcingReplace(n, o), other)
		})
		c.Path = other.Path.String()
		c.Detail = fmt.Sprintf("When only %s changes, this attribute becomes unknown, and that replaces the resource.", n.Path)
		if !a.isLegacy() {
			c.Cause, c.Fix = "RequiresReplace on a computed value that turns unknown in every update", fixPreserveComputed
		}
		// A hook may intend to replace through a read-only attribute, but not on every edit.
		if other.IsConfigurable() {
			a.confirm(c)
		} else {
			a.indirectReplacements = append(a.indirectReplacements, c)
		}
	}
}

// listUnknownsForcingReplace returns the attributes that force the replacement in
// o by being unknown. It returns none if edited forces it too.
func (a *auditor) listUnknownsForcingReplace(edited *generate.Node, o generate.Outcome) (nodes []*generate.Node) {
	if o.Action != terraform.Replace {
		return nil
	}
	for _, path := range o.ListReplacePaths() {
		n := a.Root.Resolve(path)
		if n.Contains(edited) || edited.Contains(n) {
			return nil
		}
		isUnknown := slices.ContainsFunc(n.CollectValues(o.DecodeInPlacePlan()), func(v cty.Value) bool { return !v.IsWhollyKnown() })
		// UseStateForUnknown may skip a null, which the API might never return.
		if isUnknown && slices.ContainsFunc(n.CollectValues(o.Before), terraform.IsKnownNonNull) {
			nodes = append(nodes, n)
		}
	}
	return nodes
}

func (a *auditor) confirmForceNewSibling(n, sibling *generate.Node, t testCase) {
	c := a.newCandidate(n, ReplacesForAnother, t, func(t testCase, o generate.Outcome) bool {
		return o.Action == terraform.Replace && a.runWithoutCustomizeDiff(t).Action == terraform.Replace
	})
	c.Path, c.Cause, c.Fix = sibling.Parent.Path.String(), "ForceNew on a field of a set's elements", fixForceNewInSet
	c.Detail = fmt.Sprintf("When only %s changes, the resource is replaced. The SDK treats the edited element as a new one, and its field %s is ForceNew.", n.Name, sibling.Name)
	a.confirm(c)
}

// findForceNewSibling returns a ForceNew field that every element of a set around
// n has. It returns nil if n itself or an enclosing block is ForceNew.
func (schemas sdkSchemas) findForceNewSibling(n *generate.Node) *generate.Node {
	if n.IsBlock() || slices.ContainsFunc(n.ListAncestry(), func(n *generate.Node) bool { return schemas[n].ForceNew }) {
		return nil
	}
	for _, set := range n.Parent.ListAncestry() {
		for _, field := range set.Children {
			isAlwaysSet := field.Required || schemas[field].Default != nil
			if set.Kind == generate.Set && schemas[field].ForceNew && isAlwaysSet {
				return field
			}
		}
	}
	return nil
}
