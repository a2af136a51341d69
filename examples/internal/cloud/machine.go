package cloud

import (
	"context"
	"fmt"
)

// Machine is a bare-metal server. It is scarce: one that is deleted may not be
// had again, so users would rather reinstall it.
type Machine struct {
	Hostname        string `json:"hostname"`
	OperatingSystem string `json:"operating_system"`
	UserData        string `json:"user_data,omitempty"`
	CustomData      string `json:"custom_data,omitempty"`
	IPXEScriptURL   string `json:"ipxe_script_url,omitempty"`
	Installs        int    `json:"installs"` // set by the API: 1, and one more for each reinstall
}

const machines table[Machine] = "machine"

// CreateMachine installs a new machine and returns its id.
func (c *Client) CreateMachine(ctx context.Context, m Machine) (string, error) {
	m.Installs = 1
	return machines.create(ctx, c, m)
}

// Machine returns the machine with this id.
func (c *Client) Machine(ctx context.Context, id string) (Machine, error) {
	return machines.read(ctx, c, id)
}

// UpdateMachine stores new settings and leaves the disks alone. It refuses
// another operating system.
func (c *Client) UpdateMachine(ctx context.Context, id string, m Machine) error {
	return machines.update(ctx, c, id, func(db *database, stored *Machine) error {
		if m.OperatingSystem != stored.OperatingSystem {
			return fmt.Errorf("%w: only a reinstall changes the operating system", ErrBadRequest)
		}
		m.Installs = stored.Installs
		*stored = m
		db.record("update", id)
		return nil
	})
}

// ReinstallMachine stores new settings, wipes the disks and installs again.
func (c *Client) ReinstallMachine(ctx context.Context, id string, m Machine) error {
	return machines.update(ctx, c, id, func(db *database, stored *Machine) error {
		m.Installs = stored.Installs + 1
		*stored = m
		db.record("reinstall", id, m.OperatingSystem)
		return nil
	})
}

// DeleteMachine gives the machine up.
func (c *Client) DeleteMachine(ctx context.Context, id string) error {
	return machines.delete(ctx, c, id)
}
