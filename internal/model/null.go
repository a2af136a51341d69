package model

import "slices"

// NullEquality selects the values that are semantically equal to null.
type NullEquality uint8

const (
	// NullIsDistinct makes null equal only to itself, as in the framework.
	NullIsDistinct NullEquality = iota
	// NullEqualsEmpty makes a null attribute equal to "" and to an empty collection.
	NullEqualsEmpty
	// NullEqualsZero adds 0, false and null elements, as in SDKv2.
	NullEqualsZero
)

// nullString represents a null that equals no other value.
const nullString = "\x00null"

// IsOmitted reports whether the configuration omits the attribute n, whose configured value is v.
func (n *Node) IsOmitted(v Value) bool {
	if v.IsNull() || v.Defaulted {
		return true
	}
	return n.Block && v.IsKnownNonNull() && n.IsCollection() && len(v.Items) == 0
}

// IsEmpty reports whether v is null, "" or an empty collection. Under NullEqualsZero
// it is also true for 0 and false. A known object is never empty.
func (n *Node) IsEmpty(v Value) bool {
	switch {
	case !v.IsKnownNonNull():
		return v.IsNull()
	case n.IsPrimitive():
		return v.Primitive == n.formatNull(max(n.NullEquality, NullEqualsEmpty))
	}
	return n.IsCollection() && len(v.Items) == 0
}

// IsZero is [Node.IsEmpty], and is always true for 0 and false.
func (n *Node) IsZero(v Value) bool {
	if v.IsKnownNonNull() && n.IsPrimitive() && v.Primitive == formatZero(n.Kind) {
		return true
	}
	return n.IsEmpty(v)
}

// EqualsNull reports whether v is null, or equals null under n's NullEquality.
func (n *Node) EqualsNull(v Value) bool {
	if n.distinguishesNull() {
		return v.IsNull()
	}
	return n.IsEmpty(v)
}

// distinguishesNull is false for blocks, because Terraform has no null list of blocks.
func (n *Node) distinguishesNull() bool { return n.NullEquality == NullIsDistinct && !n.Block }

// formatNull returns the primitive that null equals under nullEquality.
func (n *Node) formatNull(nullEquality NullEquality) string {
	switch {
	case nullEquality == NullEqualsZero:
		return formatZero(n.Kind)
	case nullEquality == NullIsDistinct:
		return nullString
	case n.IsElement():
		// Only an attribute can be omitted, so a null element is not "".
		return nullString
	}
	// No number or bool is represented as "".
	return ""
}

func formatZero(kind Kind) string {
	switch kind {
	case Number:
		return "0"
	case Bool:
		return "false"
	}
	return ""
}

// formatPrimitive returns a known primitive, with null replaced by the value that it stands for.
func (n *Node) formatPrimitive(v Value, nullEquality NullEquality) string {
	switch {
	case !v.IsNull():
		return v.Primitive
	case n.HasServerDefault():
		return n.ServerDefault.Primitive
	}
	return n.formatNull(nullEquality)
}

// isUnsetInState reports whether the prior value records nothing for the attribute.
func (n *Node) isUnsetInState(prior Value) bool {
	switch {
	case n.HasDistinctNull && !n.Block:
		return prior.IsNull()
	case n.Kind != Number && n.Kind != Bool:
		return n.IsEmpty(prior)
	case n.StoresZeroValue:
		return n.IsZero(prior)
	}
	return prior.IsNull()
}

// isUnconfiguredComputed reports whether n is a Computed attribute that keeps its
// prior value because the configuration omits it.
func (n *Node) isUnconfiguredComputed(config, prior Value) bool {
	switch {
	case !n.Computed, !n.IsOmitted(config):
		return false
	case config.Defaulted:
		// The default is planned, not the prior value.
		return false
	case !n.Removable, prior.Defaulted:
		return true
	}
	return !n.containsArgument(prior)
}

// containsArgument reports whether v has a field that only the configuration can have set.
func (n *Node) containsArgument(v Value) bool {
	if n.IsCollection() {
		return slices.ContainsFunc(v.Items, n.Elem.containsArgument)
	}
	for i, field := range n.Fields {
		switch value := v.At(i); {
		case !field.IsConfigurable(), !value.IsKnownNonNull():
		case !field.Computed:
			return true
		case field.Removable && field.containsArgument(value):
			return true
		}
	}
	return false
}

// isAbsentEntry reports whether an entry of the map n equals an absent key.
func (n *Node) isAbsentEntry(entry Value) bool {
	return entry.IsNull() && n.NullEquality == NullEqualsZero
}
