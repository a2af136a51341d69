package cloud_test

import (
	"errors"
	"slices"
	"testing"

	"github.com/google/go-cmp/cmp"

	"github.com/tfschemakit/tfschemakit/examples/internal/cloud"
)

func TestKeysComeBackAsLines(t *testing.T) {
	t.Parallel()
	for _, tc := range []struct {
		reason     string
		sent, want []string
	}{
		{"no keys", nil, nil},
		{"the last newline is stripped", []string{"a\n"}, []string{"a"}},
		{"any other is an empty element", []string{"a\n", "b\n"}, []string{"a", "", "b"}},
		{"a carriage return inside stays", []string{"a\r\n", "b\r\n"}, []string{"a\r", "", "b"}},
		{"one element of two lines is split", []string{"a\nb\n"}, []string{"a", "b"}},
	} {
		api, _ := open(t)
		id, err := api.CreateVM(t.Context(), cloud.VM{Keys: tc.sent})
		ok(t, err)
		vm, err := api.VM(t.Context(), id)
		ok(t, err)
		if diff := cmp.Diff(tc.want, vm.Keys); diff != "" {
			t.Errorf("%s: %s", tc.reason, diff)
		}
	}
}

func TestTagsComeBackInAnotherOrder(t *testing.T) {
	t.Parallel()
	api, _ := open(t)
	sent := []string{"a", "b", "c"}
	id, err := api.CreateDroplet(t.Context(), cloud.Droplet{Tags: sent})
	ok(t, err)

	var previous []string
	for range 6 {
		d, err := api.Droplet(t.Context(), id)
		ok(t, err)
		sorted := slices.Sorted(slices.Values(d.Tags))
		if slices.Equal(d.Tags, sent) || slices.Equal(d.Tags, previous) || !slices.Equal(sorted, sent) {
			t.Fatalf("sent %v, read %v and then %v", sent, previous, d.Tags)
		}
		previous = d.Tags
	}
}

func TestRefusedCallsChangeNothing(t *testing.T) {
	t.Parallel()
	api, _ := open(t)
	ctx := t.Context()
	machine, err := api.CreateMachine(ctx, cloud.Machine{OperatingSystem: "debian_12"})
	ok(t, err)
	ok(t, api.CreateAddress(ctx, cloud.Address{Name: "web"}))
	ok(t, api.CreateGroup(ctx, cloud.Group{Name: "servers", Members: []string{"web"}}))

	for _, tc := range []struct {
		reason    string
		got, want error
	}{
		{"another OS without a reinstall", api.UpdateMachine(ctx, machine, cloud.Machine{OperatingSystem: "debian_13"}), cloud.ErrBadRequest},
		{"deleting a member", api.DeleteAddress(ctx, "web"), cloud.ErrInternal},
		{"a name that is taken", api.CreateAddress(ctx, cloud.Address{Name: "web"}), cloud.ErrConflict},
		{"a member that does not exist", api.CreateGroup(ctx, cloud.Group{Name: "g", Members: []string{"db"}}), cloud.ErrBadRequest},
		{"emptying a group that must have a member", api.UpdateGroup(ctx, cloud.Group{Name: "servers", MustHaveMember: true}), cloud.ErrBadRequest},
		{"the id of another kind", api.DeleteVM(ctx, machine), cloud.ErrNotFound},
	} {
		if !errors.Is(tc.got, tc.want) {
			t.Errorf("%s: got %v, want %v", tc.reason, tc.got, tc.want)
		}
	}
	journal, err := api.Journal(ctx)
	ok(t, err)
	if diff := cmp.Diff([]string{"create machine-1", "create web", "create servers"}, journal); diff != "" {
		t.Error(diff)
	}
}
