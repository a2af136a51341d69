package model

// withDefaultBlock gives the side of c that has no block one whose fields have their
// defaults. Adding or removing the block then changes only the other fields.
func (c *Change) withDefaultBlock() *Change {
	if c.Config.IsUnknown() || c.Prior.IsUnknown() || len(c.Config.Items)+len(c.Prior.Items) != 1 {
		return c
	}
	filled := c.with(c.Node, c.Config)
	if len(c.Config.Items) == 0 {
		filled.Config = c.Node.newDefaultBlock(c.Prior.Items[0])
	} else {
		filled.Prior = c.Node.newDefaultBlock(c.Config.Items[0])
	}
	return filled
}

// newDefaultBlock returns a list of one block with default fields. It has the
// nested blocks that other has, if they declare server defaults.
func (n *Node) newDefaultBlock(other Value) Value {
	fields := make([]Value, len(n.Elem.Fields))
	for i, field := range n.Elem.Fields {
		switch nested := other.At(i); {
		case field.Default != nil && !field.HasServerDefault():
			fields[i] = field.Default()
			fields[i].Defaulted = !fields[i].IsNull()
		case field.IsObjectCollection() && len(nested.Items) == 1 && field.Contains((*Node).HasServerDefault):
			fields[i] = field.newDefaultBlock(nested.Items[0])
		}
	}
	return NewComposite([]Value{NewComposite(fields)})
}
