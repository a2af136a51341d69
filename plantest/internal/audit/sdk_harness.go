package audit

import (
	"context"
	"fmt"
	"reflect"
	"slices"

	"github.com/hashicorp/terraform-plugin-go/tfprotov6"
	"github.com/hashicorp/terraform-plugin-sdk/v2/diag"
	"github.com/hashicorp/terraform-plugin-sdk/v2/helper/schema"
	"github.com/zclconf/go-cty/cty"

	"github.com/tfschemakit/tfschemakit/plantest/internal/generate"
	"github.com/tfschemakit/tfschemakit/plantest/internal/terraform"
)

// maxUnprunedSize is the number of fields above which a schema is pruned.
const maxUnprunedSize = 60

// sdkHarness plans on copies of an SDKv2 resource that have none of its CRUD
// functions, and in which each suppressor and set hash can be disabled.
//
// The SDK's time for one plan grows with the whole schema. So the copy of a
// large one omits the nested fields that a test case does not use.
type sdkHarness struct {
	sdkSchemas
	ctx      context.Context //nolint:containedctx // lasts for one resource of one audit
	typeName string
	root     *generate.Node
	original *schema.Resource
	meta     any

	replicas map[string]*replica // by the arguments that they have
	// keepsSiblings is set once a hook has needed a pruned field. Then only the
	// fields of absent blocks are pruned.
	keepsSiblings bool

	suppressorNodes, hashNodes []*generate.Node

	mode           hookMode
	spy            *suppressorSpy             // replaces one suppressor, if set
	disabledHashes map[*generate.Node]bool    // the sets that use the SDK's default hash
	crud           func(*schema.ResourceData) // replaces Create, Read and Update
	runningHook    *generate.Node             // whose suppressor or hash has not returned
}

// replica is one copy of the resource, served by its own provider.
type replica struct {
	terraform.Server
	resource *schema.Resource
	session  *generate.Session
	// inPlaceSchemas are not ForceNew, but a CustomizeDiff can make them so.
	inPlaceSchemas []*schema.Schema
	calledForceNew bool // in the running plan
}

// forceNewWarning is added to each plan response in which CustomizeDiff called ForceNew.
var forceNewWarning = &tfprotov6.Diagnostic{Severity: tfprotov6.DiagnosticSeverityWarning, Summary: "ForceNew was called"}

func (r *replica) PlanResourceChange(ctx context.Context, req *tfprotov6.PlanResourceChangeRequest) (*tfprotov6.PlanResourceChangeResponse, error) {
	r.calledForceNew = false
	for _, s := range r.inPlaceSchemas {
		s.ForceNew = false
	}
	resp, err := r.Server.PlanResourceChange(ctx, req)
	if err == nil && r.calledForceNew {
		resp.Diagnostics = append(resp.Diagnostics, forceNewWarning)
	}
	return resp, err
}

func newSDKHarness(ctx context.Context, typeName string, root *generate.Node, original *schema.Resource, meta any) *sdkHarness {
	h := &sdkHarness{
		sdkSchemas: sdkSchemas{}, ctx: ctx, typeName: typeName, root: root, original: original, meta: meta,
		replicas: map[string]*replica{}, disabledHashes: map[*generate.Node]bool{},
	}
	h.addChildren(root, original)
	for _, n := range root.ListArguments() {
		if h.getSuppressor(n) != nil {
			h.suppressorNodes = append(h.suppressorNodes, n)
		}
		hash := h.sdkSchemas[n].Set
		if n.Kind == generate.Set && hash != nil && !isSameFunction(hash, schema.HashString) && !isSameFunction(hash, schema.HashInt) {
			h.hashNodes = append(h.hashNodes, n)
		}
	}
	return h
}

func (h *sdkHarness) getError() error {
	for _, r := range h.replicas {
		if r.session.Err != nil {
			return r.session.Err
		}
	}
	return nil
}

func (h *sdkHarness) isSmall() bool { return len(h.sdkSchemas) <= maxUnprunedSize }

