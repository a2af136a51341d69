package cloud

import (
	"context"
	"fmt"
)

// Group is a firewall's name for several addresses. The name is its id.
type Group struct {
	Name           string   `json:"name"`
	Members        []string `json:"members"` // names of addresses, which must exist
	MustHaveMember bool     `json:"must_have_member,omitempty"`
}

const groups table[Group] = "group"

// CreateGroup adds a group under a name that must be free.
func (c *Client) CreateGroup(ctx context.Context, g Group) error {
	return c.change(ctx, func(db *database) error {
		if err := g.check(db); err != nil {
			return err
		}
		return groups.insert(db, g.Name, g)
	})
}

// Group returns the group with this name.
func (c *Client) Group(ctx context.Context, name string) (Group, error) {
	return groups.read(ctx, c, name)
}

// Groups returns every group, in order of name.
func (c *Client) Groups(ctx context.Context) (all []Group, err error) {
	err = c.locked(ctx, func(db *database) error {
		all, err = allGroups(db)
		return err
	})
	return all, err
}

// UpdateGroup overwrites a group. There is no call that adds or removes one
// member, so of two clients that edit a group at once, the later undoes the earlier.
func (c *Client) UpdateGroup(ctx context.Context, g Group) error {
	return groups.update(ctx, c, g.Name, func(db *database, stored *Group) error {
		*stored = g
		db.record("update", g.Name)
		return g.check(db)
	})
}

// DeleteGroup removes a group and leaves its addresses.
func (c *Client) DeleteGroup(ctx context.Context, name string) error {
	return groups.delete(ctx, c, name)
}

func (g Group) check(db *database) error {
	if g.MustHaveMember && len(g.Members) == 0 {
		return fmt.Errorf("%w: the group may not be empty", ErrBadRequest)
	}
	for _, member := range g.Members {
		if !addresses.has(db, member) {
			return fmt.Errorf("%w: a member is not an address", ErrBadRequest)
		}
	}
	return nil
}

func allGroups(db *database) ([]Group, error) {
	var all []Group
	for _, name := range groups.ids(db) {
		g, err := groups.get(db, name)
		if err != nil {
			return nil, err
		}
		all = append(all, g)
	}
	return all, nil
}
