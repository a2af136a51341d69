package sdkv2

import (
	"slices"

	"github.com/hashicorp/terraform-plugin-sdk/v2/helper/schema"

	"github.com/tfschemakit/tfschemakit/equiv"
	"github.com/tfschemakit/tfschemakit/internal/decision"
	"github.com/tfschemakit/tfschemakit/internal/declare"
	"github.com/tfschemakit/tfschemakit/internal/model"
)

// Helper is one of the library's suppressors. It suppresses what any of its parts does.
type Helper struct {
	parts []Part
	// stringEquality contains the parts that can decide from the old and new string alone.
	stringEquality model.Equality
	// needsModel means that some part needs the raw configuration and state.
	needsModel bool
	// hadForceNew records a ForceNew flag that Attach has cleared, for a second Attach on the same schema.
	hadForceNew bool
}

// Part is one declaration of a helper. Exactly one of Declare, Form, Match and custom is set.
type Part struct {
	Source  decision.Source
	Declare declare.Declaration
	Form    model.Form
	Match   equiv.Match
	// ComparesEachString means that Declare, on a collection, applies to each string by itself.
	ComparesEachString bool
	// Block is the block that the helper received as an argument, or nil.
	Block *schema.Resource
	Role  Role
	// Guards must all be true for the part to apply.
	Guards []declare.Guard

	// custom is a suppressor that is not from this library.
	custom schema.SchemaDiffSuppressFunc
}

// Role is what an unattached helper can learn about a sibling's helper, which it cannot call.
type Role int

const (
	// Compares is for a helper that defines which values are equal.
	Compares Role = iota
	// Omits is for a helper that defines what an omitted value means.
	Omits
	// Ignores is for a helper that suppresses every change.
	Ignores
)

// NewHelper returns the helper that consists of parts.
func NewHelper(parts ...Part) *Helper {
	h := &Helper{parts: parts}
	for _, part := range parts {
		switch {
		case len(part.Guards) > 0:
			h.needsModel = true
		case part.Form.Normalize != nil:
			h.stringEquality.Forms = append(h.stringEquality.Forms, part.Form)
		case part.Match != nil:
			// Only the model knows whether the prior value is the same element's.
			h.stringEquality.Matches, h.needsModel = append(h.stringEquality.Matches, model.Match{Plain: part.Match}), true
		case !part.isCustom():
			h.needsModel = true
		}
	}
	return h
}

// Func returns h as a suppressor. All method values of one method share a code
// pointer, which reflection can read, so each role has a method of its own.
func (h *Helper) Func() schema.SchemaDiffSuppressFunc {
	hasOnly := func(role Role) bool {
		return !slices.ContainsFunc(h.parts, func(p Part) bool { return p.Role != role })
	}
	switch {
	case hasOnly(Omits):
		return h.suppressOmitted
	case hasOnly(Ignores):
		return h.suppressIgnored
	}
	return h.Suppress
}

func (h *Helper) suppressOmitted(k, oldValue, newValue string, d *schema.ResourceData) bool {
	return h.Suppress(k, oldValue, newValue, d)
}

func (h *Helper) suppressIgnored(k, oldValue, newValue string, d *schema.ResourceData) bool {
	return h.Suppress(k, oldValue, newValue, d)
}

// Suppress runs h without Attach.
func (h *Helper) Suppress(k, oldValue, newValue string, d *schema.ResourceData) bool {
	if d == probe.marker {
		probe.helper = h
		return false
	}
	if h.needsModel || isExplained(d) {
		// The model goes first, because it also writes the decision log.
		if h.suppressUnattached(k, oldValue, newValue, d) {
			return true
		}
	}
	return h.suppressStrings(k, oldValue, newValue, d)
}

func (h *Helper) hasLibraryPart() bool {
	return slices.ContainsFunc(h.parts, func(p Part) bool { return !p.isCustom() })
}

// needsBinding is false for a custom suppressor, which Attach leaves as it is.
func (h *Helper) needsBinding() bool {
	if h == nil {
		return false
	}
	return h.hasLibraryPart() || h.needsModel || h.hadForceNew
}

// comparesEachString reports whether h, on a collection, can suppress single strings.
func (h *Helper) comparesEachString() bool {
	return h != nil && slices.ContainsFunc(h.parts, func(p Part) bool {
		return p.Match != nil || p.Form.Normalize != nil || p.ComparesEachString
	})
}

func (p Part) isCustom() bool { return p.custom != nil }

// AtKey returns p for one key of a map. It returns false for a custom
// suppressor, since the model could not tell what that has suppressed.
func (p Part) AtKey(key string) (Part, bool) {
	if p.isCustom() {
		return Part{}, false
	}
	// The source omits the key, because the map may be sensitive.
	return Part{Source: decision.NewSource("diffsuppress.AtKey", p.Source), Declare: declare.AtKey(key, p.getDeclaration())}, true
}

func (p Part) getDeclaration() declare.Declaration {
	declaration := p.Declare
	switch {
	case p.Form.Normalize != nil:
		declaration = declare.By(p.Form)
	case p.Match != nil:
		declaration = declare.Matching(p.Match)
	}
	for _, guard := range p.Guards {
		declaration = declare.When(guard, declaration)
	}
	return declaration
}
