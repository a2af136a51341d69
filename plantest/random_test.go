package plantest_test

import (
	stdflag "flag"
	"fmt"
	"maps"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"github.com/hashicorp/terraform-plugin-sdk/v2/helper/schema"

	"github.com/tfschemakit/tfschemakit/diffsuppress"
	"github.com/tfschemakit/tfschemakit/plantest"
	"github.com/tfschemakit/tfschemakit/setutil"
)

var usesEveryCLI = stdflag.Bool("every-cli", false, "run each scenario of TestEnginesAgree on every CLI")

var seeds = stdflag.Int("seeds", 4, "how many generated cases to play on each engine")

// generator makes schemas and configs that nobody thought of.
type generator struct {
	*rand.Rand
	hooks []option
}

func (g generator) oneIn(n int) bool { return g.IntN(n) == 0 }

func pick[T any](g generator, choices ...T) T { return choices[g.IntN(len(choices))] }

func (g generator) fields(depth int) fields {
	f := fields{}
	for i := range 1 + g.IntN(3) {
		var options []option
		if g.oneIn(2) {
			options = append(options, pick(g, required, computed, computed, forceNew))
		}
		if g.oneIn(3) {
			options = append(options, pick(g, g.hooks...))
		}
		s := pick(g, text(options...), text(options...), integer(options...), flag(options...), text(readOnly), text(byDefault("a")),
			listOf(text(), options...), setOf(text(), options...), mapOf(text(), options...))
		if depth > 0 && g.oneIn(2) {
			s = pick(g, blocks, blockSet)(g.fields(depth-1), options...)
		}
		f[fmt.Sprint("f", i)] = s
	}
	return f
}

// body draws a number for each choice, and takes it from edits now and then, so
// that two bodies from one seed are nearly the same.
func (g generator) body(f fields, edits generator) string {
	var b strings.Builder
	for _, name := range slices.Sorted(maps.Keys(f)) {
		s, own := f[name], generator{Rand: rand.New(rand.NewPCG(g.Uint64(), 0))}
		if edits.oneIn(4) {
			own = edits
		}
		switch block, isBlock := s.Elem.(*schema.Resource); {
		case !s.Required && (!s.Optional || own.oneIn(4)):
		case isBlock && edits.oneIn(10):
			fmt.Fprintf(&b, "dynamic %q {\nfor_each = unknown([1])\ncontent {\n%s}\n}\n", name, own.body(block.Schema, edits))
		case isBlock:
			for range 1 + own.IntN(2) {
				fmt.Fprintf(&b, "%s {\n%s}\n", name, own.body(block.Schema, edits))
			}
		case edits.oneIn(8):
			fmt.Fprintf(&b, "%s = unknown(%s)\n", name, own.value(s))
		default:
			fmt.Fprintf(&b, "%s = %s\n", name, own.value(s))
		}
	}
	return b.String()
}

func (g generator) value(s *schema.Schema) string {
	switch s.Type {
	case schema.TypeInt:
		return pick(g, "0", "1", "2")
	case schema.TypeBool:
		return pick(g, "true", "false")
	case schema.TypeString:
		return pick(g, `"a"`, `"A"`, `"b"`, `""`)
	case schema.TypeMap:
		return pick(g, `{}`, `{ a = "a" }`, `{ a = "A", b = "" }`, `{ b = unknown("b") }`)
	}
	return pick(g, `[]`, `["a"]`, `["a", "b"]`, `["b", "A"]`, `["a", unknown("a")]`)
}

func TestEnginesAgreeOnGeneratedCases(t *testing.T) {
	t.Parallel()
	engines := plantest.CLIs(t)
	for seed := range uint64(*seeds) {
		t.Run(fmt.Sprint(seed), func(t *testing.T) {
			t.Parallel()
			g := generator{rand.New(rand.NewPCG(seed, 1)), []option{foldCase, ifUnset, ifNew}}
			c := plantest.Case{Resource: resourceOf(g.fields(2))}
			for range 2 {
				config := generator{Rand: rand.New(rand.NewPCG(seed, 2))}.body(c.Resource.Schema, g)
				if g.oneIn(5) {
					config = ignoring(pick(g, "[f0]", "all"), config)
				}
				c.Steps = append(c.Steps, step{Config: config})
			}
			wantAgreement(t, engines, func() plantest.Case { return c })
		})
	}
}

func TestAuditPassesGeneratedSchemas(t *testing.T) {
	t.Parallel()
	for seed := range uint64(10 * *seeds) {
		g := generator{rand.New(rand.NewPCG(seed, 3)), []option{
			suppress(diffsuppress.FoldCase), suppress(diffsuppress.IgnoreOrder), suppress(diffsuppress.IgnoreAfterCreate),
		}}
		// The generator also puts helpers in sets, and ForceNew on some fields of a set.
		findings := slices.DeleteFunc(plantest.Audit(providerOf(resourceOf(g.fields(2)))), func(f plantest.Finding) bool {
			return f.Check == plantest.MisplacedHelper || f.Harm == plantest.Destroys && strings.Contains(f.Detail, "element")
		})
		if len(findings) > 0 {
			t.Errorf("seed %d: %v", seed, findings)
		}
	}
}

func TestAuditPassesOurHashOnGeneratedSchemas(t *testing.T) {
	t.Parallel()
	for seed := range uint64(5 * *seeds) {
		set := blockSet(generator{rand.New(rand.NewPCG(seed, 5)), []option{forceNew}}.fields(2))
		set.Set = setutil.HashBlock(set.Elem.(*schema.Resource), nil)
		if findings := plantest.Audit(providerOf(resourceOf(fields{"s": set}))); len(findings) > 0 {
			t.Errorf("seed %d: %v", seed, findings)
		}
	}
}

func TestFindingsInGeneratedSchemasHappenAgain(t *testing.T) {
	t.Parallel()
	found := 0
	for seed := range uint64(10 * *seeds) {
		r := resourceOf(generator{rand.New(rand.NewPCG(seed, 4)), []option{foldCase, ifUnset, ifNew}}.fields(2))
		for _, f := range plantest.Audit(providerOf(r)) {
			replay(t, r, f)
			found++
		}
	}
	if found == 0 {
		t.Error("nothing was found")
	}
}

func TestPriorConfigPlansLikeARealCreate(t *testing.T) {
	t.Parallel()
	for seed := range uint64(25 * *seeds) {
		g := generator{rand.New(rand.NewPCG(seed, 8)), []option{forceNew}}
		r := resourceOf(g.fields(2))
		config := func() string { return generator{Rand: rand.New(rand.NewPCG(seed, 9))}.body(r.Schema, g) }
		first, second := config(), config()
		play := func(steps ...step) (plantest.Result, error) {
			results, err := plantest.Play(t.Context(), plantest.Case{Resource: r, Engine: plantest.Builtin, Steps: steps})
			if err != nil {
				return plantest.Result{}, err
			}
			return results[len(results)-1], nil
		}
		for _, next := range []string{first, second} {
			want, err := play(step{Config: first}, step{Config: next, PlanOnly: true})
			if err != nil {
				continue // the SDK cannot apply every generated config
			}
			got, err := play(step{PriorConfig: first + "#", Config: next, PlanOnly: true})
			if err != nil || got.Action != want.Action {
				t.Errorf("seed %d: %v\nfrom PriorConfig:\n%s\nfrom a create:\n%s", seed, err, got.Plan, want.Plan)
			}
		}
	}
}
