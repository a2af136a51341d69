package combined

import (
	"math/rand/v2"
	"slices"
	"strconv"
	"strings"
)

// Generate returns the story of a seed.
func Generate(seed uint64) *Story { return newGenerator(seed, false).story() }

// GeneratePlain returns a story with no helper and no rule, and an API that
// needs none. The bare SDK passes it, which tests the oracle.
func GeneratePlain(seed uint64) *Story { return newGenerator(seed, true).story() }

type generator struct {
	*rand.Rand
	plain bool
	names int
}

func newGenerator(seed uint64, plain bool) *generator {
	return &generator{Rand: rand.New(rand.NewPCG(seed, 0)), plain: plain}
}

func (g *generator) percent(n int) bool { return g.IntN(100) < n }

func (g *generator) helper(percent int) bool { return !g.plain && g.percent(percent) }

func pick[T any](g *generator, choices ...T) T { return choices[g.IntN(len(choices))] }

func (g *generator) name(t Type) string {
	g.names++
	return strings.ToLower(string(t)) + strconv.Itoa(g.names)
}

func (g *generator) resource() *Resource {
	r := &Resource{}
	if g.percent(75) {
		r.Fields = append(r.Fields, g.block(nil))
	}
	for range 1 + g.IntN(2) {
		r.Fields = append(r.Fields, g.attribute(nil))
	}
	if !g.plain {
		for range g.IntN(4) {
			g.addRule(r)
		}
	}
	return r
}

func isSetField(f *Field) bool { return f.Type == Set }

func (g *generator) block(parents Path) *Field {
	f := &Field{Name: g.name(Block), Type: pick(g, List, List, Set), Elem: Block, Explicit: g.helper(50)}
	path := parents.with(f)
	// The SDK's own hash mistakes an empty block, and does not settle with a computed field.
	inBareSet := g.plain && slices.ContainsFunc(path, isSetField)
	f.Single = f.Type == List && g.percent(25) && !inBareSet
	if !f.Single {
		f.Unordered = !slices.ContainsFunc(path, isSetField) && g.helper(60)
		f.Keyed = g.helper(55)
		f.Extra = f.Unordered && f.Keyed && f.Explicit && g.percent(35)
		key := &Field{Name: pick(g, "name", "label"), Type: String, Mode: Required}
		if g.helper(50) {
			key.Form = pick(g, FoldCase, TrimSpace)
		}
		g.declare(key, path)
		f.Fields = append(f.Fields, key)
	}
	for range 1 + g.IntN(2) {
		f.Fields = append(f.Fields, g.attribute(path))
	}
	if g.percent(15) && !inBareSet {
		f.Fields = append(f.Fields, g.computed())
	}
	if len(path) < 3 && g.percent(30/len(path)) {
		f.Fields = append(f.Fields, g.block(path))
	}
	return f
}

func (g *generator) computed() *Field {
	return &Field{Name: g.name("computed"), Type: String, Mode: Computed}
}

func (g *generator) attribute(parents Path) *Field {
	f := &Field{Type: pick(g, String, String, String, Int, Int, Bool, Map, List, List, Set)}
	f.Name = g.name(f.Type)
	top, inSet := len(parents) == 0, slices.ContainsFunc(parents, isSetField)
	switch f.Type {
	case Map:
		f.Elem, f.Extra = String, !inSet && g.helper(50)
	case List, Set:
		f.Elem = pick(g, String, String, String, Int)
		f.Unordered = f.Type == List && !inSet && g.helper(55)
		f.Extra = f.Type == List && f.Elem == String && !inSet && g.helper(25)
		if top && g.helper(15) {
			f.Mode = OptionalComputed
		}
	default:
		f.Mode = pick(g, Optional, Optional, Optional, Required, OptionalComputed, SchemaDefault)
		// Without the library, a set that omits a computed field never settles.
		if f.Mode == OptionalComputed && (f.Type == Bool || inSet && g.plain) {
			f.Mode = Optional
		}
		if !inSet && (top || f.Type != Bool) && g.helper(20) {
			f.Mode = ServerDefault
		}
	}
	// No helper takes a form and the server's elements in a list that has an order.
	if (f.Type == String || f.Elem == String) && (f.Type != List || f.Unordered || !f.Extra) && g.helper(65) {
		f.Form = pick(g, FoldCase, FoldCase, TrimSpace, Duration)
		if !inSet && !f.hasNoOrder() && g.percent(25) {
			f.Form = Reference
		}
	}
	if f.Mode == SchemaDefault || f.Mode == ServerDefault {
		f.Default = f.canonical(g.primitive(f))
	}
	g.declare(f, parents)
	return f
}

