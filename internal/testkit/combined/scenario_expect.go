package combined

import (
	"maps"
	"slices"
	"strings"
)

// difference is how far a configured value is from the remote one.
type difference int

const (
	// equal allows no change.
	equal difference = iota
	// cosmetic allows an update, because Terraform cannot suppress the edit. No rule may apply.
	cosmetic
	// uncertain allows any plan.
	uncertain
	// different requires a change, and every rule must apply.
	different
)

// stepExpectation has the greatest difference in the resource, and among the values that each kind of rule covers.
type stepExpectation struct {
	change, replacement, rejection, warning difference
	// elements is the greatest difference in the blocks.
	elements difference
}

func (e *stepExpectation) addRule(rule ChangeRule, d difference) {
	switch rule {
	case NoRule:
	case ForbidChange:
		e.rejection = max(e.rejection, d)
	case WarnOnChange:
		e.warning = max(e.warning, d)
	default:
		e.replacement = max(e.replacement, d)
	}
}

// versions has the same object, which is the resource or one block, from three sources.
// The oracle reads prior only for what the API cannot tell, such as null or a value that is not returned.
type versions struct{ remote, prior, config Object }

// scenarioOracle decides what a step must do.
type scenarioOracle struct {
	*ScenarioSchema
	target        Target
	defaultLabels map[string]string
}

// expectStep returns what the plan for v.config must do.
func (o scenarioOracle) expectStep(v versions) stepExpectation {
	var e stepExpectation
	resolved := versions{v.remote, o.resolveAliases(v.prior, nil), o.resolveAliases(v.config, o.defaultLabels)}
	o.expectElements(&e, v)
	e.change = e.elements
	for _, a := range o.Attributes {
		d := o.compareAttribute(a, resolved)
		e.change = max(e.change, d)
		e.addRule(a.Rule, restrictToRule(a, resolved, d))
		if isEmpty(v.prior[a.oldName()]) != isEmpty(v.config[a.oldName()]) {
			e.change = max(e.change, cosmetic)
		}
	}
	if o.hasLabels() {
		e.change = max(e.change, o.compareLabels(v, resolved))
		e.replacement = max(e.replacement, o.compareAlias(v, resolved))
	}
	// A drifted input leaves the slug of another value.
	if o.SlugInput != nil && v.remote[slugName] != o.getExpectedSlug(asObject(known(v.config))) {
		e.change = different
	}
	return e
}

func (o scenarioOracle) getExpectedSlug(config Object) string {
	slug, _ := deriveSlug([]string{asString(config[o.SlugInput.Name])})
	return slug
}

// restrictToRule returns the part of the difference d in a that the rule of a covers.
func restrictToRule(a *Attribute, v versions, d difference) difference {
	config := v.config[a.Name]
	switch {
	case isUnknown(config) && (a.Rule == ReplaceOnType || a.IsRenamed):
		// These never assume that an unknown value is a change.
		return min(d, cosmetic)
	case a.Rule == ReplaceOnType && decodeDocument(asString(config))["type"] == decodeDocument(asString(v.remote[a.Name]))["type"]:
		return min(d, cosmetic)
	}
	return d
}

func (o scenarioOracle) compareAttribute(a *Attribute, v versions) difference {
	if a.Guard != NoGuard && isUnknown(v.config[modeName]) {
		// A rule may apply only if it does for every value of the condition.
		lowest := different
		for _, mode := range []any{nil, "on", "off"} {
			lowest = min(lowest, o.compareAttribute(a, versions{v.remote, v.prior, with(v.config, modeName, mode)}))
		}
		return max(lowest, cosmetic)
	}
	d := compareValue(a, v)
	if o.target.IsFramework && !a.isWriteOnly() && isEditOfNull(a, v.prior, v.config) {
		return max(d, cosmetic)
	}
	// A write-only value makes the SDK's diff non-empty, and it then plans a suppressed unknown over null.
	hasWriteOnly := slices.ContainsFunc(slices.Concat(o.Attributes, o.BlockAttributes), (*Attribute).isWriteOnly)
	if hasWriteOnly && !a.isWriteOnly() && isUnknown(v.config[a.Name]) && v.prior[a.Name] == nil {
		return max(d, cosmetic)
	}
	return d
}

