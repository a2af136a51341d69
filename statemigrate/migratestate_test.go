package statemigrate_test

import (
	"context"
	"errors"
	"maps"
	"strings"
	"testing"

	"github.com/hashicorp/terraform-plugin-go/tfprotov5"
	"github.com/hashicorp/terraform-plugin-sdk/v2/helper/schema"
	"github.com/hashicorp/terraform-plugin-sdk/v2/terraform"

	sm "github.com/tfschemakit/tfschemakit/statemigrate"
)

// migrating returns a resource whose MigrateState covers versions 0 and 1.
func migrating(migrate func(version int, s *terraform.InstanceState) error) *schema.Resource {
	r := sized()
	r.SchemaVersion = 2
	r.MigrateState = func(version int, s *terraform.InstanceState, _ any) (*terraform.InstanceState, error) { //nolint:staticcheck // under test
		return s, migrate(version, s)
	}
	return r
}

func TestAttachFollowsMigrateState(t *testing.T) {
	t.Parallel()
	appendDigits := func(version int, s *terraform.InstanceState) error {
		switch s.ID {
		case "fails":
			return errors.New("no luck")
		case "forgotten":
			s.ID = ""
		case "spoiled":
			s.Attributes["size"] = secret
		case "x":
			s.Attributes["size"] += "01"[version:]
		}
		return nil
	}
	rename := sm.Version{Steps: []sm.Step{sm.Move("size", "bytes")}, Schema: resource(map[string]*schema.Schema{"size": optional(schema.TypeInt)})}
	once := sm.Attach(migrating(appendDigits), rename)
	twice := sm.Attach(sm.Attach(migrating(appendDigits), rename), version())
	if got, want := len(twice.StateUpgraders), len(once.StateUpgraders)+1; got != want {
		t.Errorf("attaching twice gives %d upgraders, want %d", got, want)
	}
	noSchema := sm.Attach(migrating(appendDigits), version(rename.Steps...))
	for _, c := range []struct {
		reason  string
		r       *schema.Resource
		version int64
		state   tfprotov5.RawState
		want    string
	}{
		{"flatmap", once, 0, tfprotov5.RawState{Flatmap: map[string]string{"id": "x", "size": "5"}}, `{"bytes":501,"id":"x"}`},
		{"flatmap that needs no migration", once, 2, tfprotov5.RawState{Flatmap: map[string]string{"id": "x", "size": "5"}}, `{"bytes":5,"id":"x"}`},
		{"JSON of the first version", once, 0, stored(`{"id":"x","size":5}`), `{"bytes":501,"id":"x"}`},
		{"JSON of the second, with every digit", once, 1, stored(`{"id":"x","size":900719925474099}`), `{"bytes":9007199254740991,"id":"x"}`},
		{"JSON that needs no migration", once, 2, stored(`{"id":"x","size":5}`), `{"bytes":5,"id":"x"}`},
		{"attached twice", twice, 0, stored(`{"id":"x","size":5}`), `{"bytes":501,"id":"x"}`},
		{"it fails", once, 1, stored(`{"id":"fails"}`), "cannot upgrade state from version 1: no luck"},
		{"it leaves no id", once, 0, stored(`{"id":"forgotten"}`), "leaves no id"},
		{"its result does not fit", once, 0, stored(`{"id":"spoiled"}`), "does not fit the old schema"},
		{"no Schema, and it changes nothing", noSchema, 0, stored(`{"id":"y","size":5}`), `{"bytes":5,"id":"y"}`},
		{"no Schema, and it changes the state", noSchema, 0, stored(`{"id":"x","size":5}`), "must set Schema"},
	} {
		if got := open(t, c.r, c.version, c.state); !strings.Contains(got, c.want) || strings.Contains(got, secret) {
			t.Errorf("%s: got %s, want %s", c.reason, got, c.want)
		}
	}
}

func TestMigrateStateKeepsMapsInLists(t *testing.T) {
	t.Parallel()
	ofMaps := func(kind schema.ValueType) *schema.Schema {
		return &schema.Schema{Type: kind, Optional: true, Elem: &schema.Schema{Type: schema.TypeMap}}
	}
	r := migrating(func(_ int, s *terraform.InstanceState) error {
		s.ID = "new"
		return nil
	})
	r.Schema = map[string]*schema.Schema{"rules": ofMaps(schema.TypeList), "disk": blocks(map[string]*schema.Schema{"tags": ofMaps(schema.TypeSet)})}
	sm.Attach(r, sm.Version{Schema: resource(r.Schema)})
	const state = `{"disk":[{"tags":[{"k":"1"},{"k":"2"}]}],"id":"old","rules":[{"a.b":"x","c":""},{}]}`
	if got, want := open(t, r, 0, stored(state)), strings.Replace(state, "old", "new", 1); got != want {
		t.Errorf("got %s, want %s", got, want)
	}
}

func TestMigrateStateGetsJSONAsAFlatmap(t *testing.T) {
	t.Parallel()
	var got map[string]string
	r := sm.Attach(migrating(func(_ int, s *terraform.InstanceState) error {
		got = s.Attributes
		return nil
	}), version(sm.Func(func(_ context.Context, state map[string]any, _ any) (map[string]any, error) {
		if len(state) != 5 {
			t.Errorf("the next upgrader gets %v", state)
		}
		return state, nil
	})))
	open(t, r, 0, stored(`{"id":"x","none":null,"timeouts":{"create":"1m"},"tags":{"a.b":"1"},"disk":[{"boot":true,"ids":[7]}]}`))
	want := map[string]string{"id": "x", "timeouts.create": "1m", "tags.%": "1", "tags.a.b": "1", "disk.#": "1", "disk.0.boot": "true", "disk.0.ids.#": "1", "disk.0.ids.0": "7"}
	if !maps.Equal(got, want) {
		t.Errorf("got %v, want %v", got, want)
	}
}
