package model

import (
	"slices"
)

// GetPriorValue returns the current value, with the server default for an omitted primitive.
func (c *Change) GetPriorValue() Value {
	n := c.ResolveConditions().Node
	switch {
	case !n.HasServerDefault(), !c.hasPriorParent():
		return c.Prior
	case c.Prior.IsNull():
		return n.ServerDefault
	case n.NullEquality == NullEqualsZero && n.Kind == String && n.IsEmpty(c.Prior) && c.Config.IsNull():
		// SDKv2 stores "" for an omitted string, and the configuration still omits this one.
		return n.ServerDefault
	}
	return c.Prior
}

// GetPlannedValue returns the value after apply. Whatever does not really change has its prior value.
func (c *Change) GetPlannedValue() Value {
	n := c.Node
	switch {
	case n.WriteOnly:
		return c.Config
	case c.usesPriorValue:
		return c.GetPriorValue()
	case !c.hasConfigParent():
		return c.Config
	case c.isUnchanged():
		return c.GetPriorValue()
	case c.Prior.IsUnknown() && n.needsIdentity && c.View.isInCondition():
		// The element has no match yet, and its prior value may be preserved.
		return UnknownValue
	case n.Computed && n.IsOmitted(c.Config) && !c.Config.Defaulted:
		return UnknownValue
	case c.Config.IsNull():
		return c.ResolveConditions().Node.ServerDefault
	case c.Config.IsUnknown(), n.IsPrimitive():
		return c.Config
	}
	return NewComposite(c.getPlannedItems())
}

func (c *Change) isUnchanged() bool {
	switch {
	case !c.hasPriorParent(), c.Prior.IsUnknown():
		return false
	case c.Prior.IsNull() && !c.Node.IsEmpty(c.Config):
		// State has no value to preserve, so the configured one says more.
		return false
	}
	return c.Differs() == False
}

func (c *Change) getPlannedItems() (items []Value) {
	for _, field := range c.Node.Fields {
		items = append(items, c.Child(field.Step()).GetPlannedValue())
	}
	if !c.Node.IsCollection() {
		return items
	}
	for _, element := range c.ListElements(nil) {
		if !element.IsRemoved() {
			items = append(items, element.GetPlannedValue().WithKey(element.Step.Name))
		}
	}
	return items
}

// EqualsLiteral reports whether v, a value at c, equals an author's literal. The
// literal is compared as a configured value, and null counts as "".
func (c *Change) EqualsLiteral(v, literal Value) bool {
	n := c.ResolveConditions().Node
	format := func(v Value) string {
		if v.IsNull() {
			return n.formatNull(max(n.NullEquality, NullEqualsEmpty))
		}
		return v.Primitive
	}
	if n.EqualStrings(format(literal), format(v)) {
		return true
	}
	return c.newComparer().applyMatches(n, literal, format(v)) == True
}

// IsEmpty reports whether v, a value at c, is empty apart from server-managed items.
func (c *Change) IsEmpty(v Value) bool {
	n := c.ResolveConditions().Node
	switch {
	case len(n.ServerManaged) == 0, !v.IsKnownNonNull():
		return n.IsEmpty(v)
	case len(c.Config.Items) > 0 && !Identical(v, c.Prior):
		// The items are configured, so they count whatever their names are.
		return n.IsEmpty(v)
	}
	return !slices.ContainsFunc(v.Items, func(item Value) bool { return !n.IsServerManagedItem(item) })
}