// isEditOfNull reports whether Terraform rejects the prior value as the framework's plan for the configured one.
func isEditOfNull(a *Attribute, prior, config Object) bool {
	if a.Helper == OmittedKeepsHelper && config[a.Name] == nil {
		return false
	}
	return (prior[a.Name] == nil) != (config[a.Name] == nil)
}

func compareValue(a *Attribute, v versions) difference {
	config, mode := v.config[a.Name], v.config[modeName]
	isRecorded := !isEmpty(v.prior[a.Name])
	if a.Helper == TrackWriteOnlyHelper {
		// After an import, the digest has only a salt.
		digest := asString(v.prior[a.digestName()])
		isRecorded = digest != "" && !strings.HasSuffix(digest, "$")
	}
	switch {
	case a.Helper == WriteOnlyHelper, a.isIgnored(mode):
		return equal
	case a.Helper == OmittedKeepsHelper && config == nil:
		return equal
	case !a.isReturned() && !isRecorded && config == nil:
		return equal
	case a.Helper == DigestStateFuncHelper && !isRecorded:
		return different
	case !a.isReturned() && !isRecorded:
		// An update records the value.
		return cosmetic
	case a.Helper == TrackWriteOnlyHelper && isUnknown(config):
		return cosmetic
	case isUnknown(config):
		return uncertain
	}
	remote := asString(v.remote[a.Name])
	// A recorded value is assumed to be the remote one.
	if a.Helper == IgnoreUnrecordedHelper {
		remote = asString(v.prior[a.Name])
	}
	isEqual := a.normalize(remote, mode) == a.normalize(config, mode)
	// When the condition changes, the remote and the prior representation are both right to compare with.
	if a.Guard.isTrue(mode) != a.Guard.isTrue(v.remote[modeName]) && isEqual != (a.normalize(v.prior[a.Name], mode) == a.normalize(config, mode)) {
		return uncertain
	}
	if isEqual {
		return equal
	}
	return different
}

func (a *Attribute) isIgnored(mode any) bool { return a.Helper == IgnoreHelper && a.Guard.isTrue(mode) }

func (o scenarioOracle) expectElements(e *stepExpectation, v versions) {
	var rules stepExpectation
	e.elements = o.compareOrder(v)
	for _, remote := range getElements(v.remote) {
		if findElement(v.config, remote) == nil {
			e.elements = different
			o.expectUnmatched(&rules, remote)
		}
	}
	for _, config := range getElements(v.config) {
		element := versions{findElement(v.remote, config), findElement(v.prior, config), config}
		if element.remote == nil {
			e.elements = different
			o.expectUnmatched(&rules, config)
			continue
		}
		id := getElementID(config)
		isMoved := slices.Index(getElementIDs(v.prior), id) != slices.Index(getElementIDs(v.config), id)
		for _, a := range o.BlockAttributes {
			d := o.compareAttribute(a, element)
			// An edit to an ignored value is suppressed only at the same index.
			if isMoved && a.isIgnored(config[modeName]) && element.prior[a.Name] != config[a.Name] {
				d = max(d, cosmetic)
			}
			e.elements = max(e.elements, d)
			rules.addRule(a.Rule, restrictToRule(a, element, d))
		}
	}
	hasUnknownKey := slices.ContainsFunc(getElements(v.config), func(element Object) bool { return isUnknown(element[nameName]) })
	isUnmatchable := o.Key == "" && e.elements >= uncertain
	if !hasUnknownKey && !isUnmatchable {
		e.replacement, e.rejection, e.warning = rules.replacement, rules.rejection, rules.warning
		return
	}
	// The provider cannot tell which prior element a changed block has.
	for _, a := range o.BlockAttributes {
		e.addRule(a.Rule, uncertain)
	}
}

