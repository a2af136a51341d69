package statemigrate

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"slices"
	"strconv"

	"github.com/hashicorp/terraform-plugin-go/tftypes"
	"github.com/hashicorp/terraform-plugin-sdk/v2/helper/schema"
)

// Upgrade returns steps as one function, for a hand-written list of StateUpgraders. Set
// UseJSONNumber on the resource, or the SDK rounds integers above 2^53 before any step runs.
// [Attach] does that, and also checks the steps against the schema.
//
// Upgrade panics, listing every error, if a step has an invalid argument.
func Upgrade(steps ...Step) schema.StateUpgradeFunc {
	b := builder{isSDKState: true, lacksSchema: true}
	upgrade := b.upgrader("state", steps)
	b.errs.Panic("statemigrate.Upgrade")
	return upgrade.forSDK
}

// JSON returns one function for each version, which upgrades raw JSON state from that version
// to the latest. fwequiv.StateUpgraders turns them into the plugin framework's upgraders. The
// state is taken to be the framework's, unless [Version.WrittenBySDK] is set.
//
// JSON panics, listing every error, if a step has an invalid argument.
func JSON(versions ...Version) []func(ctx context.Context, state []byte, meta any) ([]byte, error) {
	var b builder
	chain := b.chain(0, versions)
	b.errs.Panic("statemigrate.JSON")

	funcs := make([]func(context.Context, []byte, any) ([]byte, error), len(chain))
	for from := range chain {
		funcs[from] = func(ctx context.Context, raw []byte, meta any) ([]byte, error) {
			v, err := decode(raw)
			state, ok := v.(map[string]any)
			if !ok && v != nil {
				err = newKindError("an object", v)
			}
			if err != nil {
				return nil, chain[from].failed(err)
			}
			latest, _ := ctx.Value(stateTypeKey).(tftypes.Type)
			r := &run{ctx, meta, 64, latest}
			for _, upgrade := range chain[from:] {
				if state, err = upgrade.apply(r, state); err != nil {
					return nil, err
				}
			}
			for _, d := range b.destinations[chain[from].firstDestination:] {
				if err := d.checkState(latest, state); err != nil {
					return nil, chain[from].failed(err)
				}
			}
			return json.Marshal(state)
		}
	}
	return funcs
}

// stateTypeKey is the context key under which fwequiv.StateUpgraders passes the type of the
// resource. Neither package can import the other, as each links its own SDK, so the key is
// a value that both can construct.
var stateTypeKey = (*tftypes.Type)(nil)

// upgrader is the steps of one version, ready to run.
type upgrader struct {
	subject          string
	steps            action
	mutates          bool
	firstDestination int                          // in the builder's list
	loadSchema       func() (tftypes.Type, error) // of the latest version; nil if that is unknown
}

func (b *builder) upgrader(subject string, steps []Step) upgrader {
	b.mutates = false
	first := len(b.destinations)
	sequence := b.sequence(steps)
	return upgrader{subject, sequence, b.mutates, first, func() (tftypes.Type, error) { return nil, nil }}
}

func (b *builder) chain(first int, versions []Version) []upgrader {
	chain := make([]upgrader, len(versions))
	isSDKResource := b.isSDKState
	for i, version := range versions {
		b.isSDKState = isSDKResource || slices.ContainsFunc(versions[i:], func(v Version) bool { return v.WrittenBySDK || v.Schema != nil })
		b.known = nil
		if version.Schema != nil {
			b.known = attributePaths(typeBuilder{}.buildStateType(version.Schema.SchemaMap()), nil)
		}
		chain[i] = b.upgrader(versionSubject(first+i), version.Steps)
	}
	return chain
}

func versionSubject(version int) string { return "state from version " + strconv.Itoa(version) }

func (u upgrader) forSDK(ctx context.Context, state map[string]any, meta any) (map[string]any, error) {
	latest, err := u.loadSchema()
	if err != nil {
		return nil, u.failed(providerBugError(err))
	}
	hadID := !isEmpty(state["id"])
	if u.mutates {
		state = clone(state).(map[string]any)
	}
	state, err = u.apply(&run{ctx, meta, strconv.IntSize, latest}, state)
	if err == nil && hadID && isEmpty(state["id"]) {
		return nil, u.failed(errors.New("the steps leave no id, so Terraform would forget the resource"))
	}
	return state, err
}

func (u upgrader) apply(r *run, state map[string]any) (map[string]any, error) {
	v, err := u.steps(r, copyOf(state))
	if err != nil {
		return nil, u.failed(err)
	}
	return v.(map[string]any), nil
}

func (u upgrader) failed(err error) error {
	return fmt.Errorf("cannot upgrade %s: %w", u.subject, err)
}
