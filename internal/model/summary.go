package model

// summary is what [Node.Finish] derives from a node and the nodes inside it.
type summary struct {
	isFinished bool
	// base is the node that this one is a variant of, or nil.
	base *Node
	// variants has one entry for each conditional in When.
	variants []func() *Node
	// compared contains the indexes of the fields that a comparison reads.
	compared []int
	// maxFormCount is the largest number of forms on one node.
	maxFormCount int

	// isDeclared means that some node has a declaration.
	isDeclared bool
	// hasNoFingerprint means that no fingerprint can represent this node's own equality.
	hasNoFingerprint bool
	// needsSearch means that some values are equal although their fingerprints differ.
	needsSearch bool
	// needsContext means that the comparison reads other attributes.
	needsContext bool
	// hasConditionalDefault means that a conditional changes the value that null stands for.
	hasConditionalDefault bool
	// needsIdentity means that the comparison depends on the [Confidence].
	needsIdentity bool
	// containsObjectCollection means that some node is a list or set of objects.
	containsObjectCollection bool
}

// Finish prepares a top-level node for comparisons. Nothing may be declared afterwards.
func (n *Node) Finish() {
	if n.isFinished {
		return
	}
	// Variants are built on demand. This runs each declaration now, to report its errors.
	n.WithAllConditions()
	n.finish(n.IsConfigurable() || n.IsElement())
}

func (n *Node) finish(isConfigurable bool) {
	if n.isFinished {
		return
	}
	n.isFinished = true
	n.hasConditionalDefault = n.IsPrimitive() && !Identical(n.WithAllConditions().ServerDefault, n.ServerDefault)
	n.prepareVariants(isConfigurable)
	n.summarizeOwnEquality()
	for _, child := range n.Children() {
		child.finish(isConfigurable)
		n.summarizeChild(child)
	}
	n.selectComparedFields(isConfigurable)
}

func (n *Node) summarizeOwnEquality() {
	isOneWay := len(n.Matches)+len(n.ServerManaged)+len(n.AbsentBlockTests)+len(n.When) > 0 || n.EmptyMatchesAny
	n.maxFormCount = len(n.Forms)
	n.needsIdentity = isOneWay || n.IgnoresChanges()
	n.needsContext = n.IsConditional()
	n.hasNoFingerprint = isOneWay || n.Ignored || n.IgnoredWhileUnset || len(n.Joined) > 0
	n.needsSearch = n.hasNoFingerprint || n.PreservesOmitted || n.HasServerDefault()
	n.isDeclared = n.needsSearch || len(n.Forms) > 0 || n.Unordered
	n.containsObjectCollection = n.IsObjectCollection()
}

func (n *Node) summarizeChild(child *Node) {
	// The declaration of a map entry can make the key itself optional.
	if child.IsMapEntry && child.needsSearch {
		n.hasNoFingerprint = true
	}
	n.maxFormCount = max(n.maxFormCount, child.maxFormCount)
	// Each field can be equal under a different one of its forms.
	n.needsSearch = n.needsSearch || child.needsSearch || child.Computed || len(child.Forms) > 1
	n.needsContext = n.needsContext || child.needsContext
	n.needsIdentity = n.needsIdentity || child.needsIdentity
	n.isDeclared = n.isDeclared || child.isDeclared
	n.containsObjectCollection = n.containsObjectCollection || child.containsObjectCollection
}

func (n *Node) selectComparedFields(isConfigurable bool) {
	hasArgument := false
	for _, field := range n.Fields {
		hasArgument = hasArgument || field.IsConfigurable()
	}
	for i, field := range n.Fields {
		switch {
		case field.WriteOnly, field.Uncompared:
			// State has no value to compare with, or the adapter has excluded the field.
		case isConfigurable && hasArgument && !field.IsConfigurable():
			// The configuration cannot contain a computed-only field.
		default:
			n.compared = append(n.compared, i)
		}
	}
}

// IsDeclared reports whether a helper has declared anything for n or for a node inside it.
func (n *Node) IsDeclared() bool { return n.isDeclared }

// ComparedFields returns the indexes of the fields of an object that a comparison reads.
func (n *Node) ComparedFields() []int { return n.compared }
