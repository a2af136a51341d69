// Package attrpath parses the paths that authors write, such as
// reinstall.0.enabled, disk.*.size and metadata["app.io/name"].
//
// It imports nothing of Terraform's, so that equiv can use it for JSON.
package attrpath

import (
	"slices"
	"strconv"
	"strings"
)

// Kind says what a Step selects.
type Kind int

const (
	// Attr selects an attribute or a block's field by name.
	Attr Kind = iota
	// Index selects one element of a list.
	Index
	// Key selects one entry of a map.
	Key
	// Every selects each element of a list, set or map.
	Every
)

// Step is one move from a value to a value inside it.
type Step struct {
	Kind  Kind
	Name  string // for Attr and Key
	Index int    // for Index
}

// Path is the way from a root value to the values it selects.
type Path []Step

// With returns a new path that goes one step further than p.
func (p Path) With(step Step) Path {
	return append(slices.Clip(p), step)
}

// HasEvery reports whether p can select more than one value.
func (p Path) HasEvery() bool {
	return slices.ContainsFunc(p, func(s Step) bool { return s.Kind == Every })
}

// Generalised returns p with Every in place of each list index.
func (p Path) Generalised() Path {
	general := slices.Clone(p)
	for i, step := range general {
		if step.Kind == Index {
			general[i] = Step{Kind: Every}
		}
	}
	return general
}

// String spells p so that Parse reads it back.
func (p Path) String() string {
	var b strings.Builder
	for i, step := range p {
		if i > 0 && step.Kind != Key {
			b.WriteByte('.')
		}
		switch step.Kind {
		case Attr:
			b.WriteString(step.Name)
		case Index:
			b.WriteString(strconv.Itoa(step.Index))
		case Key:
			b.WriteString("[" + strconv.Quote(step.Name) + "]")
		case Every:
			b.WriteByte('*')
		}
	}
	return b.String()
}
