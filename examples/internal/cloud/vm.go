package cloud

import (
	"context"
	"strings"
)

// VM is a virtual machine with one account, which is set up at first boot.
type VM struct {
	Name     string
	Username string
	Keys     []string // the account's SSH public keys
}

type storedVM struct {
	Name           string `json:"name"`
	Username       string `json:"username,omitempty"`
	AuthorizedKeys string `json:"authorized_keys,omitempty"`
}

const vms table[storedVM] = "vm"

// CreateVM starts a VM and returns its id. It joins the keys with newlines and
// trims the result.
func (c *Client) CreateVM(ctx context.Context, vm VM) (string, error) {
	return vms.create(ctx, c, storedVM{vm.Name, vm.Username, joinKeys(vm.Keys)})
}

// VM returns the VM with this id. Keys are the lines of the stored text, so the
// last has lost its newline, and a newline after any other is an empty element.
func (c *Client) VM(ctx context.Context, id string) (VM, error) {
	stored, err := vms.read(ctx, c, id)
	vm := VM{Name: stored.Name, Username: stored.Username}
	if stored.AuthorizedKeys != "" {
		vm.Keys = strings.Split(stored.AuthorizedKeys, "\n")
	}
	return vm, err
}

// RenameVM changes a VM's name.
func (c *Client) RenameVM(ctx context.Context, id, name string) error {
	return vms.update(ctx, c, id, func(db *database, vm *storedVM) error {
		vm.Name = name
		db.record("update", id)
		return nil
	})
}

// SetKeys overwrites the stored keys. A VM that has booted takes no notice,
// which is why its provider replaces it instead.
func (c *Client) SetKeys(ctx context.Context, id string, keys []string) error {
	return vms.update(ctx, c, id, func(db *database, vm *storedVM) error {
		vm.AuthorizedKeys = joinKeys(keys)
		db.record("update", id)
		return nil
	})
}

// DeleteVM destroys a VM.
func (c *Client) DeleteVM(ctx context.Context, id string) error {
	return vms.delete(ctx, c, id)
}

func joinKeys(keys []string) string {
	return strings.TrimSpace(strings.Join(keys, "\n"))
}