// expectUnmatched adds the rules that apply to a block that is added or removed.
func (o scenarioOracle) expectUnmatched(e *stepExpectation, element Object) {
	for _, a := range o.BlockAttributes {
		value := a.normalize(element[a.Name], nil)
		switch {
		case !a.Rule.includesUnmatched():
		case value == "", value == serverDefault, a.isOwned():
			// It is not specified whether a block with such a value has the field.
			e.addRule(a.Rule, uncertain)
		default:
			e.addRule(a.Rule, different)
		}
	}
}

func (o scenarioOracle) compareOrder(v versions) difference {
	mode, ids := v.config[modeName], getElementIDs(v.config)
	isRemoteOrder, isPriorOrder := slices.Equal(ids, getElementIDs(v.remote)), slices.Equal(ids, getElementIDs(v.prior))
	switch {
	case o.Order == UnorderedWhileOn && isUnknown(mode):
		return cosmetic
	case o.ignoresOrder(mode) && o.movesNull(v):
		return cosmetic
	case o.reordersWriteOnly(v) && o.plansValues():
		// A suppressor runs before the rules, so it cannot tell whether they will plan an update.
		return cosmetic
	case o.ignoresOrder(mode), isRemoteOrder && isPriorOrder:
		return equal
	case o.ignoresOrder(v.remote[modeName]):
		return uncertain
	}
	return different
}

// reordersWriteOnly reports whether SDKv2 must show an ignored order in an update, which reads write-only values by index.
func (o scenarioOracle) reordersWriteOnly(v versions) bool {
	if o.target.IsFramework || !o.ignoresOrder(v.config[modeName]) {
		return false
	}
	return slices.ContainsFunc(o.BlockAttributes, (*Attribute).isWriteOnly) && !slices.Equal(getElementIDs(v.prior), getElementIDs(v.config))
}

// plansValues reports whether a rule plans the value of an attribute.
func (s *ScenarioSchema) plansValues() bool {
	hasDigest := slices.ContainsFunc(s.Attributes, func(a *Attribute) bool { return a.Helper == TrackWriteOnlyHelper })
	return hasDigest || s.HasDefaultLabels || s.SlugInput != nil
}

// movesNull reports whether Terraform, which checks a list of blocks by index, rejects the prior order as the framework's plan.
func (o scenarioOracle) movesNull(v versions) bool {
	if !o.target.IsFramework || !o.target.UsesBlocks || o.Order == UnorderedSet {
		return false
	}
	return slices.ContainsFunc(byIndex(asList(v.prior[usersName]), asList(v.config[usersName])), func(p pair) bool {
		return slices.ContainsFunc(o.BlockAttributes, func(a *Attribute) bool {
			return !a.isWriteOnly() && isEditOfNull(a, asObject(p.before), asObject(p.after))
		})
	})
}

func (o scenarioOracle) compareLabels(v, resolved versions) difference {
	hasSameKeys := maps.EqualFunc(asObject(v.prior[labelsName]), asObject(v.config[labelsName]), anyPair)
	switch labels := asObject(resolved.config[labelsName]); {
	case hasUnknown(labels):
		return uncertain
	case !maps.Equal(mapObject(labels, o.normalizeLabel), asObject(v.remote[labelsName])):
		return different
	case !hasSameKeys:
		// A value moves between the map and the alias or the defaults.
		return cosmetic
	}
	return equal
}

// compareAlias returns the difference in the aliased value, if it changes through the attribute.
func (o scenarioOracle) compareAlias(v, resolved versions) difference {
	remote, config := asObject(v.remote[labelsName])[aliasKey], asObject(resolved.config[labelsName])[aliasKey]
	usesKey := asObject(v.prior[labelsName])[aliasKey] != nil || asObject(v.config[labelsName])[aliasKey] != nil
	switch {
	case isEmpty(v.prior[aliasName]) && isEmpty(v.config[aliasName]):
		return equal
	case isUnknown(config) && usesKey:
		return cosmetic
	case isUnknown(config):
		return uncertain
	case o.normalizeLabel(config) == asString(remote):
		return equal
	}
	return different
}
