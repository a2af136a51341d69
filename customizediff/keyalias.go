package customizediff

import (
	"errors"
	"maps"

	"github.com/hashicorp/terraform-plugin-sdk/v2/helper/schema"

	"github.com/tfschemakit/tfschemakit/equiv"
	"github.com/tfschemakit/tfschemakit/internal/engine"
	"github.com/tfschemakit/tfschemakit/internal/sdkv2"
	"github.com/tfschemakit/tfschemakit/rule"
)

// KeyAlias is a [Rule] for one API field that a user can write in two ways: as
// an attribute, whose change replaces the resource, or as a key of a map, whose
// change updates it in place.
//
// Writing both is an error. Moving the same value from one to the other is an
// update, and so is a move while the value is unknown. Use [KeyAlias.Merged] in
// Create and Update, and [KeyAlias.Set] in Read. If Attribute is Sensitive, Map must be too.
type KeyAlias struct {
	// Attribute names a top-level string with no ForceNew, Computed, Default or StateFunc.
	Attribute string
	// Map names a top-level map of strings.
	Map string
	// Key is the key in Map that means the same as Attribute.
	Key string
	// Form normalizes the value. It is needed only if neither Attribute nor Map has a helper with that form.
	Form equiv.Form
}

// Merged returns the one map that the API takes, with the value under Key
// whichever way it was written.
func (a KeyAlias) Merged(d *schema.ResourceData) map[string]string {
	merged := sdkv2.GetMapWithAliases(d, a.Map)
	if text, _ := d.Get(a.Attribute).(string); text != "" {
		merged[a.Key] = text
	}
	return merged
}

// Set stores the map that the API returned, with the value where the prior state
// has it. After an import the value is in the map. The user can move it to Attribute
// with no replacement.
func (a KeyAlias) Set(d *schema.ResourceData, remote map[string]string) error {
	if isSet, err := sdkv2.SetSplitMap(d, a.Map, remote); isSet {
		return err
	}
	entries := maps.Clone(remote)
	prior, wasSet := a.Merged(d)[a.Key]
	if text, ok := remote[a.Key]; ok && wasSet && a.Form != nil {
		entries[a.Key] = equiv.Keep(a.Form, prior, text)
	}
	if attribute, _ := d.Get(a.Attribute).(string); attribute == "" {
		return d.Set(a.Map, entries)
	}
	text := entries[a.Key]
	delete(entries, a.Key)
	return errors.Join(d.Set(a.Attribute, text), d.Set(a.Map, entries))
}

// AddTo implements [Rule].
func (a KeyAlias) AddTo(c engine.Compiler) { rule.KeyAlias(a).AddTo(c) }
