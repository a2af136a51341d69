package plantest_test

import (
	"context"
	"encoding/json"
	"fmt"
	"hash/crc32"
	"math/rand/v2"
	"strings"
	"sync"
	"testing"

	"github.com/google/go-cmp/cmp"
	"github.com/hashicorp/go-cty/cty"
	ctyjson "github.com/hashicorp/go-cty/cty/json"
	"github.com/hashicorp/terraform-plugin-framework/resource"
	"github.com/hashicorp/terraform-plugin-framework/resource/schema"
	"github.com/hashicorp/terraform-plugin-framework/resource/schema/listplanmodifier"
	"github.com/hashicorp/terraform-plugin-framework/resource/schema/mapplanmodifier"
	"github.com/hashicorp/terraform-plugin-framework/resource/schema/objectplanmodifier"
	"github.com/hashicorp/terraform-plugin-framework/resource/schema/planmodifier"
	"github.com/hashicorp/terraform-plugin-framework/resource/schema/setplanmodifier"
	"github.com/hashicorp/terraform-plugin-framework/resource/schema/stringdefault"
	"github.com/hashicorp/terraform-plugin-framework/resource/schema/stringplanmodifier"
	"github.com/hashicorp/terraform-plugin-framework/types"
	"github.com/hashicorp/terraform-plugin-go/tfprotov6"
	"github.com/hashicorp/terraform-plugin-go/tftypes"

	"github.com/tfschemakit/tfschemakit/plantest"
	"github.com/tfschemakit/tfschemakit/plantest/fwtest"
)

// shape is a generated attribute or block of a framework schema.
type shape struct {
	name, kind                   string
	block                        bool
	required, optional, computed bool
	sensitive, writeOnly         bool
	replaces, keeps, defaulted   bool
	underMap                     bool // is a map, or is inside one
	inside                       []shape
}

// surroundings holds what limits the framework puts on a shape.
type surroundings struct {
	depth                         int
	inAttribute, inCollection     bool
	inSet, inComputed, inReadOnly bool
	inMap                         bool
}

func (g generator) shapes(at surroundings) []shape {
	shapes := make([]shape, 1+g.IntN(3))
	for i := range shapes {
		s := shape{name: fmt.Sprint("f", i), kind: pick(g, "string", "string", "string", "strings", "labels", "dynamic")}
		if s.kind == "dynamic" && at.inCollection {
			s.kind = "string"
		}
		nested := at.depth < 2 && g.IntN(3) > at.depth
		if nested {
			s.kind = pick(g, "single", "list", "set", "map")
			s.block = s.kind != "map" && !at.inAttribute && g.oneIn(4)
		}
		switch mode := g.IntN(8); {
		case s.block:
			s.optional = true
		case mode == 0 || at.inReadOnly:
			s.computed = true
		case mode == 1:
			s.required = true
		default:
			s.optional, s.computed = true, mode < 5
		}
		s.sensitive, s.replaces, s.keeps, s.defaulted = g.oneIn(8), g.oneIn(6), s.computed && g.oneIn(2), s.computed && g.oneIn(5)
		s.writeOnly = !s.computed && !at.inSet && !at.inComputed && g.oneIn(6)
		s.underMap = at.inMap || s.kind == "map"
		if nested {
			s.inside = g.shapes(surroundings{
				at.depth + 1, !s.block, at.inCollection || s.kind != "single",
				at.inSet || s.kind == "set", at.inComputed || s.computed, s.computed && !s.optional, s.underMap,
			})
		}
		shapes[i] = s
	}
	return shapes
}

// pathInside returns steps that ignore_changes can take into s.
func (s shape) pathInside(g generator) string {
	step := map[string]string{"list": "[0]", "map": `["k0"]`, "labels": `["k0"]`, "dynamic": pick(g, "[0]", `["k0"]`, ".k0")}[s.kind]
	if s.inside == nil || s.kind == "set" || g.oneIn(3) {
		return step
	}
	return step + ".f0" + s.inside[0].pathInside(g)
}

func modifiers[M any](s shape, keep, replace M) (all []M) {
	if s.keeps {
		all = append(all, keep)
	}
	if s.replaces {
		all = append(all, replace)
	}
	return all
}

