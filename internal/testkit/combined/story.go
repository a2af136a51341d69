package combined

import (
	"maps"
	"slices"
	"strings"
)

// Story is a resource and what happens to it. The first step creates it.
type Story struct {
	Resource *Resource
	Steps    []Step
}

// Step is one plan and apply.
type Step struct {
	Config Object
	Drift  Object   // top-level values that change at the API first
	Import bool     // the state is forgotten, and the object imported
	Ignore []string // ignore_changes
}

func (s Step) hcl(fields []*Field) string {
	body := hcl(fields, s.Config)
	if len(s.Ignore) > 0 {
		body += "lifecycle {\nignore_changes = [" + strings.Join(s.Ignore, ", ") + "]\n}\n"
	}
	return body
}

func (g *generator) story() *Story {
	r := g.resource()
	config := g.object(r.Fields, true)
	story := &Story{Resource: r, Steps: []Step{{Config: config}}}
	for range 4 {
		step := Step{Import: g.percent(12)}
		if g.percent(15) {
			f := g.writable(r.Fields)
			step.Drift = Object{f.Name: g.edit(f, config[f.Name], true)}
		}
		if g.percent(50) {
			config = g.restyleBlock(r.Fields, config)
		}
		for range pick(g, 0, 0, 1, 1, 1, 2, 3) {
			config = g.editBlock(r.Fields, config, true)
		}
		step.Config = config
		if g.percent(22) {
			step.Config = g.hideInBlock(r.Fields, config)
		}
		// CRUD asks the raw config about a server default, and that knows nothing of ignore_changes.
		if f := g.writable(r.Fields); g.percent(15) && (f.Mode != ServerDefault || f.Type == String) {
			step.Ignore = append(step.Ignore, f.Name)
			if f.Type == Map && isUnknown(step.Config[f.Name]) { // Terraform itself does not ignore that
				step.Config = config
			}
		}
		if g.percent(3) {
			step.Ignore = append(step.Ignore, "id")
		}
		story.Steps = append(story.Steps, step)
	}
	return story
}

// writable picks a field that a config can set. Blocks have more to change, and count twice.
func (g *generator) writable(fields []*Field) *Field {
	for {
		if f := pick(g, fields...); f.Elem == Block || f.Mode != Computed && g.percent(50) {
			return f
		}
	}
}

func (g *generator) object(fields []*Field, top bool) Object {
	o := Object{}
	for _, f := range fields {
		if f.Mode == Required || f.Mode != Computed && g.percent(70) || f.Elem == Block && top {
			o[f.Name] = g.value(f, top)
		}
	}
	return o
}

// primitive returns a value or element that is not zero.
func (g *generator) primitive(f *Field) any {
	switch {
	case f.Type == Bool:
		return true
	case f.Type == Int || f.Elem == Int:
		return pick(g, 10, 20, 30, 40)
	}
	return pick(g, pick(g, vocabulary[f.Form]...)...)
}

func (f *Field) mayBeZero(top bool) bool {
	if f.Type == String {
		return f.Mode == Optional && !f.ForceNew
	}
	return f.Mode == Required || f.Mode == SchemaDefault || f.Mode == Optional && !f.ForceNew || f.Mode == ServerDefault && top
}

func (g *generator) value(f *Field, top bool) any {
	if f.isPrimitive() {
		if f.mayBeZero(top) && g.percent(map[Type]int{String: 4, Int: 10, Bool: 45}[f.Type]) {
			return f.zero()
		}
		return g.primitive(f)
	}
	var v any
	for range 1 + g.IntN(3) {
		v = g.insert(f, v)
	}
	return v
}

func (g *generator) insert(f *Field, v any) any {
	if f.Type == Map {
		return with(asObject(v), pick(g, "env", "team", "app.io/x", "system"), g.primitive(f))
	}
	list := asList(v)
	if f.Single && len(list) == 1 || len(list) == 4 {
		return v
	}
	var element any
	if f.Elem == Block {
		element = g.object(f.Fields, false)
	} else {
		element = g.primitive(f)
	}
	return f.unlessRepeated(v, slices.Insert(slices.Clone(list), g.IntN(len(list)+1), element))
}

