package sdkv2

import (
	"context"
	"slices"

	"github.com/hashicorp/terraform-plugin-sdk/v2/helper/schema"

	"github.com/tfschemakit/tfschemakit/internal/decision"
	"github.com/tfschemakit/tfschemakit/internal/model"
)

// explanation identifies a value whose decisions are logged once in a diff.
type explanation struct {
	node *model.Node
	key  string
}

// isExplained reports whether the decisions about d may be recorded. It does not allocate.
func isExplained(d *schema.ResourceData) bool { return d != nil && decision.MayBeEnabled() }

// startExplanation reports whether e is still to be logged.
func (c *diffCache) startExplanation(e explanation) bool {
	if c.explained == nil || c.explained[e] {
		return false
	}
	c.explained[e] = true
	return true
}

// explainAttribute logs the decisions of every helper in the top-level attribute of s.
func explainAttribute(d *schema.ResourceData, s *boundSuppressor) {
	withDiffCache(d, s.scope, func(cache *diffCache) bool {
		if cache.startExplanation(explanation{node: s.attribute}) {
			cache.currentAttribute = s.attribute
			cache.view.IsRecorded = func(equal *model.Change) bool { return canRecordUnset(s.attribute) && equal.SetsUnsetValue() }
			cache.view.Attribute(s.attribute, model.FromPlan).Explain(decision.Suppressed, decision.ReportWithoutContext)
		}
		return false
	})
}

func containsDeclaredSet(n *model.Node) bool {
	return n.Contains(func(n *model.Node) bool { return n.Kind == model.Set && n.IsDeclared() })
}

// explainSets logs the decisions for the sets whose hash codes are unchanged. The SDK calls no suppressor for those.
func (b *binding) explainSets(ctx context.Context, d *schema.ResourceDiff) {
	if d.GetRawConfig().IsNull() {
		return
	}
	view := newView(d, d.GetRawConfig())
	for _, n := range b.resource.Attributes() {
		if containsDeclaredSet(n) && b.isCurrent(n) && !slices.ContainsFunc(d.GetChangedKeysPrefix(n.Name), func(key string) bool { return getAttributeName(key) == n.Name }) {
			view.Attribute(n, model.FromConfig).Explain(decision.Suppressed, func(record decision.Record) { decision.Report(ctx, record) })
		}
	}
}

// explainUnattached logs the decisions of the unattached helper h for the attribute at key.
func (c *diffCache) explainUnattached(h *Helper, calls *callSequence) {
	switch s := calls.suppressor; {
	case s != nil && c.startExplanation(explanation{s.node, calls.key}):
		if change := s.getSuppression(c, calls.key).change; change != nil {
			change.Explain(decision.Suppressed, decision.ReportWithoutContext)
		}
	case s == nil && calls.pathInSet != nil && c.startExplanation(explanation{key: calls.pathInSet.String()}):
		for _, part := range h.parts {
			if !part.isCustom() {
				decision.ReportWithoutContext(part.Source.NewRecord(calls.pathInSet.String(), decision.NeedsAttach))
			}
		}
	}
}
