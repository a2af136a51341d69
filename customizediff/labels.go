package customizediff

import (
	"errors"
	"maps"

	"github.com/hashicorp/terraform-plugin-sdk/v2/helper/schema"

	"github.com/tfschemakit/tfschemakit/internal/engine"
	"github.com/tfschemakit/tfschemakit/internal/sdkv2"
	"github.com/tfschemakit/tfschemakit/rule"
)

// DefaultLabels is a [Rule] that plans a computed map: the provider's default labels,
// merged with the resource's, which take precedence. A change to the defaults then shows on
// every resource.
//
// While any label, or the defaults, are unknown, so is the whole computed map. A
// null label is absent and leaves its default in place.
type DefaultLabels struct {
	// Labels is the path of the map that the user writes. It may lie in a block, as metadata.0.labels does.
	Labels string
	// All names the top-level Computed map. It must be Sensitive if Labels is.
	All string
	// Defaults returns the provider's labels. Return known as false if its
	// raw config had them unknown. meta is nil until the provider is configured.
	Defaults func(meta any) (labels map[string]string, known bool)
	// IgnoreKey, if set, selects the server-managed labels. Set omits
	// them from both maps, unless the user or the defaults set them too.
	IgnoreKey func(key string) bool
}

// Merged returns the labels that Create and Update are to send.
func (l DefaultLabels) Merged(d *schema.ResourceData, meta any) map[string]string {
	defaults, _ := l.Defaults(meta)
	merged := make(map[string]string)
	maps.Copy(merged, defaults)
	maps.Copy(merged, sdkv2.GetMapWithAliases(d, l.Labels))
	return merged
}

// Set stores the labels that Read found: all of them in All, and in Labels those
// that the user sets or that are not defaults. If Labels lies in a block, set
// that block first.
func (l DefaultLabels) Set(d *schema.ResourceData, meta any, remote map[string]string) error {
	if isSet, err := sdkv2.SetSplitMap(d, l.Labels, remote); isSet {
		return err
	}
	defaults, known := l.Defaults(meta)
	own, all := engine.SplitLabels(remote, sdkv2.GetPlannedMap(d, l.Labels), defaults, known, l.IgnoreKey)
	return errors.Join(sdkv2.SetMap(d, l.Labels, own), d.Set(l.All, all))
}

// AddTo implements [Rule].
func (l DefaultLabels) AddTo(c engine.Compiler) { rule.DefaultLabels(l).AddTo(c) }
