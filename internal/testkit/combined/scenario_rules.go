package combined

import (
	"fmt"
	"slices"
	"strings"

	"github.com/tfschemakit/tfschemakit/equiv"
	"github.com/tfschemakit/tfschemakit/rule"
)

// blockPrefix starts the path of a field of the blocks.
const blockPrefix = usersName + ".*."

// getPath returns the path of a, in the object at prefix.
func (a *Attribute) getPath(prefix string) string {
	if a.IsMapKey {
		return fmt.Sprintf("%s%s[%q]", prefix, settingsName, a.Name)
	}
	return prefix + a.Name
}

// buildCondition returns the condition of WhenOn or WhenConfigured, in the object at prefix.
func (g Guard) buildCondition(prefix string) rule.Condition {
	if g == WhenConfigured {
		return rule.IsConfigured(prefix + modeName)
	}
	return rule.Equals(prefix+modeName, "on")
}

func isServerKey(key string) bool {
	name, _, _ := strings.Cut(key, ",")
	return isServers(name)
}

func hasSensitiveMapKey(attributes []*Attribute) bool {
	return slices.ContainsFunc(attributes, func(a *Attribute) bool { return a.IsMapKey && a.IsSensitive })
}

func (s *ScenarioSchema) buildKeyAlias() rule.KeyAlias {
	return rule.KeyAlias{Attribute: aliasName, Map: labelsName, Key: aliasKey}
}

func (api *scenarioAPI) buildDefaultLabels() rule.DefaultLabels {
	return rule.DefaultLabels{Labels: labelsName, All: allLabelsName, Defaults: api.getDefaultLabels}
}

// buildRules returns the rules that both SDKs share.
func (s *ScenarioSchema) buildRules(api *scenarioAPI) (rules []rule.Rule) {
	for _, a := range s.Attributes {
		rules = append(rules, a.buildRules("")...)
	}
	for _, a := range s.BlockAttributes {
		rules = append(rules, a.buildRules(blockPrefix)...)
	}
	// IgnoreExtra needs the key on the list itself.
	if s.Key != "" && !s.HasServerElement {
		rules = append(rules, rule.PairBy(usersName, s.Key, nil))
	}
	if s.HasKeyAlias {
		rules = append(rules, s.buildKeyAlias())
	}
	if s.HasDefaultLabels {
		rules = append(rules, api.buildDefaultLabels())
	}
	if s.SlugInput != nil {
		rules = append(rules, rule.SetFrom(slugName, deriveSlug, s.SlugInput.getPath("")))
	}
	return rules
}

func (a *Attribute) buildRules(prefix string) (rules []rule.Rule) {
	path := a.getPath(prefix)
	if a.IsRenamed {
		renamed := rule.Renamed{From: a.oldName(), To: a.Name}
		if a.Rule == ReplaceOnChange {
			renamed.ReplaceOn = rule.AnyChange
		}
		return []rule.Rule{renamed}
	}
	if a.Helper == TrackWriteOnlyHelper {
		rules = append(rules, rule.TrackWriteOnly(path, a.digestName()))
	}
	switch a.Rule {
	case ReplaceAlways:
		rules = append(rules, rule.ReplaceIf(rule.Always, path))
	case ReplaceOnChange:
		rules = append(rules, rule.ReplaceOn(rule.AnyChange, path))
	case ReplaceOnType:
		rules = append(rules, rule.ReplaceOn(rule.AnyChange.At(equiv.JSONAt("type")), path))
	case ForbidChange:
		rules = append(rules, rule.Forbid(rule.AnyChange, forbidReason, path))
	case WarnOnChange:
		rules = append(rules, rule.Warn(rule.Forbid(rule.AnyChange, forbidReason, path)))
	}
	return rules
}
