package rule

import (
	"strconv"

	"github.com/tfschemakit/tfschemakit/equiv"
	"github.com/tfschemakit/tfschemakit/internal/decision"
	"github.com/tfschemakit/tfschemakit/internal/engine"
	"github.com/tfschemakit/tfschemakit/internal/model"
)

// KeyAlias is a [Rule] for one API field that a user can write in two ways:
//
//   - as an attribute, whose change replaces the resource;
//   - as a key of a map, whose change is an update.
//
// Setting both is an error. Moving the same value from one to the other is an
// update, and so is a move while the value is unknown.
//
// Under fwequiv.Attach, Create, Read and Update see the value in Map, as the API
// does, and Attribute is null. Send that map, and store the API's map there.
// Attach then moves the value back to where the user wrote it.
type KeyAlias struct {
	// Attribute is the path of a string that is not Computed, has no default and does not itself replace.
	Attribute string
	// Map is the path of a map of strings. It must be sensitive if Attribute is.
	Map string
	// Key is the key in Map that means the same as Attribute.
	Key string
	// Form defines semantic equality for the value. It is needed only if no helper on Attribute or Map does.
	Form equiv.Form
}

var keyAliasSource = decision.NewSource("KeyAlias")

// AddTo implements [Rule].
func (k KeyAlias) AddTo(c engine.Compiler) {
	attribute, hasAttribute := c.ResolveSingle(k.Attribute, engine.String.And("with no Computed, default or StateFunc", isPlainArgument))
	if k.Key == "" {
		c.Errors.Addf("KeyAlias has no Key")
	}
	container, hasMap := c.ResolveSingle(k.Map, engine.StringMap)
	if !hasAttribute || !hasMap {
		return
	}
	if c.Dialect.IsSDKv2 && len(attribute.Path)+len(container.Path) > 2 {
		c.Errors.Addf("KeyAlias needs top-level attributes: the SDK can set no other")
	}
	entry, _ := c.ResolveSingle(k.Map+"["+strconv.Quote(k.Key)+"]", engine.String)
	if k.Form != nil {
		attribute.Node().AddFormsFrom(&model.Node{Equality: model.Equality{Forms: []model.Form{{Normalize: k.Form}}}})
	}
	a := alias{attribute: attribute, original: entry, container: container}
	a.addTo(c, "KeyAlias")
	c.Resource.Redirects = append(c.Resource.Redirects, model.Redirect{Target: container, Convert: a.hideMove})
	c.OnUpdate(func(r *engine.Run) {
		for change := range r.Walk(attribute, model.FromChanges, nil) {
			if c.RequiresReplace(changesAttribute(a, change, r.GetChange(entry, model.FromPlan))) {
				r.Replace(keyAliasSource, change)
			}
		}
	})
}

// isPlainArgument reports whether the planned value of n is always its configured value.
func isPlainArgument(n *model.Node) bool {
	return !n.Computed && n.Default == nil && !n.HasStateFunc && !n.WriteOnly
}

// changesAttribute reports whether the effective value changes through the attribute, and not only through the key.
func changesAttribute(a alias, attribute, entry *model.Change) model.Tribool {
	if attribute.Differs() == model.False {
		return model.False
	}
	switch differs := compareHolders(a, attribute, entry); {
	case differs != model.Unknown:
		return differs
	case a.isSet(entry.GetPriorValue()), !entry.GetPlannedValue().IsNull():
		// The unknown value may turn out to have only moved.
		return model.Unknown
	}
	return model.True
}

// compareHolders reports whether the effective value changes, whichever of attribute and entry has it.
func compareHolders(a alias, attribute, entry *model.Change) model.Tribool {
	before, after := a.findHolders(attribute, entry)
	prior, planned := before.GetPriorValue(), after.GetPlannedValue()
	if planned.IsUnknown() {
		return model.Unknown
	}
	return model.FromBool(!attribute.EqualsLiteral(prior, planned) && !entry.EqualsLiteral(prior, planned))
}

// hideMove returns the change of the map without the key that a move of the same value adds or removes.
func (a alias) hideMove(view *model.View, source model.ValueSource, container *model.Change) *model.Change {
	if source != model.FromChanges || container.Config.IsUnknown() {
		return container
	}
	attribute, entry := view.GetChange(a.attribute, model.FromPlan), view.GetChange(a.original, model.FromPlan)
	before, after := a.findHolders(attribute, entry)
	switch {
	case before == after, !a.isSet(before.Prior), !a.isSet(after.Config):
		return container
	case compareHolders(a, attribute, entry) == model.True:
		return container
	case after == entry:
		return container.WithValues(container.Node, a.setOriginal(container.Prior, attribute.Prior), container.Config)
	}
	return container.WithValues(container.Node, a.setOriginal(container.Prior, a.getOriginal(container.Config)), container.Config)
}
