package model

import (
	"iter"
	"slices"

	"github.com/tfschemakit/tfschemakit/internal/attrpath"
)

// Redirect makes rules and conditions see a value that can move between Target and another attribute.
type Redirect struct {
	// Target has no *.
	Target Target
	// Convert returns the change that rules read in place of change, which is at Target.
	// source is never FromConfig, since a check of the configuration is about what the user wrote.
	Convert func(view *View, source ValueSource, change *Change) *Change
	// FindChanged is set for a renamed attribute. It returns the change of a name whose own
	// value differs, because Terraform replaces only for such a path.
	FindChanged func(view *View) *Change
}

// Contains reports whether path is at or inside Target.
func (redirect Redirect) Contains(path attrpath.Path) bool {
	prefix := redirect.Target.Path
	return len(path) >= len(prefix) && slices.Equal(path[:len(prefix)], prefix)
}

// WalkFrom is [View.Walk] for the rest of a path that leads through c.
func (c *Change) WalkFrom(target Target, source ValueSource) iter.Seq[*Change] {
	return func(yield func(*Change) bool) { walker{target, source, yield}.walk(c) }
}
