package rule

import (
	"fmt"
	"slices"
	"strings"

	"github.com/tfschemakit/tfschemakit/equiv"
	"github.com/tfschemakit/tfschemakit/internal/attrpath"
	"github.com/tfschemakit/tfschemakit/internal/engine"
	"github.com/tfschemakit/tfschemakit/internal/model"
)

// KeyCheck checks the keys of one map. [KeyCheck.In] makes it a rule.
//
// A key whose value is null is absent. A key whose value is unknown is checked
// once that is known. Messages name the key, unless the map is sensitive.
type KeyCheck engine.KeyCheck

// ReservedKeys rejects each of keys.
func ReservedKeys(keys ...string) KeyCheck {
	return newReservedCheck(keys, func(key, reserved string) bool { return key == reserved }, func(key string) (string, string) {
		return fmt.Sprintf("the key %q is reserved", key), "the key is reserved"
	})
}

// ReservedPrefixes rejects each key that starts with one of prefixes.
func ReservedPrefixes(prefixes ...string) KeyCheck {
	return newReservedCheck(prefixes, strings.HasPrefix, func(prefix string) (string, string) {
		detail := fmt.Sprintf("keys that start with %q are reserved", prefix)
		return detail, detail
	})
}

func newReservedCheck(names []string, matches func(key, name string) bool, describe func(name string) (detail, redactedDetail string)) KeyCheck {
	names = slices.Clone(names)
	return KeyCheck(engine.NewKeyCheck("Reserved key", func(keys []string, report func(engine.KeyError)) {
		for _, key := range keys {
			if i := slices.IndexFunc(names, func(name string) bool { return matches(key, name) }); i >= 0 {
				detail, redactedDetail := describe(names[i])
				report(engine.KeyError{Key: key, Detail: detail, RedactedDetail: redactedDetail})
			}
		}
	}))
}

// DistinctKeys rejects keys that are equal under f, as Env and env are under equiv.FoldCase.
func DistinctKeys(f equiv.Form) KeyCheck {
	if f == nil {
		panic("DistinctKeys: the form is nil")
	}
	return KeyCheck(engine.NewKeyCheck("Colliding keys", func(keys []string, report func(engine.KeyError)) {
		first := make(map[string]string, len(keys))
		for _, key := range keys {
			id := model.NormalizeKey(f, key)
			if earlier, seen := first[id]; seen {
				report(engine.KeyError{Key: key, Detail: fmt.Sprintf("the API takes it for the key %q", earlier), RedactedDetail: "the API takes it for another key"})
			} else {
				first[id] = key
			}
		}
	}))
}

// In returns the rule that checks the maps at paths.
func (k KeyCheck) In(paths ...string) Rule {
	check := engine.KeyCheck(k)
	return ruleFunc(func(c engine.Compiler) {
		if check.IsEmpty() {
			c.Errors.Addf("a KeyCheck is empty")
		}
		for _, target := range c.ResolveAll("KeyCheck.In", paths, engine.Map) {
			c.AddCheck(func(r *engine.Run) {
				for change := range r.Walk(target, model.FromConfig, nil) {
					check.Run(listPresentKeys(change), func(summary string, keyError engine.KeyError) {
						if change.IsSensitive() {
							keyError.Detail = keyError.RedactedDetail
						}
						path := getEntryPath(change, keyError.Key)
						r.Report(path, summary, "%s cannot be set: %s.", path, keyError.Detail)
					})
				}
			})
		}
	})
}

// DisjointKeys lets a key be in only one of the maps at paths, such as env and
// secret_env. Under a shared *, it applies to each block by itself. Keys are read
// as by a [KeyCheck].
func DisjointKeys(paths ...string) Rule {
	return ruleFunc(func(c engine.Compiler) {
		targets := c.ResolveAll("DisjointKeys", paths, engine.Map)
		if len(paths) == 1 {
			c.Errors.Addf("DisjointKeys needs two or more paths, and has %q", paths)
		}
		for i, target := range targets {
			for _, earlier := range targets[:i] {
				c.AddCheck(func(r *engine.Run) { checkDisjoint(r, earlier, target) })
			}
		}
	})
}

func checkDisjoint(r *engine.Run, earlier, later model.Target) {
	mapsByKey := make(map[*model.Change]map[string]*model.Change)
	for change := range r.Walk(later, model.FromConfig, nil) {
		shared := change.FindSharedElement(earlier)
		if mapsByKey[shared] == nil {
			mapsByKey[shared] = indexMapsByKey(r, earlier, shared)
		}
		for _, key := range listPresentKeys(change) {
			otherMap := mapsByKey[shared][key]
			if otherMap == nil {
				continue
			}
			path := getEntryPath(change, key)
			if otherMap.IsSensitive() { // to name the key here would tell that it is there too
				path[len(path)-1] = attrpath.Step{Kind: attrpath.Every}
			}
			r.Report(path, "Key in two maps", "%s is also in %s. Keep one of them.", path, otherMap.RedactedPath())
		}
	}
}

// indexMapsByKey maps each key of the maps that t selects to a map that has it.
func indexMapsByKey(r *engine.Run, target model.Target, within *model.Change) map[string]*model.Change {
	mapsByKey := make(map[string]*model.Change)
	for change := range r.Walk(target, model.FromConfig, within) {
		for _, key := range listPresentKeys(change) {
			mapsByKey[key] = change
		}
	}
	return mapsByKey
}

func getEntryPath(m *model.Change, key string) attrpath.Path {
	return m.Child(attrpath.Step{Kind: attrpath.Key, Name: key}).RedactedPath()
}

// listPresentKeys returns, in order, the keys that a configured map is known to have.
func listPresentKeys(m *model.Change) []string {
	var keys []string
	for _, entry := range m.Config.Items {
		if entry.IsKnownNonNull() {
			keys = append(keys, entry.Key)
		}
	}
	return keys
}
