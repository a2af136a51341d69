package rule

import (
	"github.com/tfschemakit/tfschemakit/internal/engine"
	"github.com/tfschemakit/tfschemakit/internal/model"
)

// alias is an attribute that is another name for an attribute or for a map key.
type alias struct {
	// attribute is the alias, and original is the value that it stands for.
	attribute, original model.Target
	// container is original, or the map if original is a key.
	container model.Target
}

// addTo rejects a configuration that sets both, and makes CRUD functions see the value only in original.
func (a alias) addTo(c engine.Compiler, ruleName string) {
	c.DeclareReplacement(a.attribute)
	c.RejectForceNew(ruleName, a.attribute)
	c.RejectForceNew(ruleName, a.original)
	// After an import, the value is stored in original.
	c.RejectSensitiveCopy(ruleName, a.attribute, a.original)
	addAtMostOne(c, []model.Target{a.attribute, a.original})
	a.attribute.Node().AddFormsFrom(a.original.Node())
	_, isKey := a.getKey()
	c.AddSplitValue(ruleName, engine.SplitValue{Primary: a.container, Secondary: a.attribute, Join: a.join, Split: a.split, IsAlias: true, IsMapPart: isKey})
}

func (a alias) getKey() (key string, isKey bool) {
	return a.original.Path[len(a.original.Path)-1].Name, len(a.original.Path) > len(a.container.Path)
}

func (a alias) getOriginal(container model.Value) model.Value {
	if key, isKey := a.getKey(); isKey {
		return container.Entry(key).WithKey("")
	}
	return container
}

func (a alias) setOriginal(container, value model.Value) model.Value {
	switch key, isKey := a.getKey(); {
	case !isKey:
		return value
	case value.IsNull():
		return container.WithoutEntry(key)
	default:
		return container.WithEntry(value.WithKey(key))
	}
}

// isSet reports whether the alias has a value. For a map key, "" is none.
func (a alias) isSet(value model.Value) bool {
	if _, isKey := a.getKey(); isKey {
		return !a.attribute.Node().IsEmpty(value)
	}
	return !a.attribute.Node().EqualsNull(value)
}

// holdsValue reports whether the API's value is that of the alias, and not that of original.
func (a alias) holdsValue(attribute, original model.Value) bool {
	switch {
	case !a.isSet(attribute):
		return false
	case !a.isSet(original), attribute.IsUnknown():
		return true
	}
	// SDKv2 suppresses the deletion of a server default, which then stays beside the value that has moved.
	n := a.attribute.Node().WithAllConditions()
	return !n.HasServerDefault() || !n.EqualStrings(attribute.Primitive, n.ServerDefault.Primitive)
}

// findHolders returns the change of the name that has the value before the plan, and of the one that has it afterwards.
// It reads what is written, since an omitted name that is read as its server default would count as set.
func (a alias) findHolders(attribute, original *model.Change) (before, after *model.Change) {
	findHolder := func(attributeValue, originalValue model.Value) *model.Change {
		switch {
		case a.holdsValue(attributeValue, originalValue):
			return attribute
		case a.isSet(originalValue), original.ResolveConditions().Node.HasServerDefault():
			return original
		case attribute.ResolveConditions().Node.HasServerDefault():
			return attribute
		}
		return original
	}
	return findHolder(attribute.Prior, original.Prior), findHolder(attribute.Config, original.Config)
}

func (a alias) join(parts engine.Parts) engine.Parts {
	if !a.holdsValue(parts.Secondary, a.getOriginal(parts.Primary)) {
		return parts
	}
	return engine.Parts{Primary: a.setOriginal(parts.Primary, parts.Secondary)}
}

// split stores the remote value under the name that the user wrote.
func (a alias) split(r engine.Response) engine.Parts {
	prior := a.getOriginal(r.Prior.Primary)
	isInAlias := a.holdsValue(r.Prior.Secondary, prior)
	if isInAlias {
		prior = r.Prior.Secondary
	}
	remote := a.getOriginal(r.Remote.Primary)
	// The CRUD function may have stored the value in the alias itself.
	if !a.isSet(remote) && a.isSet(r.Remote.Secondary) {
		remote = r.Remote.Secondary
	}
	n := a.attribute.Node()
	if n.IsPrimitive() && prior.IsKnownNonNull() && remote.IsKnownNonNull() && n.EqualStrings(prior.Primitive, remote.Primitive) {
		remote = prior
	}
	switch {
	case isInAlias:
		return engine.Parts{Primary: a.setOriginal(r.Remote.Primary, a.getOriginal(r.Prior.Primary)), Secondary: remote}
	case a.isSet(remote):
		return engine.Parts{Primary: a.setOriginal(r.Remote.Primary, remote), Secondary: r.Prior.Secondary}
	}
	return r.Remote
}
