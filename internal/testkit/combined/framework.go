package combined

import (
	"context"
	"encoding/json"
	"fmt"
	"math/big"
	"slices"
	"strings"

	ctyjson "github.com/hashicorp/go-cty/cty/json"
	"github.com/hashicorp/terraform-plugin-framework/resource"
	"github.com/hashicorp/terraform-plugin-go/tftypes"

	"github.com/tfschemakit/tfschemakit/fwequiv"
	"github.com/tfschemakit/tfschemakit/plantest"
	"github.com/tfschemakit/tfschemakit/plantest/fwtest"
	"github.com/tfschemakit/tfschemakit/rule"
)

// Framework binds a resource to terraform-plugin-framework, under fwequiv.Attach.
// Its objects are blocks, or else nested attributes. Play it with [GenerateForFramework].
func Framework(engine plantest.Engine, blocks bool) Binding {
	return func(r *Resource, api *API) Provider {
		p := &frameworkProvider{engine: engine, blocks: blocks, described: r, api: api}
		s, source := frameworkSchema(r.Fields, blocks)
		shared := &sdkProvider{source: source} // the SDK's rules are those of package rule
		p.Resource, p.rules = fwtest.Stub(s), append(shared.rules(r), fwequiv.NullEqualsEmpty())
		if p.source = shared.source; shared.reinstall != nil {
			p.reinstall = (*rule.Reinstall)(shared.reinstall)
		}
		return p
	}
}

type frameworkProvider struct {
	resource.Resource
	engine    plantest.Engine
	blocks    bool
	described *Resource
	api       *API
	rules     []rule.Rule
	reinstall *rule.Reinstall
	source    string
	state     string
	prior     Object // the refreshed state that the last step planned from
}

func (p *frameworkProvider) String() string { return strings.TrimSpace(p.source) }

// play also says what Terraform's own rules excuse in this turn.
func (p *frameworkProvider) play(t *turn) {
	fields, config := p.described.Fields, t.hcl(p.described.Fields)
	if !p.blocks {
		config = ""
		for _, f := range fields {
			config += f.Name + " = " + strings.ReplaceAll(expression(t.Config[f.Name]), "<nil>", "null") + "\n"
		}
		config += Step{Ignore: t.Ignore}.hcl(nil)
	}
	t.Outcome, t.mayStop = p.Apply(config, t.Import), false
	for _, f := range fields {
		if !slices.Contains(t.Ignore, f.Name) {
			t.mustShow = t.mustShow || cannotBeHidden(f, p.prior[f.Name], t.Config[f.Name], p.blocks)
			t.mayStop = t.mayStop || provesToBeStored(f, p.prior[f.Name], t.Config[f.Name])
		}
	}
}

func (p *frameworkProvider) Apply(config string, imported bool) Outcome {
	step := plantest.Step{Config: config, State: p.state}
	if imported {
		step.State, step.Import = "", p.api.ID()
	}
	server := fwtest.Server(func() resource.Resource { return fwequiv.Attach(p, p.rules...) })
	results, err := plantest.Play(context.Background(), plantest.Case{Server6: server, Engine: p.engine, Steps: []plantest.Step{step}})
	if p.prior = nil; len(results) > 0 {
		prior, _ := ctyjson.Marshal(results[0].Prior, results[0].Prior.Type()) // it was read from JSON
		_ = json.Unmarshal(prior, &p.prior)
		p.prior = asObject(withInts(p.prior))
	}
	return outcomeOf(results, err, p.described.Fields, &p.state)
}

func withInts(v any) any {
	switch v := v.(type) {
	case float64:
		return int(v)
	case []any:
		return mapList(v, withInts)
	case Object:
		return mapObject(v, withInts)
	}
	return v
}

func (p *frameworkProvider) Create(_ context.Context, req resource.CreateRequest, resp *resource.CreateResponse) {
	p.api.Create(asObject(fromFramework(req.Plan.Raw)))
	resp.State.Raw = p.answer(req.Plan.Raw.Type(), p.api.Read())
}

func (p *frameworkProvider) Read(_ context.Context, req resource.ReadRequest, resp *resource.ReadResponse) {
	resp.State.Raw = p.answer(req.State.Raw.Type(), p.api.Read())
}

func (p *frameworkProvider) Update(ctx context.Context, req resource.UpdateRequest, resp *resource.UpdateResponse) {
	sent := asObject(fromFramework(req.Plan.Raw))
	p.api.Update(sent, p.reinstall != nil && fwequiv.ReinstallNeeded(ctx, *p.reinstall))
	object := p.api.Read()
	// The rule says when such a value changes, but this API changes it with every other.
	for _, r := range p.described.Rules {
		if r.Recompute != nil && sent[r.Recompute.Name] != nil {
			object = with(object, r.Recompute.Name, sent[r.Recompute.Name])
		}
	}
	resp.State.Raw = p.answer(req.Plan.Raw.Type(), object)
}

func (p *frameworkProvider) Delete(context.Context, resource.DeleteRequest, *resource.DeleteResponse) {
	p.api.Delete()
}

func (p *frameworkProvider) ImportState(ctx context.Context, req resource.ImportStateRequest, resp *resource.ImportStateResponse) {
	p.Resource.(resource.ResourceWithImportState).ImportState(ctx, req, resp)
}

func (p *frameworkProvider) answer(t tftypes.Type, object Object) tftypes.Value {
	return toFramework(t, asObject(withoutZeros(&Field{Fields: p.described.Fields}, with(object, "id", p.api.ID()))))
}

// fromFramework gives nil for null and for unknown.
func fromFramework(v tftypes.Value) any {
	var (
		text     string
		flag     bool
		number   big.Float
		elements []tftypes.Value
		entries  map[string]tftypes.Value
	)
	switch {
	case v.IsNull() || !v.IsKnown():
		return nil
	case v.As(&text) == nil:
		return text
	case v.As(&flag) == nil:
		return flag
	case v.As(&number) == nil && !number.IsInt():
		fraction, _ := number.Float64()
		return fraction
	case v.As(&number) == nil:
		whole, _ := number.Int64()
		return int(whole)
	case v.As(&elements) == nil:
		list := []any{}
		for _, element := range elements {
			list = append(list, fromFramework(element))
		}
		return list
	}
	if err := v.As(&entries); err != nil {
		panic(fmt.Sprint("a value of no known type: ", err))
	}
	object := Object{}
	for name, entry := range entries {
		object[name] = fromFramework(entry)
	}
	return object
}

func toFramework(t tftypes.Type, object Object) tftypes.Value {
	text, _ := json.Marshal(object)          // it holds only what JSON can
	v, err := tftypes.ValueFromJSON(text, t) //nolint:staticcheck // the one call that does this
	if err != nil {
		panic(err)
	}
	return v
}
