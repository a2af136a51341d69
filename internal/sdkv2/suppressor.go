package sdkv2

import (
	"github.com/hashicorp/terraform-plugin-sdk/v2/helper/schema"

	"github.com/tfschemakit/tfschemakit/internal/attrpath"
	"github.com/tfschemakit/tfschemakit/internal/model"
)

// boundSuppressor is the suppressor of one node of a model.
type boundSuppressor struct {
	// helper is what the author assigned, or nil.
	helper *Helper
	scope  *scope
	// attribute is the top-level attribute that contains node.
	attribute, node *model.Node
	// path leads to node, with * for each element.
	path attrpath.Path

	isInSet bool
	// forcesNew is the ForceNew flag of the nearest attribute.
	forcesNew  bool
	needsModel bool
	// isConditional means that another attribute can decide the result.
	isConditional bool
	// recordsUnset means that a value under IgnoreUnrecorded is planned, so that state records it.
	recordsUnset bool
	// readsUnknownAsZero is as in binder.needsUnknownAsZero.
	readsUnknownAsZero bool
	suppressFromModel  schema.SchemaDiffSuppressFunc
}

// scope is what the suppressors of one resource share.
type scope struct {
	resource *model.Resource
	// fields is the bound schema. It is nil without Attach.
	fields map[string]*schema.Schema
	// guard is nil unless Attach has turned a ForceNew flag into a rule.
	guard *forceNewGuard
	// hasHiddenChanges means that CustomizeDiff may plan changes that the configuration does not show.
	hasHiddenChanges bool
}

func newBoundSuppressor(scope *scope, attribute, n *model.Node, path attrpath.Path) *boundSuppressor {
	s := &boundSuppressor{helper: getOrigin(n).helper, scope: scope, attribute: attribute, node: n, path: path}
	s.needsModel = s.helper != nil && s.helper.needsModel
	s.isConditional = n.Contains((*model.Node).IsConditional)
	s.suppressFromModel = DeclareExemption(getAuditExemption(n.WithAllConditions()), func(k, oldValue, newValue string, d *schema.ResourceData) bool {
		return s.suppressesUnsetValue(oldValue, newValue, d) || withDiffCache(d, scope, func(cache *diffCache) bool {
			return s.getSuppression(cache, k).suppresses(k, oldValue, newValue, d)
		})
	})
	return s
}

// suppressesUnsetValue is for a caller with no raw state, where only oldValue tells an unset number or bool from zero.
func (s *boundSuppressor) suppressesUnsetValue(oldValue, newValue string, d *schema.ResourceData) bool {
	switch n := s.node; {
	case oldValue != "", n != s.attribute, n.Kind != model.Number && n.Kind != model.Bool:
		return false
	case d == nil, d.Id() == "", !d.GetRawState().IsNull():
		return false
	case n.IgnoredWhileUnset:
		// The rules would read the unset value as zero, and so replace.
		return true
	default:
		return hasNonzeroServerDefault(n) && newValue == n.ServerDefault.Primitive
	}
}

func (s *boundSuppressor) suppress(k, oldValue, newValue string, d *schema.ResourceData) bool {
	if d == probe.marker {
		probe.helper, probe.suppressor = s.helper, s
		return false
	}
	if s.suppressKey(k, oldValue, newValue, d) {
		return true
	}
	if s.scope.guard != nil && oldValue != newValue && hadForceNew(s.node) {
		_, isOwn := cutKey(k, s.path)
		s.scope.guard.check(s, d, isOwn)
	}
	return false
}

func (s *boundSuppressor) suppressKey(k, oldValue, newValue string, d *schema.ResourceData) bool {
	ownKey, isOwn := cutKey(k, s.path)
	// The schema has been nested in another one since Attach.
	if !isOwn {
		return s.helper != nil && s.helper.Suppress(k, oldValue, newValue, d)
	}
	if isExplained(d) {
		explainAttribute(d, s)
	}
	switch {
	case s.isInSet:
		return s.preservesInSet(k, ownKey, oldValue, newValue) || s.helper.suppressCustom(k, oldValue, newValue, d)
	case s.helper != nil && s.helper.suppressStrings(k, oldValue, newValue, d):
		return true
	}
	return s.needsModel && s.suppressFromModel(k, oldValue, newValue, d)
}

// preservesInSet preserves the prior representation of a ForceNew field in a set that changes.
//
// Other fields take the configured representation, so that an unknown value beside them cannot fail the apply.
func (s *boundSuppressor) preservesInSet(k, ownKey, oldValue, newValue string) bool {
	// Both strings are set only in an element that both sides have. Suppressing part of another one would add an element.
	if !s.forcesNew || oldValue == "" || newValue == "" || oldValue == newValue || isCountKey(k) {
		return false
	}
	leaf := s.node
	if leaf.Kind == model.Map {
		leaf = leaf.ElemAt(attrpath.Step{Kind: attrpath.Key, Name: k[len(ownKey)+1:]})
	}
	return leaf.EqualStrings(oldValue, newValue)
}