func schemaOf(shapes []shape) (map[string]schema.Attribute, map[string]schema.Block) {
	attributes, blocks := map[string]schema.Attribute{}, map[string]schema.Block{}
	for _, s := range shapes {
		inner, innerBlocks := schemaOf(s.inside)
		r, o, c, object := s.required, s.optional, s.computed, schema.NestedAttributeObject{Attributes: inner}
		var (
			ofObject = modifiers[planmodifier.Object](s, objectplanmodifier.UseStateForUnknown(), objectplanmodifier.RequiresReplace())
			ofList   = modifiers[planmodifier.List](s, listplanmodifier.UseStateForUnknown(), listplanmodifier.RequiresReplace())
			ofSet    = modifiers[planmodifier.Set](s, setplanmodifier.UseStateForUnknown(), setplanmodifier.RequiresReplace())
			ofMap    = modifiers[planmodifier.Map](s, mapplanmodifier.UseStateForUnknown(), mapplanmodifier.RequiresReplace())
			text     = schema.StringAttribute{
				Required: r, Optional: o, Computed: c, Sensitive: s.sensitive, WriteOnly: s.writeOnly,
				PlanModifiers: modifiers[planmodifier.String](s, stringplanmodifier.UseStateForUnknown(), stringplanmodifier.RequiresReplace()),
			}
		)
		if s.defaulted {
			text.Default = stringdefault.StaticString("a")
		}
		if body := (schema.NestedBlockObject{Attributes: inner, Blocks: innerBlocks}); s.block {
			blocks[s.name] = map[string]schema.Block{
				"single": schema.SingleNestedBlock{Attributes: inner, Blocks: innerBlocks, PlanModifiers: ofObject},
				"list":   schema.ListNestedBlock{NestedObject: body, PlanModifiers: ofList},
				"set":    schema.SetNestedBlock{NestedObject: body, PlanModifiers: ofSet},
			}[s.kind]
			continue
		}
		attributes[s.name] = map[string]schema.Attribute{
			"string":  text,
			"strings": schema.SetAttribute{Required: r, Optional: o, Computed: c, ElementType: types.StringType, PlanModifiers: ofSet},
			"labels":  schema.MapAttribute{Required: r, Optional: o, Computed: c, ElementType: types.StringType, PlanModifiers: ofMap, Sensitive: s.sensitive},
			"dynamic": schema.DynamicAttribute{Required: r, Optional: o, Computed: c, WriteOnly: s.writeOnly},
			"single":  schema.SingleNestedAttribute{Required: r, Optional: o, Computed: c, Attributes: inner, PlanModifiers: ofObject, Sensitive: s.sensitive},
			"list":    schema.ListNestedAttribute{Required: r, Optional: o, Computed: c, NestedObject: object, PlanModifiers: ofList},
			"set":     schema.SetNestedAttribute{Required: r, Optional: o, Computed: c, NestedObject: object, PlanModifiers: ofSet},
			"map":     schema.MapNestedAttribute{Required: r, Optional: o, Computed: c, NestedObject: object, PlanModifiers: ofMap},
		}[s.kind]
	}
	return attributes, blocks
}

