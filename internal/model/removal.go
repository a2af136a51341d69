package model

// RemovesElement reports whether a prior element of a list or set, or a key of a
// map, is removed. An object is identified by its key, or else by the fields that
// only the configuration can set.
func (c *Change) RemovesElement() Tribool {
	c = c.ResolveConditions()
	switch {
	case len(c.Prior.Items) == 0:
		return False
	case c.Config.IsUnknown():
		return Unknown
	case c.Node.Kind == Map:
		return c.removesKey()
	}
	m := c.newComparer().newMatcher(c.Node, c.Config, c.Prior)
	if c.Node.Key != nil {
		m.matchByKey()
	} else {
		m.matchUnchanged()
	}
	m.matchLoosely()
	unkeyed, removed := m.findUnkeyedIndexes(), m.findRemovedIndexes()
	if len(removed) == 0 {
		return False
	}
	// An element with an unknown key may be any of the removed ones.
	possibleCount := len(unkeyed)
	if c.Node.Key == nil {
		possibleCount = m.countPossibleMatches(unkeyed, removed)
	}
	if len(removed) <= possibleCount {
		return Unknown
	}
	return True
}

func (c *Change) removesKey() Tribool {
	removes := False
	forEachKey(c.Config, c.Prior, func(key string, i, j int) bool {
		if j == noIndex || c.Node.IsServerManagedItem(c.Prior.Items[j]) {
			return true
		}
		// An unknown value may turn out null, which SDKv2 reads as absent.
		mayBeAbsent := c.Config.At(i).IsUnknown() && c.Node.NullEquality == NullEqualsZero
		if i == noIndex || mayBeAbsent {
			removes = removes.Or(c.Child(newKeyStep(key)).Differs())
		}
		return removes != True
	})
	return removes
}

// ChangesPrefix reports whether a list no longer starts with all its prior
// elements. If the list has a key, only the keys are compared.
func (c *Change) ChangesPrefix() Tribool {
	c = c.ResolveConditions()
	if c.Node.Unordered || len(c.Prior.Items) == 0 || c.Config.IsUnknown() {
		return c.RemovesElement()
	}
	comparer, elem := c.newComparer(), c.Node.Elem
	if c.Node.Key != nil {
		elem = c.Node.projectKey()
	}
	priorIndexes := comparer.excludeServerManaged(c.Node, c.Config, c.Prior)
	changes := FromBool(len(c.Config.Items) < len(priorIndexes))
	for i := 0; i < len(priorIndexes) && changes != True; i++ {
		changes = changes.Or(comparer.compareChild(newIndexStep(i), elem, c.Config.Items[i], c.Prior.Items[priorIndexes[i]]))
	}
	return changes
}

// ChangesCount reports whether the number of elements changes, apart from server-managed ones.
func (c *Change) ChangesCount() Tribool {
	switch {
	case c.Config.IsUnknown():
		return Unknown
	case c.Node.Kind == Set && len(c.Prior.Items) > 0 && len(c.Config.Items) > 1 && c.Config.ContainsUnknown():
		// Unknown elements of a set may turn out to be duplicates.
		return Unknown
	case c.Node.Kind == Object:
		return FromBool(c.Prior.IsNull() != c.Config.IsNull())
	}
	difference := 0
	for _, element := range c.ListElements(nil) {
		switch {
		case element.IsAdded():
			difference++
		case element.IsRemoved():
			difference--
		}
	}
	return FromBool(difference != 0)
}
