package provider

import (
	"context"
	"errors"
	"slices"
	"sync"

	"github.com/tfschemakit/tfschemakit/examples/internal/cloud"
)

// firewall is the provider's meta.
type firewall struct {
	api            *cloud.Client
	detachOnDelete bool

	// The API writes a group only as a whole, and Terraform applies ten
	// resources at once. Whoever writes a group holds mu from before reading it.
	mu sync.Mutex
	// detached holds, by group, the addresses that this run took out of it.
	detached map[string][]string
}

// addMember puts an address in a group. The caller holds f.mu.
func (f *firewall) addMember(ctx context.Context, group, address string) error {
	g, err := f.api.Group(ctx, group)
	if err != nil || slices.Contains(g.Members, address) {
		return err
	}
	g.Members = append(g.Members, address)
	return f.api.UpdateGroup(ctx, g)
}

// removeMember takes an address out of a group. The caller holds f.mu.
func (f *firewall) removeMember(ctx context.Context, group, address string) error {
	g, err := f.api.Group(ctx, group)
	if err != nil || !slices.Contains(g.Members, address) {
		return ignoreNotFound(err)
	}
	g.Members = without(g.Members, address)
	return f.api.UpdateGroup(ctx, g)
}

func (f *firewall) groupsHolding(ctx context.Context, address string) ([]cloud.Group, error) {
	groups, err := f.api.Groups(ctx)
	return slices.DeleteFunc(groups, func(g cloud.Group) bool {
		return !slices.Contains(g.Members, address)
	}), err
}

func without(names []string, name string) []string {
	return slices.DeleteFunc(names, func(n string) bool { return n == name })
}

func ignoreNotFound(err error) error {
	if errors.Is(err, cloud.ErrNotFound) {
		return nil
	}
	return err
}
