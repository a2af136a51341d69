package combined

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"strings"

	ctyjson "github.com/hashicorp/go-cty/cty/json"
	"github.com/hashicorp/terraform-plugin-sdk/v2/diag"
	"github.com/hashicorp/terraform-plugin-sdk/v2/helper/schema"

	"github.com/tfschemakit/tfschemakit/customizediff"
	"github.com/tfschemakit/tfschemakit/plantest"
)

// SDK binds a resource to SDKv2, under customizediff.Attach.
func SDK(engine plantest.Engine) Binding {
	return func(r *Resource, api *API) Provider {
		p := newSDKProvider(engine, r, api)
		defer func() {
			if problem := recover(); problem != nil {
				panic(fmt.Sprintf("%v\n%s", problem, p))
			}
		}()
		customizediff.Attach(p.resource, p.rules(r)...)
		return p
	}
}

// BareSDK binds a plain resource to SDKv2, with nothing of the library.
func BareSDK(engine plantest.Engine) Binding {
	return func(r *Resource, api *API) Provider { return newSDKProvider(engine, r, api) }
}

type sdkProvider struct {
	engine    plantest.Engine
	fields    []*Field
	api       *API
	resource  *schema.Resource
	reinstall *customizediff.Reinstall
	source    string
	state     string
}

func newSDKProvider(engine plantest.Engine, r *Resource, api *API) *sdkProvider {
	p := &sdkProvider{engine: engine, fields: r.Fields, api: api}
	p.resource, p.source = sdkBlock(r.Fields, "")
	p.resource.CreateContext, p.resource.ReadContext, p.resource.DeleteContext = p.create, p.read, p.delete
	p.resource.Importer = &schema.ResourceImporter{StateContext: schema.ImportStatePassthroughContext}
	// The SDK refuses an Update where every argument replaces.
	if slices.ContainsFunc(r.Fields, func(f *Field) bool { return !f.ForceNew && f.Mode != Computed }) {
		p.resource.UpdateContext = p.update
	}
	return p
}

func (p *sdkProvider) String() string { return strings.TrimSpace(p.source) }

func (p *sdkProvider) Apply(config string, imported bool) Outcome {
	step := plantest.Step{Config: config, State: p.state}
	if imported {
		step.State, step.Import = "", p.api.ID()
	}
	results, err := plantest.Play(context.Background(), plantest.Case{Resource: p.resource, Engine: p.engine, Steps: []plantest.Step{step}})
	return outcomeOf(results, err, p.fields, &p.state)
}

// outcomeOf also updates state.
func outcomeOf(results []plantest.Result, err error, fields []*Field, state *string) Outcome {
	if len(results) == 0 {
		return Outcome{Err: err.Error()}
	}
	result := results[0]
	o := Outcome{Action: Action(result.Action), Plan: result.Plan}
	if result.Err != nil {
		o.Err = result.Err.Error()
	}
	if strings.Contains(o.Err, "panic") {
		o.Err = err.Error() // has the stack
	}
	for _, f := range fields {
		if !result.Planned.IsNull() && !result.Planned.GetAttr(f.Name).IsKnown() {
			o.Unknown = append(o.Unknown, f.Name)
		}
	}
	if !result.State.IsNull() {
		text, _ := ctyjson.Marshal(result.State, result.State.Type()) // it was read from JSON
		*state = string(text)
	}
	o.State = *state
	return o
}

func (p *sdkProvider) create(ctx context.Context, d *schema.ResourceData, meta any) diag.Diagnostics {
	p.api.Create(p.request(d))
	d.SetId(p.api.ID())
	return p.read(ctx, d, meta)
}

func (p *sdkProvider) update(ctx context.Context, d *schema.ResourceData, meta any) diag.Diagnostics {
	p.api.Update(p.request(d), p.reinstall != nil && p.reinstall.Needed(d))
	return p.read(ctx, d, meta)
}

func (p *sdkProvider) read(_ context.Context, d *schema.ResourceData, _ any) diag.Diagnostics {
	var err error
	for _, f := range p.fields {
		err = errors.Join(err, d.Set(f.Name, p.api.Read()[f.Name]))
	}
	return diag.FromErr(err)
}

func (p *sdkProvider) delete(context.Context, *schema.ResourceData, any) diag.Diagnostics {
	p.api.Delete()
	return nil
}

func (p *sdkProvider) request(d *schema.ResourceData) Object {
	sent := Object{}
	for _, f := range p.fields {
		if sent[f.Name] = fromSDK(f, d.Get(f.Name)); f.Mode == ServerDefault && f.Type != String && !d.GetRawConfig().GetAttr(f.Name).IsNull() {
			sent[f.Name] = d.Get(f.Name) // a zero that the user wrote
		}
	}
	return sent
}

func fromSDK(f *Field, v any) any {
	if set, ok := v.(*schema.Set); ok {
		v = set.List()
	}
	if f.Mode == ServerDefault && isEmpty(v) {
		return nil
	}
	if f.Elem != Block {
		return v
	}
	blocks := mapList(asList(v), func(block any) any {
		sent := Object{}
		for _, inner := range f.Fields {
			sent[inner.Name] = fromSDK(inner, asObject(block)[inner.Name])
		}
		return sent
	})
	if f.Type == Set && f.contains(func(inner *Field) bool { return inner.Type == Map }) {
		blocks = slices.DeleteFunc(blocks, func(block any) bool { return isEmpty(asObject(block)[f.key().Name]) })
	}
	return blocks
}