// config is body for shapes. With a nil edits, it has no edit and no unknown.
func (g generator) config(shapes []shape, edits *generator) string {
	edit := func(n int) bool { return edits != nil && edits.oneIn(n) }
	var b strings.Builder
	for _, s := range shapes {
		own := generator{Rand: rand.New(rand.NewPCG(g.Uint64(), 0))}
		if edit(4) {
			own = *edits
		}
		if !s.required && (!s.optional || own.oneIn(4)) {
			continue
		}
		objects := make([]string, 1)
		if s.kind != "single" && s.inside != nil {
			objects = make([]string, pick(own, 0, 1, 2, 2))
		}
		for i := range objects {
			objects[i] = "{\n" + own.config(s.inside, edits) + "}"
			switch {
			case s.block && edit(10):
				fmt.Fprintf(&b, "dynamic %q {\nfor_each = unknown([1])\ncontent %s\n}\n", s.name, objects[i])
			case s.block:
				fmt.Fprintf(&b, "%s %s\n", s.name, objects[i])
			case edit(20) && !s.underMap: // there the two CLIs propose different values for an unknown object
				objects[i] = "unknown(" + objects[i] + ")"
			}
			if s.kind == "map" {
				objects[i] = fmt.Sprintf("k%d = %s", i, objects[i])
			}
		}
		value := map[string]string{
			"string":  pick(own, `"a"`, `"b"`, `""`, `"a${unknown("b")}"`),
			"strings": pick(own, `[]`, `["a"]`, `["a", "b"]`, `["a", unknown("a")]`),
			"labels":  pick(own, `{}`, `{ k0 = "a" }`, `{ k0 = "b", k1 = unknown("b") }`),
			"dynamic": pick(own, `"a"`, `1`, `["a", true]`, `{ k0 = [unknown(1)] }`),
			"single":  strings.Join(objects, ""),
			"list":    "[" + strings.Join(objects, ", ") + "]",
			"set":     "[" + strings.Join(objects, ", ") + "]",
			"map":     "{" + strings.Join(objects, ", ") + "}",
		}[s.kind]
		if edit(10) {
			value = "unknown(" + value + ")"
		}
		if !s.block {
			fmt.Fprintf(&b, "%s = %s\n", s.name, value)
		}
	}
	return b.String()
}

// erratic is a provider that notes what it is asked to plan, and that spoils
// some values of its plans or results.
type erratic struct {
	tfprotov6.ProviderServer
	schema    schema.Schema
	valueType tftypes.Type
	seed      uint64
	spoils    string // "plan", "apply" or nothing

	mu    sync.Mutex
	asked map[string]bool
}

func (e *erratic) PlanResourceChange(ctx context.Context, req *tfprotov6.PlanResourceChangeRequest) (*tfprotov6.PlanResourceChangeResponse, error) {
	var asked strings.Builder
	for _, wire := range []*tfprotov6.DynamicValue{req.PriorState, req.Config, req.ProposedNewState} {
		value, _ := wire.Unmarshal(e.valueType)
		fmt.Fprintln(&asked, value)
	}
	e.mu.Lock()
	e.asked[asked.String()] = true
	e.mu.Unlock()
	resp, err := e.ProviderServer.PlanResourceChange(ctx, req)
	if e.spoils == "plan" && resp.PlannedState != nil {
		resp.PlannedState = e.spoil(resp.PlannedState, tftypes.UnknownValue)
	}
	return resp, err
}

func (e *erratic) ApplyResourceChange(ctx context.Context, req *tfprotov6.ApplyResourceChangeRequest) (*tfprotov6.ApplyResourceChangeResponse, error) {
	resp, err := e.ProviderServer.ApplyResourceChange(ctx, req)
	if e.spoils == "apply" && resp.NewState != nil {
		resp.NewState = e.spoil(resp.NewState, nil)
	}
	return resp, err
}

// spoil picks by path, so that it does the same whatever the order of the calls.
func (e *erratic) spoil(wire *tfprotov6.DynamicValue, blank any) *tfprotov6.DynamicValue {
	value, _ := wire.Unmarshal(e.valueType)
	value, _ = tftypes.Transform(value, func(at *tftypes.AttributePath, v tftypes.Value) (tftypes.Value, error) {
		var elements []tftypes.Value
		_, named := at.LastStep().(tftypes.AttributeName)
		a, _ := e.schema.AttributeAtTerraformPath(context.Background(), at)
		switch choice := rand.New(rand.NewPCG(e.seed, hashOfPath(at))).IntN(16); {
		case !named || v.Type().Is(tftypes.Tuple{}):
		case e.spoils == "apply" && a != nil && a.IsWriteOnly(): // both CLIs fail, but only OpenTofu stores the object
		case choice == 0:
			return tftypes.NewValue(v.Type(), blank), nil
		case choice == 1 && v.Type().Is(tftypes.String):
			return tftypes.NewValue(v.Type(), "b"), nil
		case choice < 4 && v.As(&elements) == nil && len(elements) > 0:
			return tftypes.NewValue(v.Type(), elements[1:]), nil
		}
		return v, nil
	})
	spoiled, err := tfprotov6.NewDynamicValue(e.valueType, value)
	if err != nil {
		return wire
	}
	return &spoiled
}

