package fwequiv

import (
	"slices"
	"strings"

	"github.com/tfschemakit/tfschemakit/internal/declare"
	"github.com/tfschemakit/tfschemakit/internal/fw"
	"github.com/tfschemakit/tfschemakit/internal/model"
)

// IgnoreKeyPrefixes is [IgnoreKeysFunc] for the keys that start with one of prefixes.
func IgnoreKeyPrefixes(prefixes ...string) Modifier {
	if slices.Contains(prefixes, "") {
		panic("fwequiv.IgnoreKeyPrefixes: an empty prefix matches every key; use IgnoreUnconfigured")
	}
	prefixes = slices.Clone(prefixes)
	return newAttachedModifier("IgnoreKeyPrefixes", declare.ServerKeys(func(key string) bool {
		return slices.ContainsFunc(prefixes, func(prefix string) bool { return strings.HasPrefix(key, prefix) })
	}))
}

// IgnoreKeys is [IgnoreKeysFunc] for whole keys: "owner" does not match "owner2".
func IgnoreKeys(keys ...string) Modifier {
	keys = slices.Clone(keys)
	return newAttachedModifier("IgnoreKeys", declare.ServerKeys(func(key string) bool { return slices.Contains(keys, key) }))
}

// IgnoreKeysFunc selects the keys that the server adds to a map. They are omitted
// from state, so Update does not receive them. If the config sets such a key, it
// is stored and compared like any other, and removing it is a change.
func IgnoreKeysFunc(isServerManaged func(key string) bool) Modifier {
	if isServerManaged == nil {
		panic("fwequiv.IgnoreKeysFunc: the function is nil")
	}
	return newAttachedModifier("IgnoreKeysFunc", declare.ServerKeys(isServerManaged), isServerManaged)
}

// IgnoreProviderKeys is [IgnoreKeysFunc] for keys that the provider's
// configuration names, as an ignore_tags block does. meta is the provider's data.
// Until the provider is configured, no key is ignored and isIgnored is not called.
func IgnoreProviderKeys(isIgnored func(meta any, key string) bool) Modifier {
	if isIgnored == nil {
		panic("fwequiv.IgnoreProviderKeys: the function is nil")
	}
	return newAttachedModifier("IgnoreProviderKeys", func(c declare.Context) {
		getMeta := fw.GetMetaFunc(c)
		declare.ServerKeys(func(key string) bool {
			meta := getMeta()
			return meta != nil && isIgnored(meta, key)
		})(c)
	}, isIgnored)
}

// IgnoreExtra is [IgnoreKeysFunc] for the elements that the server adds to a list
// or set. Objects need a [Key] on the same attribute. isServerManaged then
// receives the key's value, with the values of several fields joined by commas.
func IgnoreExtra(isServerManaged func(element string) bool) Modifier {
	if isServerManaged == nil {
		panic("fwequiv.IgnoreExtra: the function is nil")
	}
	return newAttachedModifier("IgnoreExtra", declareServerElements(isServerManaged), isServerManaged)
}

// IgnoreUnconfigured is for a set, list or map that other resources also fill.
// State contains only the configured members, so the members to add and remove in
// Update are the difference between the plan and the prior state. A configured
// member that is missing from the API's response shows as drift.
//
// Every member that is already in state counts as configured, and an import stores
// none. Objects need a [Key] on the same attribute.
func IgnoreUnconfigured() Modifier {
	matchAll := func(string) bool { return true }
	return newAttachedModifier("IgnoreUnconfigured", func(c declare.Context) {
		c.Node.StoresOnlyConfigured = true
		if c.Node.Kind == model.Map {
			declare.ServerKeys(matchAll)(c)
			return
		}
		declareServerElements(matchAll)(c)
	})
}

func declareServerElements(isServerManaged func(string) bool) declare.Declaration {
	return func(c declare.Context) {
		if c.Node.IsObjectCollection() {
			declare.ServerBlocks(isServerManaged)(c)
			return
		}
		declare.ServerElements(isServerManaged)(c)
	}
}
