package combined

import (
	"fmt"
	"hash/crc32"
	"slices"
	"strconv"
	"strings"
)

// What the API adds to a field that has Extra.
const (
	serverPrefix  = "sys/"
	serverKey     = serverPrefix + "owner"
	serverElement = "srv"
)

// API holds one object. It changes what it is sent as the fields declare, and no more.
type API struct {
	fields []*Field
	object Object

	creates, writes int
	reinstalled     bool
}

// ID returns the id of the object.
func (a *API) ID() string { return "id-" + strconv.Itoa(a.creates) }

// Read returns the object, which has a value for every field.
func (a *API) Read() Object { return a.object }

// Create stores a new object.
func (a *API) Create(sent Object) {
	a.creates++
	a.Update(sent, false)
}

// Update stores sent in place of the whole object.
func (a *API) Update(sent Object, reinstall bool) {
	a.writes++
	a.object, a.reinstalled = storeBlock(a.fields, sent), reinstall
}

// Delete removes the object.
func (a *API) Delete() {
	a.writes++
	a.object = nil
}

func (a *API) drift(changes Object) {
	for name, v := range changes {
		a.object = storeBlock(a.fields, with(a.object, name, v))
	}
}

func storeBlock(fields []*Field, sent Object) Object {
	stored := Object{}
	for _, f := range fields {
		if f.Mode != Computed {
			stored[f.Name] = store(f, sent[f.Name])
		}
	}
	for _, f := range fields {
		if f.Mode == Computed {
			stored[f.Name] = fmt.Sprintf("c%d", crc32.ChecksumIEEE([]byte(expression(stored)))%100)
		}
	}
	return stored
}

func store(f *Field, sent any) any {
	switch {
	case f.Mode == OptionalComputed && isEmpty(sent):
		sent = serverChoice(f)
	case sent == nil:
		sent = f.Default
	}
	switch f.Type {
	case Map:
		stored := mapObject(asObject(sent), f.canonical)
		if f.Extra {
			stored[serverKey] = "x"
		}
		return stored
	case List, Set:
		return storeElements(f, f.usersElements(sent))
	}
	if sent == nil {
		return f.zero()
	}
	return f.canonical(sent)
}

func storeElements(f *Field, sent []any) []any {
	if f.Extra {
		sent = slices.Insert(sent, len(sent)/2, serversOwn(f))
	}
	stored := mapList(sent, func(v any) any {
		if f.Elem == Block {
			return storeBlock(f.Fields, asObject(v))
		}
		return f.canonical(v)
	})
	if f.hasNoOrder() {
		slices.SortFunc(stored, func(a, b any) int { return strings.Compare(expression(b), expression(a)) })
	}
	return stored
}

func serversOwn(f *Field) any {
	if f.Elem != Block {
		return serverElement
	}
	block := Object{f.key().Name: serverElement}
	for _, inner := range f.Fields[1:] {
		if inner.Mode == Required {
			block[inner.Name] = serverChoice(inner)
		}
	}
	return block
}

// serverChoice is a value that a config may also have.
func serverChoice(f *Field) any {
	word := vocabulary[f.Form][1][0]
	choices := map[Type]any{String: word, Int: 20, Bool: true}
	if f.isPrimitive() {
		return choices[f.Type]
	}
	return []any{choices[f.Elem]}
}
