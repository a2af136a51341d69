package provider

import (
	"context"
	"errors"
	"fmt"
	"slices"
)

// detachAndDelete takes an address out of its groups and deletes it. If that
// fails, the groups get it back.
//
// Waiting for the groups' own updates instead would never end: they wait for
// this delete.
func (f *firewall) detachAndDelete(ctx context.Context, address string) error {
	f.mu.Lock()
	defer f.mu.Unlock()

	err := f.detach(ctx, address)
	if err == nil {
		err = ignoreNotFound(f.api.DeleteAddress(ctx, address))
	}
	if err != nil {
		// The failure may be that the user interrupted the run.
		return errors.Join(err, f.reattach(context.WithoutCancel(ctx), address))
	}
	return nil
}

// detach checks every group before it edits any. The caller holds f.mu.
func (f *firewall) detach(ctx context.Context, address string) error {
	groups, err := f.groupsHolding(ctx, address)
	if err != nil {
		return err
	}
	for _, g := range groups {
		if g.MustHaveMember && len(g.Members) == 1 {
			return fmt.Errorf("group %q may not be empty and has no other member: give it one and apply, then delete this address", g.Name)
		}
	}
	for _, g := range groups {
		if err := f.removeMember(ctx, g.Name, address); err != nil {
			return fmt.Errorf("detaching from group %q: %w", g.Name, err)
		}
		f.detached[g.Name] = append(f.detached[g.Name], address)
	}
	return nil
}

// reattach puts an address back in the groups that this run took it from. The
// caller holds f.mu.
//
// Delete cannot tell a removal from a replacement. After a replacement under
// the same name the groups have no update planned, so Create has to do this.
// If the run stops in between, the next plan shows the missing member.
func (f *firewall) reattach(ctx context.Context, address string) error {
	var errs []error
	for group, addresses := range f.detached {
		if !slices.Contains(addresses, address) {
			continue
		}
		f.detached[group] = without(addresses, address)
		if err := ignoreNotFound(f.addMember(ctx, group, address)); err != nil {
			errs = append(errs, fmt.Errorf("putting the address back in group %q: %w", group, err))
		}
	}
	return errors.Join(errs...)
}
