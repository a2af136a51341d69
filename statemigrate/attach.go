package statemigrate

import (
	"context"
	"errors"
	"slices"
	"sync"

	"github.com/hashicorp/go-cty/cty"
	"github.com/hashicorp/terraform-plugin-go/tftypes"
	"github.com/hashicorp/terraform-plugin-sdk/v2/helper/schema"

	"github.com/tfschemakit/tfschemakit/internal/errlist"
)

// Version upgrades state from one version of a schema to the next. Use a Version with no
// steps for a version that needed none.
type Version struct {
	Steps []Step

	// Schema is the resource as it was before these steps. It is optional, and is built
	// when the provider starts, since the SDK needs its type then. With it:
	//
	//   - A step that reads an attribute which Schema lacks is a construction error.
	//   - State last written by Terraform 0.11 or earlier can be read.
	//   - State that the resource's MigrateState has changed can be read.
	//
	// Without it, those two kinds of state get an error that says what to do.
	Schema *schema.Resource

	// WrittenBySDK tells [JSON] that SDKv2 wrote the state of this version and of all
	// earlier ones, so that the steps treat its zero values as unset. Set it on the version
	// that ports a resource to the framework. A Schema implies it, as does [Attach].
	WrittenBySDK bool
}

// Attach gives r one state upgrader for each version, sets its SchemaVersion and
// UseJSONNumber, and returns r. versions[0] upgrades version 0. Add new versions at the
// end, and never remove one.
//
// If r already has StateUpgraders or a MigrateState, versions[0] follows them. Those
// upgraders still receive float64 numbers if they did before. MigrateState also runs on
// JSON state, for which the SDK alone skips every upgrade.
//
// Attach panics, listing every error, if:
//
//   - A step has an invalid argument.
//   - A step writes a value where r's schema has no attribute. Attach calls no SchemaFunc
//     of r, so where there is one, every upgrade fails with this error instead.
//   - A step reads an attribute that its [Version.Schema] lacks.
//   - The versions that r already has leave a gap.
func Attach(r *schema.Resource, versions ...Version) *schema.Resource {
	if r == nil {
		panic("statemigrate.Attach: the resource is nil")
	}
	b := builder{isSDKState: true}
	first := b.firstVersion(r, len(versions))
	chain := b.chain(first, versions)
	if r.SchemaFunc == nil {
		b.errs = append(b.errs, b.checkStaticDestinations(r.Schema)...)
	}
	b.errs.Panic("statemigrate.Attach")

	// Most runs of a provider upgrade nothing, so the full type is built on first use.
	loadSchema := sync.OnceValues(func() (tftypes.Type, error) {
		t := typeBuilder{}.buildStateType(r.SchemaMap())
		errs := b.checkDestinations(t)
		return t, errs.Err("statemigrate.Attach")
	})
	r.StateUpgraders = slices.Clone(r.StateUpgraders)
	useJSONNumber(r)
	for i, upgrade := range chain {
		upgrade.loadSchema = loadSchema
		r.StateUpgraders = append(r.StateUpgraders, upgrade.stateUpgrader(first+i, versions[i].Schema))
	}
	coverMigrateState(r)
	r.SchemaVersion = first + len(versions)
	return r
}

// checkDestinations returns an error for each path that a step writes and t lacks.
func (b *builder) checkDestinations(t tftypes.Type) (errs errlist.List) {
	for _, d := range b.destinations {
		if err := d.check(t); err != nil {
			errs.Addf("%s: %v", d.step, err)
		}
	}
	return errs
}

// checkStaticDestinations is checkDestinations for the start of the provider. It calls no
// SchemaFunc, and builds only the types of the attributes that the steps write.
func (b *builder) checkStaticDestinations(fields map[string]*schema.Schema) errlist.List {
	written := map[string]*schema.Schema{}
	for _, d := range b.destinations {
		path := d.final(d.path)
		if len(path) == 0 {
			continue
		}
		field, exists := fields[path[0].Name]
		if !exists { // the error suggests the nearest of all names
			written = fields
			break
		}
		written[path[0].Name] = field
	}
	return b.checkDestinations(typeBuilder{skipsSchemaFuncs: true}.buildStateType(written))
}

// firstVersion returns the version that r's own upgraders take state to.
func (b *builder) firstVersion(r *schema.Resource, added int) int {
	next, upgraders := 0, r.StateUpgraders
	if r.MigrateState != nil { //nolint:staticcheck // deprecated, but old resources have one
		if isCovered(r) {
			upgraders = upgraders[1:]
		}
		if next = r.SchemaVersion; len(upgraders) > 0 {
			next = upgraders[0].Version
		}
	}
	for _, existing := range upgraders {
		if existing.Version != next {
			b.errs.Addf("the resource has an upgrader for version %d where the one for version %d should be, so some state would skip its upgrades", existing.Version, next)
		}
		next = existing.Version + 1
	}
	if v := r.SchemaVersion; v != 0 && v != next && v != next+added {
		b.errs.Addf("SchemaVersion is %d, but the versions lead to %d; leave it unset, and give an empty Version for each one that needed no steps", v, next+added)
	}
	return next
}

// flatmapMark is the only attribute of the type given for a version with no
// Schema. The SDK uses that type for flatmap state alone, so the mark reaches
// the upgrader exactly when the state was a flatmap.
const flatmapMark = "(flatmap state)"

var errFlatmap = errors.New("it was last written by Terraform 0.11 or earlier, and this release of the provider cannot read that format; " +
	"apply once with Terraform 0.12 or later and the provider release that wrote it, then upgrade the provider")

func (u upgrader) stateUpgrader(version int, old *schema.Resource) schema.StateUpgrader {
	if old != nil {
		return schema.StateUpgrader{Version: version, Type: old.CoreConfigSchema().ImpliedType(), Upgrade: u.forSDK}
	}
	return schema.StateUpgrader{
		Version: version,
		Type:    cty.Object(map[string]cty.Type{flatmapMark: cty.String}),
		Upgrade: func(ctx context.Context, state map[string]any, meta any) (map[string]any, error) {
			if _, ok := state[flatmapMark]; ok {
				return nil, u.failed(errFlatmap)
			}
			return u.forSDK(ctx, state, meta)
		},
	}
}
