package combined

import (
	"fmt"
	"maps"
	"slices"
	"strings"
)

// GenerateScenario returns the scenario of a seed, with the declarations that target supports.
func GenerateScenario(seed uint64, target Target) *Scenario {
	g := &scenarioGenerator{generator: newGenerator(seed, false), target: target}
	g.generateSchema()
	step := ScenarioStep{Config: g.generateConfig(), DefaultLabels: g.generateDefaultLabels()}
	steps := []ScenarioStep{step}
	for range 3 {
		previous := asObject(known(step.Config))
		step = ScenarioStep{Config: previous, DefaultLabels: step.DefaultLabels, IsImport: g.percent(12)}
		if g.percent(15) {
			step.Drift = g.editConfig(previous)
		}
		if g.percent(10) {
			step.DefaultLabels = g.generateDefaultLabels()
		}
		for range pick(g.generator, 0, 1, 1, 1, 2, 2, 3, 4) {
			step.Config = g.editConfig(step.Config)
		}
		if g.percent(20) {
			step.Config = g.addUnknown(step.Config)
		}
		steps = append(steps, step)
	}
	return &Scenario{Schema: g.schema, Steps: steps}
}

type scenarioGenerator struct {
	*generator
	target Target
	schema ScenarioSchema
}

func (g *scenarioGenerator) generateSchema() {
	s := &g.schema
	s.NullRule = NullEqualsZero
	if g.target.IsFramework {
		s.NullRule = pick(g.generator, NullIsDistinct, NullIsDistinct, NullEqualsEmpty, NullEqualsZero)
	}
	s.Attributes = []*Attribute{{Name: modeName, Helper: NoHelper}}
	for range 1 + g.IntN(2) {
		s.Attributes = append(s.Attributes, g.generateAttribute(false))
	}
	if g.percent(70) {
		g.generateBlocks()
	}
	s.HasKeyAlias, s.HasDefaultLabels = g.percent(20), g.percent(20)
	if s.hasLabels() {
		s.FoldsLabels, s.HasSensitiveLabels = g.percent(50), g.percent(30)
	}
	for _, a := range s.Attributes {
		isPlainString := a.Helper == NoHelper || a.Helper == FoldCaseHelper
		isSelected := isPlainString && !a.IsSensitive && !a.IsRenamed && g.percent(12)
		// SetFrom rejects a sensitive input for a slug that is not sensitive.
		isInSensitiveMap := a.IsMapKey && hasSensitiveMapKey(s.Attributes)
		if isSelected && !isInSensitiveMap {
			s.SlugInput = a
		}
	}
}

func (g *scenarioGenerator) generateBlocks() {
	s := &g.schema
	s.Order = pick(g.generator, OrderedList, OrderedList, UnorderedList, UnorderedList, UnorderedWhileOn, UnorderedSet)
	s.Key = pick(g.generator, "", nameName, nameName+","+portName)
	s.HasServerElement = s.Order == UnorderedList && s.Key != "" && g.percent(25)
	s.BlockAttributes = []*Attribute{
		{Name: nameName, Helper: pick(g.generator, NoHelper, FoldCaseHelper), IsRequired: true},
		{Name: portName, Helper: IntegerHelper, IsRequired: true},
		{Name: modeName, Helper: NoHelper},
	}
	for range 1 + g.IntN(3) {
		s.BlockAttributes = append(s.BlockAttributes, g.generateAttribute(true))
	}
}

func (g *scenarioGenerator) generateAttribute(isInBlock bool) *Attribute {
	for {
		a := g.generateCandidate(isInBlock)
		if g.isSupported(a, isInBlock) {
			a.Name = g.name("value")
			return a
		}
	}
}

