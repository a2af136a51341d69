package cloud

import (
	"context"
	"slices"
)

// Address is a firewall's name for a subnet. The name is its id.
type Address struct {
	Name      string `json:"name"`
	Subnet    string `json:"subnet"`
	Interface string `json:"interface,omitempty"` // fixed at creation
}

const addresses table[Address] = "address"

// CreateAddress adds an address under a name that must be free.
func (c *Client) CreateAddress(ctx context.Context, a Address) error {
	return c.change(ctx, func(db *database) error { return addresses.insert(db, a.Name, a) })
}

// Address returns the address with this name.
func (c *Client) Address(ctx context.Context, name string) (Address, error) {
	return addresses.read(ctx, c, name)
}

// SetSubnet points an address at another subnet.
func (c *Client) SetSubnet(ctx context.Context, name, subnet string) error {
	return addresses.update(ctx, c, name, func(db *database, a *Address) error {
		a.Subnet = subnet
		db.record("update", name)
		return nil
	})
}

// DeleteAddress removes an address. While a group holds it, the answer is
// [ErrInternal] and no explanation.
func (c *Client) DeleteAddress(ctx context.Context, name string) error {
	return c.change(ctx, func(db *database) error {
		all, err := allGroups(db)
		if err != nil {
			return err
		}
		for _, g := range all {
			if slices.Contains(g.Members, name) {
				return ErrInternal
			}
		}
		return addresses.remove(db, name)
	})
}
