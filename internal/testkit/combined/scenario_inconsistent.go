package combined

import (
	"maps"
	"slices"

	"github.com/tfschemakit/tfschemakit/plantest"
)

// inconsistency is an accepted cause of "inconsistent final plan". The plan during
// apply cannot tell what was unknown, so it may suppress an edit that the first plan had to show.
type inconsistency string

const (
	noInconsistency inconsistency = ""
	// lateReplacement is guarantee 6: the first plan does not replace on an unknown value.
	lateReplacement     inconsistency = "an unknown value requires a replacement"
	unknownCondition    inconsistency = "an unknown condition suppresses an edit"
	unknownIdentity     inconsistency = "an unknown value identifies a block with an ignored edit"
	unchangedCollection inconsistency = "a partly unknown collection is unchanged"
	// unneededReorder is SDKv2 showing a reordering of write-only values only beside another change.
	unneededReorder inconsistency = "an unknown value is the only change beside reordered write-only values"
	// unchangedSetElement is a fault of SDKv2. It plans null for an omitted field of a new block, and "" for an unchanged block.
	unchangedSetElement inconsistency = "a partly unknown block of an SDKv2 set is unchanged"
)

// findInconsistency returns the cause that allows the apply of r to fail, or noInconsistency.
func (o scenarioOracle) findInconsistency(r *stepRecord, atApply stepExpectation) inconsistency {
	final := versions{r.remoteBefore, r.prior, asObject(known(r.Config))}
	hasEqualElements := atApply.elements <= cosmetic
	// Only SDKv2 can suppress part of a collection, and only if that has an order.
	plansElementsTogether := o.target.IsFramework || o.Order != OrderedList
	switch {
	case !hasUnknown(r.Config):
		return noInconsistency
	case r.result.Action == plantest.ActionUpdate && atApply.replacement >= uncertain:
		return lateReplacement
	case hasEqualElements && o.Order == UnorderedWhileOn && r.Config[modeName] == Unknown{"on"}:
		return unknownCondition
	case hasEqualElements && plansElementsTogether && hasUnknown(r.Config[usersName]):
		return unchangedCollection
	case atApply.change <= cosmetic && o.reordersWriteOnly(final):
		return unneededReorder
	case o.target.IsFramework && hasUnknown(r.Config[labelsName]) && o.hasEqualLabels(final.prior, final.config):
		return unchangedCollection
	}
	for _, config := range getElements(r.Config) {
		element := versions{findElement(r.remoteBefore, config), findElement(r.prior, config), asObject(known(config))}
		switch {
		case !hasUnknown(config), element.remote == nil:
		case o.Order == UnorderedSet && !o.target.IsFramework && o.isUnchangedElement(element):
			return unchangedSetElement
		default:
			return o.findSuppressedEdit(o.BlockAttributes, element, config)
		}
	}
	return o.findSuppressedEdit(o.Attributes, final, r.Config)
}

func (o scenarioOracle) hasEqualLabels(prior, config Object) bool {
	return maps.Equal(mapObject(asObject(prior[labelsName]), o.normalizeLabel), mapObject(asObject(config[labelsName]), o.normalizeLabel))
}

func (o scenarioOracle) isUnchangedElement(v versions) bool {
	return !slices.ContainsFunc(o.BlockAttributes, func(a *Attribute) bool { return o.compareAttribute(a, v) == different })
}

// findSuppressedEdit searches one object for a known edit whose suppression depends on an unknown value in config.
func (o scenarioOracle) findSuppressedEdit(attributes []*Attribute, final versions, config Object) inconsistency {
	hasUnknownMapKey := slices.ContainsFunc(attributes, func(a *Attribute) bool { return a.IsMapKey && isUnknown(config[a.Name]) })
	isUnkeyedBlock := config[nameName] != nil && o.Key == ""
	for _, a := range attributes {
		switch {
		case isUnknown(config[a.Name]), asString(final.prior[a.Name]) == asString(config[a.Name]):
		case a.isWriteOnly(), o.compareAttribute(a, final) == different:
		case a.Guard != NoGuard && isUnknown(config[modeName]):
			return unknownCondition
		case a.IsMapKey && hasUnknownMapKey && o.target.IsFramework:
			return unchangedCollection
		case a.isOwned() && isUnkeyedBlock, a.isOwned() && isUnknown(config[nameName]):
			return unknownIdentity
		}
	}
	return noInconsistency
}