func (g *scenarioGenerator) generateCandidate(isInBlock bool) *Attribute {
	a := &Attribute{Helper: pick(g.generator,
		NoHelper, IntegerHelper, FoldCaseHelper, FoldCaseHelper, FoldCaseHelper, JSONHelper, Float32Helper, OmittedIsHelper, OmittedIsHelper,
		OmittedKeepsHelper, IgnoreHelper, IgnoreHelper, IgnoreHelper, IgnoreUnrecordedHelper, UpperStateFuncHelper, DigestStateFuncHelper,
		WriteOnlyHelper, WriteOnlyHelper,
	)}
	// Each digest takes a tenth of a second or more.
	if a.Helper == WriteOnlyHelper && !isInBlock && g.percent(4) {
		a.Helper = TrackWriteOnlyHelper
	}
	if g.percent(45) {
		a.Rule = pick(g.generator, StaticReplace, StaticReplace, ReplaceAlways, ReplaceOnChange, ReplaceOnChange, ForbidChange, WarnOnChange)
	}
	switch a.Helper {
	case NoHelper, FoldCaseHelper, OmittedIsHelper:
		if a.Helper != NoHelper {
			a.Guard = pick(g.generator, NoGuard, NoGuard, WhenOn, WhenOn, WhenConfigured)
		}
		a.IsMapKey, a.IsSensitive = g.percent(25), g.percent(25)
		a.IsRenamed = !isInBlock && !a.IsMapKey && a.Guard == NoGuard && a.Helper != OmittedIsHelper && g.percent(50)
	case IgnoreHelper:
		a.Guard = pick(g.generator, NoGuard, NoGuard, NoGuard, WhenOn, WhileOn, UnlessOff, WhileSet)
		a.IsMapKey, a.IsSensitive = g.percent(15), g.percent(50)
	case JSONHelper:
		a.IsMapKey, a.IsSensitive = g.percent(25), g.percent(25)
		if g.percent(50) {
			a.Rule = ReplaceOnType
		}
	case IgnoreUnrecordedHelper:
		a.IsMapKey, a.IsSensitive = g.percent(15), true
	case DigestStateFuncHelper, WriteOnlyHelper, TrackWriteOnlyHelper:
		a.IsSensitive = true
	}
	return a
}

// isSupported reports whether the SDK and the documentation of the helpers allow a.
func (g *scenarioGenerator) isSupported(a *Attribute, isInBlock bool) bool {
	isInSet := isInBlock && g.schema.Order == UnorderedSet
	switch {
	case g.target.IsFramework && (a.Helper == UpperStateFuncHelper || a.Helper == DigestStateFuncHelper):
		return false
	case a.isWriteOnly() && isInSet:
		return false
	case a.Helper == OmittedKeepsHelper && isInSet && !g.target.IsFramework:
		// SDKv2 suppresses a set as a whole, so one block cannot keep a value while another changes.
		return false
	case a.Helper == WriteOnlyHelper:
		return a.Rule == NoRule
	case a.Helper == TrackWriteOnlyHelper, a.IsRenamed:
		return a.Rule == NoRule || a.Rule == ReplaceOnChange
	case a.IsMapKey && a.Rule == StaticReplace:
		return false
	case isInBlock && g.schema.Key == "" && a.Rule != NoRule:
		// A transition needs to know which prior element a block has.
		return a.Rule.includesUnmatched()
	}
	return true
}

// generateValue returns a value of a for object, or nil.
func (g *scenarioGenerator) generateValue(a *Attribute, object Object) any {
	prefix := ""
	if a.IsSensitive {
		prefix = sensitiveMarker + "-"
	}
	allowsEmpty := g.schema.NullRule != NullIsDistinct && !a.IsMapKey && !a.IsRenamed
	switch {
	case g.percent(20):
		return nil
	case a.Name == modeName:
		return pick(g.generator, "on", "on", "off")
	case a.isOwned():
		return fmt.Sprintf("%sv%d of %s", prefix, g.IntN(3), getElementID(object))
	case a.Helper == IntegerHelper && g.schema.NullRule == NullEqualsZero:
		return pick(g.generator, "0", "1", "2")
	case a.Helper == IntegerHelper:
		return pick(g.generator, "1", "2")
	case a.Helper == Float32Helper:
		return pick(g.generator, "0.001", "0.0010000000474974513", "0.1", "0.10000000149011612", "0.0011")
	case a.Helper == OmittedIsHelper && g.percent(50):
		return serverDefault
	case a.Helper == JSONHelper:
		layout := pick(g.generator, `{"size":%d,"type":%q}`, `{ "type": %[2]q, "size": %[1]d }`)
		return fmt.Sprintf(layout, g.IntN(2), prefix+pick(g.generator, "a", "a", "b"))
	case allowsEmpty && a.Helper != OmittedIsHelper && g.percent(10):
		return ""
	}
	return g.generateWord(prefix)
}

func (g *scenarioGenerator) generateWord(prefix string) string {
	word := prefix + pick(g.generator, "ab", "ab", "cd")
	return pick(g.generator, word, strings.ToUpper(word))
}

// setValue returns object with a new value for a, under either name if a is renamed.
func (g *scenarioGenerator) setValue(object Object, a *Attribute) Object {
	value := g.generateValue(a, object)
	if !a.IsRenamed {
		return with(object, a.Name, value)
	}
	if g.percent(50) {
		value = g.schema.resolveAliases(object, nil)[a.Name]
	}
	return with(with(with(object, a.Name, nil), a.oldName(), nil), pick(g.generator, a.Name, a.oldName()), value)
}

