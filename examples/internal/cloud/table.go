package cloud

import (
	"context"
	"encoding/json"
	"fmt"
	"maps"
	"slices"
	"strings"
)

// database is the contents of the file.
type database struct {
	LastID  int                                   `json:"last_id"`
	Tables  map[string]map[string]json.RawMessage `json:"tables"`
	Journal []string                              `json:"journal"`
}

func (db *database) record(words ...string) {
	db.Journal = append(db.Journal, strings.Join(words, " "))
}

// A table holds the objects of one kind by id. Its value is the kind's name.
type table[T any] string

func (t table[T]) has(db *database, id string) bool {
	_, ok := db.Tables[string(t)][id]
	return ok
}

func (t table[T]) ids(db *database) []string {
	return slices.Sorted(maps.Keys(db.Tables[string(t)]))
}

func (t table[T]) get(db *database, id string) (object T, err error) {
	if !t.has(db, id) {
		return object, fmt.Errorf("%w: no such %s", ErrNotFound, t)
	}
	err = json.Unmarshal(db.Tables[string(t)][id], &object)
	return object, err
}

func (t table[T]) put(db *database, id string, object T) (err error) {
	if db.Tables == nil {
		db.Tables = map[string]map[string]json.RawMessage{}
	}
	if db.Tables[string(t)] == nil {
		db.Tables[string(t)] = map[string]json.RawMessage{}
	}
	db.Tables[string(t)][id], err = json.Marshal(object)
	return err
}

// insert adds an object under an id that must be free.
func (t table[T]) insert(db *database, id string, object T) error {
	if t.has(db, id) {
		return fmt.Errorf("%w: the %s exists already", ErrConflict, t)
	}
	db.record("create", id)
	return t.put(db, id, object)
}

func (t table[T]) remove(db *database, id string) error {
	if _, err := t.get(db, id); err != nil {
		return err
	}
	delete(db.Tables[string(t)], id)
	db.record("delete", id)
	return nil
}

// The methods below are whole API calls.

// create stores object under a new id, such as "vm-1".
func (t table[T]) create(ctx context.Context, c *Client, object T) (id string, err error) {
	err = c.change(ctx, func(db *database) error {
		db.LastID++
		id = fmt.Sprintf("%s-%d", t, db.LastID)
		return t.insert(db, id, object)
	})
	return id, err
}

func (t table[T]) read(ctx context.Context, c *Client, id string) (object T, err error) {
	err = c.locked(ctx, func(db *database) error {
		object, err = t.get(db, id)
		return err
	})
	return object, err
}

func (t table[T]) update(ctx context.Context, c *Client, id string, edit func(*database, *T) error) error {
	return c.change(ctx, func(db *database) error {
		object, err := t.get(db, id)
		if err != nil {
			return err
		}
		if err := edit(db, &object); err != nil {
			return err
		}
		return t.put(db, id, object)
	})
}

func (t table[T]) delete(ctx context.Context, c *Client, id string) error {
	return c.change(ctx, func(db *database) error { return t.remove(db, id) })
}
