package rule

import (
	"maps"

	"github.com/tfschemakit/tfschemakit/internal/decision"
	"github.com/tfschemakit/tfschemakit/internal/engine"
	"github.com/tfschemakit/tfschemakit/internal/model"
)

// DefaultLabels is a [Rule] that plans a computed map: the provider's default
// labels, overridden by the resource's own. A change to the defaults then shows
// on every resource.
//
// While any label, or the defaults, are unknown, so is the whole computed map. A
// null label is absent and leaves its default in place. The computed map has the
// forms of Labels, and includes the value of a [KeyAlias] for that map.
//
// Under fwequiv.Attach, Create, Read and Update see all the labels in Labels, as
// the API does. Send that map, and store the API's map there. Attach then
// divides it between Labels and All.
type DefaultLabels struct {
	// Labels is the path of the map that the user writes. It can be in a block, as metadata.0.labels is.
	Labels string
	// All is the path of the Computed map. It must be sensitive if Labels is, and on SDKv2
	// top-level. On the framework both paths can start with the same *, as pools.*.labels does.
	All string
	// Defaults returns the provider's labels. Return isKnown as false if they are
	// unknown in its configuration. meta is nil until the provider is configured.
	Defaults func(meta any) (labels map[string]string, isKnown bool)
	// IgnoreKey, if set, selects the labels that the server adds. They are left
	// out of both maps, unless the user or the defaults set them too.
	IgnoreKey func(key string) bool
}

var defaultLabelsSource = decision.NewSource("DefaultLabels")

// AddTo implements [Rule].
func (l DefaultLabels) AddTo(c engine.Compiler) {
	labels, hasLabels := c.Resolve(l.Labels, engine.StringMap)
	all, hasAll := c.ResolveSettable(l.All, engine.StringMap.And("that is Computed and not Optional", func(n *model.Node) bool {
		return n.Computed && !n.Optional
	}))
	if l.Defaults == nil {
		c.Errors.Addf("DefaultLabels has no Defaults function")
	}
	if !hasLabels || !hasAll {
		return
	}
	c.RejectSensitiveCopy("DefaultLabels", labels, all)
	c.AddSplitValue("DefaultLabels", engine.SplitValue{Primary: labels, Secondary: all, Join: joinLabels, Split: l.split, IsMapPart: true})
	if !labels.Path.HasEvery() {
		c.Resource.Redirects = append(c.Resource.Redirects, model.Redirect{Target: labels, Convert: func(view *model.View, source model.ValueSource, change *model.Change) *model.Change {
			if source != model.FromChanges {
				return change
			}
			return addRemoteLabels(change, view.GetChange(all, model.FromPrior).Prior)
		}})
	}
	var aliases []engine.SplitValue
	c.Defer(func() {
		aliases = c.FindAliases(labels)
		all.Node().AddFormsFrom(labels.Node())
	})
	planValue(c, defaultLabelsSource, all, func(r *engine.Run, change *model.Change) model.Value {
		return l.mergeDefaults(r.Meta, readLabels(r, labels, aliases, change))
	})
}

// addRemoteLabels adds to the prior value of labels each configured label that the remote object
// already has. State has it only in all if its key is also a default, as after an import.
func addRemoteLabels(labels *model.Change, all model.Value) *model.Change {
	var added []model.Value
	for _, entry := range labels.Config.Items {
		remote := all.Entry(entry.Key)
		switch {
		case labels.Prior.FindKey(entry.Key) >= 0, !remote.IsKnownNonNull(), !entry.IsKnownNonNull():
		case labels.Node.Elem.EqualStrings(entry.Primitive, remote.Primitive):
			added = append(added, remote)
		}
	}
	if added == nil {
		return labels
	}
	return labels.WithValues(labels.Node, model.NewMap(append(added, labels.Prior.Items...)), labels.Config)
}

// readLabels returns the planned value of labels, with the values of its aliases.
func readLabels(r *engine.Run, labels model.Target, aliases []engine.SplitValue, within *model.Change) (planned model.Value) {
	for change := range r.Walk(labels, model.FromPlan, within) {
		planned = change.GetPlannedValue()
	}
	for _, alias := range aliases {
		change := r.GetChange(alias.Secondary, model.FromPlan)
		value := change.GetPlannedValue()
		// The server default of an omitted alias is not a label that the user wrote.
		isServerDefault := change.Config.IsNull() && model.Identical(value, change.ResolveConditions().Node.ServerDefault)
		if !planned.IsUnknown() && !isServerDefault {
			planned = alias.Join(engine.Parts{Primary: planned, Secondary: value}).Primary
		}
	}
	return planned
}

func (l DefaultLabels) mergeDefaults(meta any, labels model.Value) model.Value {
	defaults, isKnown := l.Defaults(meta)
	if !isKnown || labels.ContainsUnknown() {
		return model.UnknownValue
	}
	merged := make(map[string]string, len(defaults)+len(labels.Items))
	maps.Copy(merged, defaults)
	maps.Copy(merged, labels.ToStringMap())
	return model.NewStringMap(merged)
}

func joinLabels(parts engine.Parts) engine.Parts {
	if parts.Secondary.IsKnownNonNull() {
		parts.Primary = parts.Secondary
	}
	return parts
}

func (l DefaultLabels) split(r engine.Response) engine.Parts {
	remote := r.Remote.Primary
	// The CRUD function may have stored the API's labels in All.
	if all := r.Remote.Secondary; len(all.Items) > 0 && !maps.Equal(all.ToStringMap(), r.Prior.Secondary.ToStringMap()) {
		remote = all
	}
	defaults, isKnown := l.Defaults(r.Meta)
	labels, all := engine.SplitLabels(remote.ToStringMap(), r.Prior.Primary.ToStringMap(), defaults, isKnown, l.IgnoreKey)
	parts := engine.Parts{Primary: model.NewStringMap(labels), Secondary: model.NewStringMap(all)}
	// No API stores a null label, but the state must match the plan.
	for _, entry := range r.Prior.Primary.Items {
		if _, isRemote := labels[entry.Key]; entry.IsNull() && !isRemote {
			parts.Primary = parts.Primary.WithEntry(entry)
		}
	}
	// Likewise for a null map.
	if len(parts.Primary.Items) == 0 && r.Prior.Primary.IsNull() {
		parts.Primary = model.Value{}
	}
	return parts
}