func (g *generator) declare(f *Field, parents Path) {
	f.ForceNew, f.Explicit = g.percent(10), g.helper(50)
	f.Above = !f.Extra && slices.ContainsFunc(parents, (*Field).hasNoOrder) && g.helper(35)
}

func isUnkeyedSet(f *Field) bool { return f.Type == Set && !f.Keyed }

func (g *generator) addRule(r *Resource) {
	targets := slices.DeleteFunc(paths(nil, r.Fields), func(p Path) bool {
		// In a set with no key, a rule reads one field of all the blocks together.
		set := slices.IndexFunc(p.parents(), isUnkeyedSet)
		return p.last().Mode == Computed || p.last().contains(func(f *Field) bool { return f.ForceNew }) ||
			p.last().Name == reinstallFlag || set >= 0 && (set < len(p)-2 || p.last().Elem == Block)
	})
	if len(targets) == 0 {
		return
	}
	rule := Rule{Path: pick(g, targets...), Kind: pick(g, ReplaceIf, ReplaceIf, ReplaceIf, ReplaceOn, ReplaceOn, ReplaceOn, Forbid, ComputedIf, Reinstall)}
	f, paired := rule.Path.last(), !slices.ContainsFunc(rule.Path.parents(), isUnkeyedSet)
	mayReinstall := !slices.ContainsFunc(rule.Path, (*Field).needsPairBy) &&
		!slices.ContainsFunc(r.Rules, func(other Rule) bool { return other.Kind == Reinstall })
	if !paired && (rule.Kind == ReplaceOn || rule.Kind == Forbid) || rule.Kind == Reinstall && !mayReinstall {
		rule.Kind = ReplaceIf
	}
	switch rule.Kind {
	case ReplaceIf:
		if g.percent(60) {
			rule.When = g.condition(r, rule.Path, paired)
		}
	case ReplaceOn, Forbid:
		rule.Transition = g.transition(f)
		if rule.Transition == To {
			rule.Literal = g.literal(f).(string)
		}
		if g.percent(25) {
			rule.When = g.condition(r, rule.Path, paired)
		}
	case Reinstall:
		flag := &Field{Name: reinstallFlag, Type: Bool}
		rule.When = &Condition{Test: IsSet, Path: Path{flag}}
		r.Fields = append(r.Fields, flag)
		fallthrough
	case ComputedIf:
		rule.Recompute = g.computed()
		r.Fields = append(r.Fields, rule.Recompute)
	}
	r.Rules = append(r.Rules, rule)
}

const reinstallFlag = "reinstall"

func (g *generator) transition(f *Field) Transition {
	switch f.Type {
	case Int:
		return pick(g, Decreased, Decreased, Decreased, ChangedOnceSet)
	case Bool:
		return TurnedOff
	case String:
		return pick(g, To, To, Cleared, ChangedOnceSet)
	}
	return pick(g, ElementRemoved, ElementRemoved, ElementRemoved, ElementRemoved, Cleared, ChangedOnceSet)
}

// condition returns nil if there is no field to read.
func (g *generator) condition(r *Resource, target Path, paired bool) *Condition {
	readable := slices.DeleteFunc(paths(nil, r.Fields), func(p Path) bool {
		f := p.last()
		sibling := paired && slices.Equal(p.parents(), target.parents()) && f.Mode != OptionalComputed
		return !f.isPrimitive() || f.Mode == Computed || len(p) > 1 && !sibling
	})
	if len(readable) == 0 {
		return nil
	}
	c := &Condition{Test: pick(g, Equals, Equals, Equals, IsSet, Changed), Path: pick(g, readable...), Not: g.percent(35)}
	c.Prior = c.Test != Changed && g.percent(15)
	if c.Test == Equals {
		c.Literal = g.literal(c.Path.last())
	}
	return c
}

// literal is a likely value, and not in the API's spelling if there is another.
func (g *generator) literal(f *Field) any {
	if f.Type != String {
		return g.primitive(f)
	}
	row := vocabulary[f.Form][g.IntN(2)]
	return row[min(1, len(row)-1)]
}
