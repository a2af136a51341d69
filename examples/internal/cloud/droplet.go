package cloud

import (
	"context"
	"slices"
)

// Droplet is a virtual machine with tags. It has each tag at most once.
type Droplet struct {
	Name string   `json:"name"`
	Tags []string `json:"tags"`
}

type storedDroplet struct {
	Droplet
	Reads int `json:"reads"`
}

const droplets table[storedDroplet] = "droplet"

// CreateDroplet starts a droplet and returns its id.
func (c *Client) CreateDroplet(ctx context.Context, d Droplet) (string, error) {
	stored := storedDroplet{Droplet: Droplet{Name: d.Name}}
	for _, tag := range d.Tags {
		stored.add(tag)
	}
	return droplets.create(ctx, c, stored)
}

// Droplet returns the droplet with this id. Two tags or more never come in the
// order that they were given, and three or more never as on the previous read.
func (c *Client) Droplet(ctx context.Context, id string) (d Droplet, err error) {
	err = droplets.update(ctx, c, id, func(_ *database, stored *storedDroplet) error {
		d = stored.Droplet
		if n := len(d.Tags); n > 1 {
			first := 1 + stored.Reads%(n-1)
			d.Tags = slices.Concat(d.Tags[first:], d.Tags[:first])
		}
		stored.Reads++
		return nil
	})
	return d, err
}

// RenameDroplet changes a droplet's name.
func (c *Client) RenameDroplet(ctx context.Context, id, name string) error {
	return droplets.update(ctx, c, id, func(db *database, d *storedDroplet) error {
		d.Name = name
		db.record("update", id)
		return nil
	})
}

// Tag gives a droplet a tag, if it lacks it.
func (c *Client) Tag(ctx context.Context, id, tag string) error {
	return droplets.update(ctx, c, id, func(db *database, d *storedDroplet) error {
		d.add(tag)
		db.record("tag", id, tag)
		return nil
	})
}

// Untag takes a tag from a droplet, if it has it.
func (c *Client) Untag(ctx context.Context, id, tag string) error {
	return droplets.update(ctx, c, id, func(db *database, d *storedDroplet) error {
		d.Tags = slices.DeleteFunc(d.Tags, func(t string) bool { return t == tag })
		db.record("untag", id, tag)
		return nil
	})
}

// DeleteDroplet destroys a droplet.
func (c *Client) DeleteDroplet(ctx context.Context, id string) error {
	return droplets.delete(ctx, c, id)
}

func (d *storedDroplet) add(tag string) {
	if !slices.Contains(d.Tags, tag) {
		d.Tags = append(d.Tags, tag)
	}
}