func (g *scenarioGenerator) generateConfig() Object {
	config := Object{}
	for _, a := range g.schema.Attributes {
		config = g.setValue(config, a)
	}
	if g.schema.hasBlocks() {
		for range 2 + g.IntN(2) {
			config = g.insertElement(config)
		}
	}
	if g.schema.hasLabels() {
		config = g.editLabels(g.editLabels(config))
	}
	return config
}

// insertElement returns config unchanged if it already has the generated id.
func (g *scenarioGenerator) insertElement(config Object) Object {
	element := Object{nameName: pick(g.generator, "ann", "bob", "cy", "dee", "eve"), portName: "80"}
	if g.schema.Key != nameName {
		element = Object{nameName: pick(g.generator, "ann", "bob", "cy"), portName: pick(g.generator, "80", "443")}
	}
	if findElement(config, element) != nil {
		return config
	}
	for _, a := range g.schema.BlockAttributes {
		if !a.IsRequired {
			element = g.setValue(element, a)
		}
	}
	elements := slices.Clone(asList(config[usersName]))
	return with(config, usersName, slices.Insert(elements, g.IntN(len(elements)+1), any(element)))
}

func (g *scenarioGenerator) editConfig(config Object) Object {
	switch {
	case g.schema.hasLabels() && g.percent(40):
		return g.editLabels(config)
	case g.schema.hasBlocks() && g.percent(70):
		return g.editElements(config)
	}
	return g.setValue(config, pick(g.generator, g.schema.Attributes...))
}

func (g *scenarioGenerator) editElements(config Object) Object {
	elements := slices.Clone(asList(config[usersName]))
	if len(elements) == 0 || g.percent(12) {
		return g.insertElement(config)
	}
	index := g.IntN(len(elements))
	element, a := asObject(elements[index]), pick(g.generator, g.schema.BlockAttributes...)
	switch {
	case g.percent(12):
		elements = without(elements, index)
	case g.percent(30):
		elements = append(elements[1:], elements[0])
	case a.Name == nameName && a.Helper == FoldCaseHelper:
		name := asString(element[nameName])
		elements[index] = with(element, nameName, pick(g.generator, strings.ToUpper(name), strings.ToLower(name)))
	case a.IsRequired:
		elements[index] = g.setValue(element, g.schema.BlockAttributes[len(g.schema.BlockAttributes)-1])
	default:
		elements[index] = g.setValue(element, a)
	}
	return with(config, usersName, elements)
}

func (g *scenarioGenerator) getLabelPrefix() string {
	if g.schema.HasSensitiveLabels {
		return sensitiveMarker + "-"
	}
	return ""
}

func (g *scenarioGenerator) generateDefaultLabels() map[string]string {
	labels, prefix := map[string]string{}, g.getLabelPrefix()
	for range g.IntN(3) {
		labels[prefix+pick(g.generator, "env", "owner")] = g.generateWord(prefix)
	}
	return labels
}

// editLabels sets or deletes one label. It can also move the aliased value between the map and the attribute.
func (g *scenarioGenerator) editLabels(config Object) Object {
	prefix := g.getLabelPrefix()
	key := prefix + pick(g.generator, "env", "team")
	value := pick[any](g.generator, nil, g.generateWord(prefix), g.generateWord(prefix))
	if g.schema.HasKeyAlias && g.percent(60) {
		if g.percent(40) {
			value = asObject(g.schema.resolveAliases(config, nil)[labelsName])[aliasKey]
		}
		key, config = aliasKey, with(config, aliasName, nil)
		if g.percent(50) {
			config[aliasName], value = value, nil
		}
	}
	labels := with(asObject(config[labelsName]), key, value)
	maps.DeleteFunc(labels, func(_ string, v any) bool { return v == nil })
	if len(labels) == 0 {
		return with(config, labelsName, nil)
	}
	return with(config, labelsName, labels)
}

// addUnknown returns config with one configured primitive unknown, if the selected object has any.
func (g *scenarioGenerator) addUnknown(config Object) Object {
	names := slices.DeleteFunc(slices.Sorted(maps.Keys(config)), func(name string) bool { return isEmpty(config[name]) || name == portName })
	if len(names) == 0 {
		return config
	}
	name := pick(g.generator, names...)
	if len(asList(config[usersName])) > 0 && g.percent(40) {
		name = usersName
	}
	switch value := config[name].(type) {
	case []any:
		elements, index := slices.Clone(value), g.IntN(len(value))
		elements[index] = g.addUnknown(asObject(value[index]))
		return with(config, name, elements)
	case Object:
		return with(config, name, g.addUnknown(value))
	}
	return with(config, name, Unknown{config[name]})
}
