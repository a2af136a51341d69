package model

import (
	"github.com/tfschemakit/tfschemakit/internal/attrpath"
)

// IsAdded reports whether only the configuration has a value.
func (c *Change) IsAdded() bool { return c.Prior.IsNull() && !c.Config.IsNull() }

// IsRemoved reports whether only the prior state has a value.
func (c *Change) IsRemoved() bool { return c.Config.IsNull() && !c.Prior.IsNull() }

// IsInUnmatchedElement reports whether c is, or is inside, an added or removed
// element of a list or set that a * selected.
func (c *Change) IsInUnmatchedElement() bool {
	for ; c != nil; c = c.Parent {
		if !c.fromWildcard || c.Parent.Node.Kind == Map {
			continue
		}
		if c.Prior.IsNull() || c.Config.IsNull() {
			return true
		}
	}
	return false
}

// Path returns the path of c. In a set the step is *, and its Index is the element's.
func (c *Change) Path() attrpath.Path {
	path := make(attrpath.Path, c.depth+1)
	for ; c != nil; c = c.Parent {
		path[c.depth] = c.Step
		if c.Parent != nil && c.Parent.Node.Kind == Set {
			path[c.depth].Kind = attrpath.Every
		}
	}
	return path
}

// IsSensitive reports whether c is, or is inside, a sensitive attribute.
func (c *Change) IsSensitive() bool {
	if c == nil {
		return false
	}
	return c.Node.Sensitive || c.Parent.IsSensitive()
}

// HasCustomSuppressor reports whether a custom suppressor is on c, on its elements or on a value around it.
func (c *Change) HasCustomSuppressor() bool {
	if c == nil {
		return false
	}
	isOnElements := c.Node.IsCollection() && c.Node.Elem.HasCustomSuppressor
	return c.Node.HasCustomSuppressor || isOnElements || c.Parent.HasCustomSuppressor()
}

// RedactedPath is Path for a message or a log: each key of a sensitive map becomes *.
func (c *Change) RedactedPath() attrpath.Path {
	path := c.Path()
	for ; c != nil; c = c.Parent {
		if c.Step.Kind == attrpath.Key && c.Parent.IsSensitive() {
			path[c.depth] = attrpath.Step{Kind: attrpath.Every}
		}
	}
	return path
}