// unlessRepeated returns changed, or old if changed repeats an element or key where it must not.
func (f *Field) unlessRepeated(old any, changed []any) any {
	same := f.sameElement
	if f.Elem == Block {
		same = f.sameKey
	}
	// Blocks that differ only in a computed field or a match need a key to be told apart.
	needsKey := f.Unordered && f.contains(func(inner *Field) bool { return inner.Mode == OptionalComputed || inner.Form == Reference })
	for i, a := range changed {
		if (f.Type == Set || f.Keyed || needsKey) && slices.ContainsFunc(changed[:i], func(b any) bool { return same(a, b) }) {
			return old
		}
	}
	return changed
}

func (g *generator) editBlock(fields []*Field, o Object, top bool) Object {
	f := g.writable(fields)
	return with(o, f.Name, g.edit(f, o[f.Name], top))
}

// edit makes one change, which is usually a real one.
func (g *generator) edit(f *Field, v any, top bool) any {
	deletions := 7
	if f.isPrimitive() {
		deletions = 25
	}
	switch {
	case v != nil && f.Mode != Required && g.percent(deletions):
		return nil
	case f.isPrimitive() || isEmpty(v):
		return g.value(f, top)
	case !f.Single && g.percent(22):
		return g.insert(f, v)
	case f.Type == Map:
		entries := maps.Clone(asObject(v))
		name := pick(g, slices.Sorted(maps.Keys(entries))...)
		if entries[name] = g.primitive(f); g.percent(40) {
			delete(entries, name)
		}
		return entries
	}
	list := slices.Clone(asList(v))
	i := g.IntN(len(list))
	switch {
	case g.percent(20) && (len(list) > 1 || f.Mode != OptionalComputed):
		return without(list, i)
	case g.percent(12):
		return g.shuffled(list)
	case f.Elem == Block:
		list[i] = g.editBlock(f.Fields, asObject(list[i]), false)
	default:
		list[i] = g.primitive(f)
	}
	return f.unlessRepeated(v, list)
}

func (g *generator) shuffled(list []any) []any {
	g.Shuffle(len(list), func(i, j int) { list[i], list[j] = list[j], list[i] })
	return list
}

// restyleBlock writes the same thing in another way.
func (g *generator) restyleBlock(fields []*Field, o Object) Object {
	for _, f := range fields {
		if g.percent(70) {
			o = with(o, f.Name, g.restyle(f, o[f.Name]))
		}
	}
	return o
}

func (g *generator) restyle(f *Field, v any) any {
	respell := func(v any) any {
		switch v := v.(type) {
		case string:
			return pick(g, f.Form.spellings(v)...)
		case Object:
			return g.restyleBlock(f.Fields, v)
		}
		return v
	}
	switch {
	case f.Default != nil && f.same(f.Default, v):
		return pick(g, nil, respell(f.Default))
	case v == nil || f.isPrimitive():
		return respell(v)
	case f.Type == Map:
		return mapObject(asObject(v), respell)
	case f.hasNoOrder():
		return g.shuffled(mapList(asList(v), respell))
	}
	return mapList(asList(v), respell)
}

// hideInBlock makes one value unknown, unless it picks one that is omitted.
func (g *generator) hideInBlock(fields []*Field, o Object) Object {
	f := g.writable(fields)
	v := o[f.Name]
	switch list := slices.Clone(asList(v)); {
	case v == nil || f.Elem == Block && len(list) == 0:
		return o
	case f.Elem == Block && g.percent(12):
		return with(o, f.Name, Unknown{v})
	case f.Elem == Block:
		i := g.IntN(len(list))
		list[i] = g.hideInBlock(f.Fields, asObject(list[i]))
		return with(o, f.Name, list)
	case f.isPrimitive() || isEmpty(v) || g.percent(50):
		return with(o, f.Name, Unknown{v})
	case f.Type == Map:
		name := pick(g, slices.Sorted(maps.Keys(asObject(v)))...)
		return with(o, f.Name, with(asObject(v), name, Unknown{asObject(v)[name]}))
	default:
		i := g.IntN(len(list))
		list[i] = Unknown{list[i]}
		return with(o, f.Name, list)
	}
}