// plan makes request with the hooks of mode. priorConfig is the config that left its state.
func (h *sdkHarness) plan(request generate.Request, priorConfig cty.Value, mode hookMode) generate.Outcome {
	if request.Refresh {
		h.crud = func(d *schema.ResourceData) {
			for name, value := range request.Config.AsValueMap() {
				_ = d.Set(name, toGoValue(value, generate.Int)) // it was generated for this schema
			}
		}
		defer func() { h.crud = nil }()
	}
	planOn := func(unpruned bool) generate.Outcome {
		o := h.openSession(mode, h.original.StateUpgraders, unpruned, priorConfig, request.Config).Plan(request)
		if o.Panic != nil {
			o.Panic.HookNode = h.runningHook
		}
		return o
	}
	unpruned := h.isSmall() || request.Verbatim
	o := planOn(unpruned)
	if unpruned || o.Panic == nil || o.Panic.NeedsClient {
		return o
	}
	// The hook may have read a pruned field.
	o = planOn(true)
	h.keepsSiblings = h.keepsSiblings || o.Panic == nil
	return o
}

// openSession returns a session on a copy that can plan the configs, with the hooks of mode.
func (h *sdkHarness) openSession(mode hookMode, upgraders []schema.StateUpgrader, unpruned bool, configs ...cty.Value) *generate.Session {
	var used []*generate.Node
	key := "unpruned"
	if !unpruned {
		used = h.root.ListConfigured(configs...)
		keys := make([]string, len(used))
		for i, n := range used {
			keys[i] = n.Key
		}
		key = fmt.Sprint(h.keepsSiblings, keys)
	}
	r := h.replicas[key]
	if r == nil {
		r = h.newReplica(!unpruned, func(n *generate.Node) bool { return unpruned || h.isNeeded(n, used) })
		h.replicas[key] = r
	}
	r.resource.StateUpgraders, r.resource.CustomizeDiff = upgraders, nil
	if mode.customize {
		r.resource.CustomizeDiff = func(ctx context.Context, d *schema.ResourceDiff, meta any) error {
			err := h.original.CustomizeDiff(ctx, d, meta)
			// The SDK exposes a ForceNew call in no other way.
			forcedKeys := reflect.ValueOf(d).Elem().FieldByName("forcedNewKeys")
			if forcedKeys.Kind() == reflect.Map && forcedKeys.Len() > 0 {
				r.calledForceNew = true
			}
			return err
		}
	}
	h.mode, h.runningHook, r.session.CacheScope = mode, nil, ""
	if mode.suppress && h.spy == nil { // otherwise a probe is enabling and disabling hooks
		r.session.CacheScope = fmt.Sprint("customize=", mode.customize)
	}
	return r.session
}

// isNeeded reports whether a pruned copy for the used arguments must have n.
func (h *sdkHarness) isNeeded(n *generate.Node, used []*generate.Node) bool {
	switch {
	case n.Parent.IsRoot(), slices.Contains(used, n):
		return true
	case !slices.Contains(used, n.Parent):
		return false
	}
	// A set's hash reads every field.
	return h.keepsSiblings || n.Parent.IsInSet() || h.sdkSchemas[n].Default != nil || n.HasDefaultFunc
}

func (h *sdkHarness) newReplica(isPruned bool, isKept func(*generate.Node) bool) *replica {
	crud := func(_ context.Context, d *schema.ResourceData, _ any) diag.Diagnostics {
		d.SetId(generate.PlaceholderID)
		if h.crud != nil {
			h.crud(d)
		}
		return nil
	}
	r, o := &replica{}, h.original
	r.resource = &schema.Resource{
		Schema:        schemaCopier{h, r, isKept, isPruned && o.CustomizeDiff != nil}.copyFields(h.root),
		SchemaVersion: o.SchemaVersion, UseJSONNumber: o.UseJSONNumber, Timeouts: o.Timeouts,
		Identity: o.Identity, ResourceBehavior: o.ResourceBehavior, ValidateRawResourceConfigFuncs: o.ValidateRawResourceConfigFuncs,
		EnableLegacyTypeSystemPlanErrors: o.EnableLegacyTypeSystemPlanErrors,
		CreateWithoutTimeout:             crud, ReadWithoutTimeout: crud, UpdateWithoutTimeout: crud, DeleteWithoutTimeout: schema.NoopContext,
	}
	provider := &schema.Provider{ResourcesMap: map[string]*schema.Resource{h.typeName: r.resource}}
	provider.SetMeta(h.meta)
	r.Server = terraform.UpgradeServer(schema.NewGRPCProviderServer(provider))
	connected, _ := terraform.Connect(h.ctx, r) // the SDK always publishes its schema
	r.session = generate.NewSession(h.ctx, h.root, connected.Resource(h.typeName))
	r.session.AllowCRUD, r.session.IsLegacy = true, true
	return r
}