func hashOfPath(at *tftypes.AttributePath) uint64 {
	return uint64(crc32.ChecksumIEEE([]byte(at.String())))
}

// Each seed is one step, because a CLI is slow. The builtin engine makes the
// state that it starts from.
func TestEnginesAgreeOnGeneratedProtocol6Cases(t *testing.T) {
	t.Parallel()
	engines := plantest.CLIs(t)
	for seed := range uint64(*seeds) {
		t.Run(fmt.Sprint(seed), func(t *testing.T) {
			t.Parallel()
			g := generator{Rand: rand.New(rand.NewPCG(seed, 6))}
			shapes := g.shapes(surroundings{})
			var s schema.Schema
			s.Attributes, s.Blocks = schemaOf(shapes)
			s.Attributes["id"] = schema.StringAttribute{Computed: true}
			config := func(edits *generator) string {
				return generator{Rand: rand.New(rand.NewPCG(seed, 7))}.config(shapes, edits)
			}
			only := step{Config: config(&g), Destroy: g.oneIn(20)}
			if !g.oneIn(8) {
				only.State = stateAfter(t, s, config(nil))
			}
			if g.oneIn(4) {
				only.Config = ignoring(pick(g, "all", "[f0]", "[f0"+shapes[0].pathInside(g)+"]"), only.Config)
			}
			spoils := pick(g, "", "", "", "plan", "apply")
			var servers []*erratic
			wantAgreement(t, engines, func() plantest.Case {
				e := &erratic{
					ProviderServer: fwtest.Server(func() resource.Resource { return marking{fwtest.Stub(s)} })(),
					schema:         s, valueType: s.Type().TerraformType(t.Context()), seed: seed, spoils: spoils, asked: map[string]bool{},
				}
				servers = append(servers, e)
				return plantest.Case{Server6: func() tfprotov6.ProviderServer { return e }, Steps: []step{only}}
			})
			for i, engine := range engines {
				if diff := cmp.Diff(servers[0].asked, servers[i+1].asked); diff != "" {
					t.Errorf("the provider was asked for other plans (-builtin +%s):\n%s", engine, diff)
				}
			}
			if t.Failed() {
				t.Logf("spoils: %s\nshapes: %+v\nstate: %s\nconfig:\n%s", spoils, shapes, only.State, only.Config)
			}
		})
	}
}

// marking creates each computed string with a value of its own, so that it
// shows when one is given to another element.
type marking struct{ resource.Resource }

func (m marking) Create(ctx context.Context, req resource.CreateRequest, resp *resource.CreateResponse) {
	req.Plan.Raw, _ = tftypes.Transform(req.Plan.Raw, func(at *tftypes.AttributePath, v tftypes.Value) (tftypes.Value, error) {
		if v.IsKnown() || !v.Type().Is(tftypes.String) {
			return v, nil
		}
		return tftypes.NewValue(tftypes.String, fmt.Sprint(hashOfPath(at)%100)), nil
	})
	m.Resource.Create(ctx, req, resp)
}

// stateAfter returns the state that creating config leaves, even if a check fails then.
func stateAfter(t *testing.T, s schema.Schema, config string) string {
	t.Helper()
	results, err := plantest.Play(t.Context(), plantest.Case{
		Server6: fwtest.Server(func() resource.Resource { return marking{fwtest.Stub(s)} }),
		Engine:  plantest.Builtin, Steps: []step{{Config: config}},
	})
	if len(results) == 0 {
		t.Fatal(err)
	}
	if results[0].State.IsNull() {
		return ""
	}
	var ty cty.Type
	typeJSON, _ := json.Marshal(s.Type().TerraformType(t.Context()))
	if err := json.Unmarshal(typeJSON, &ty); err != nil {
		t.Fatal(err)
	}
	state, err := ctyjson.Marshal(results[0].State, ty)
	if err != nil {
		t.Fatal(err)
	}
	return string(state)
}
