package setutil_test

import (
	"context"
	"fmt"
	"strconv"
	"strings"
	"testing"

	"github.com/hashicorp/terraform-plugin-sdk/v2/diag"
	"github.com/hashicorp/terraform-plugin-sdk/v2/helper/schema"

	"github.com/tfschemakit/tfschemakit/diffsuppress"
	"github.com/tfschemakit/tfschemakit/equiv"
	"github.com/tfschemakit/tfschemakit/plantest"
	"github.com/tfschemakit/tfschemakit/setutil"
)

// edit is a configuration, its plan, and what Create or Update is then told:
// "+added -removed =members", each sorted.
type edit struct {
	config string
	want   plantest.Outcome
	told   string
}

// play applies edits to a resource whose one attribute, x, is s.
func play[T any](t *testing.T, s *schema.Schema, show func(T) string, edits ...edit) {
	t.Helper()
	t.Parallel()
	var told string
	list := func(items []T) string {
		var texts []string
		for _, item := range items {
			texts = append(texts, show(item))
		}
		return strings.Join(sorted(texts), ",")
	}
	write := func(_ context.Context, d *schema.ResourceData, _ any) diag.Diagnostics {
		added, removed := setutil.Changes[T](d, "x")
		_, after := setutil.Members[T](d, "x")
		told = fmt.Sprintf("+%s -%s =%s", list(added), list(removed), list(after))
		d.SetId("1")
		return nil
	}
	r := resource(map[string]*schema.Schema{"x": s, "other": optional(schema.TypeInt)})
	r.CreateContext, r.UpdateContext = write, write

	var steps []plantest.Step
	for _, e := range edits {
		steps = append(steps, plantest.Step{Config: e.config, Want: e.want, Check: func(t testing.TB, _ plantest.Result) {
			if told != e.told {
				t.Errorf("after %s\nthe provider was told %q, want %q", e.config, told, e.told)
			}
			told = ""
		}})
	}
	plantest.Run(t, plantest.Case{Resource: r, Steps: steps})
}

func itself(s string) string { return s }

func fields(names ...string) func(block) string {
	return func(b block) string {
		var texts []string
		for _, name := range names {
			value := b[name]
			if set, ok := value.(*schema.Set); ok {
				value = sorted(setutil.Slice[string](set))
			}
			texts = append(texts, fmt.Sprint(value))
		}
		return strings.Join(texts, "/")
	}
}

func hashed(kind schema.ValueType, f equiv.Form) *schema.Schema {
	s := collection(schema.TypeSet, kind)
	s.Set = setutil.Hash(f)
	return s
}

func hashedBlocks(fields map[string]*schema.Schema, f forms) *schema.Schema {
	r := resource(fields)
	s := collection(schema.TypeSet, r)
	s.Set = setutil.HashBlock(r, f)
	return s
}

var create, update, noChange = plantest.Create(), plantest.Update(), plantest.NoChange()

func TestSetOfStrings(t *testing.T) {
	play(t, hashed(schema.TypeString, equiv.FoldCase), itself,
		edit{`x = ["plumless", "buckeroo"]`, create, "+buckeroo,plumless - =buckeroo,plumless"},
		edit{`x = ["BUCKEROO", "Plumless"]`, noChange, ""},
		edit{`x = ["plumless", "a"]`, update, "+a -buckeroo =a,plumless"},
		edit{`x = ["PLUMLESS", "b"]`, update, "+b -a =PLUMLESS,b"},
		edit{`x = [unknown("c"), unknown("d")]`, update, "+c,d -PLUMLESS,b =c,d"},
		edit{`x = unknown(["c"])`, update, "+ -d =c"},
		edit{"x = [\"c\"]\nother = 1", update, "+ - =c"},
		edit{``, update, "+ -c ="},
	)
}

func TestSetOfNumbers(t *testing.T) {
	play(t, hashed(schema.TypeInt, equiv.Exact), func(n int) string { return fmt.Sprint(n) },
		edit{`x = [0]`, create, "+0 - =0"},
		edit{`x = [unknown(-1)]`, update, "+-1 -0 =-1"},
		edit{`x = []`, update, "+ --1 ="},
	)
}

func TestListOfStrings(t *testing.T) {
	play(t, collection(schema.TypeList, schema.TypeString), itself,
		edit{`x = ["a", "b", "a"]`, create, "+a,a,b - =a,a,b"},
		edit{`x = ["b", "a"]`, update, "+ -a =a,b"},
		edit{`x = ["c", "b", "a"]`, update, "+c - =a,b,c"},
		edit{``, update, "+ -a,b,c ="},
	)
}

func TestEveryFieldCounts(t *testing.T) {
	rule := map[string]*schema.Schema{
		"action": optional(schema.TypeString), "rate": optional(schema.TypeInt),
		"id": {Type: schema.TypeString, Computed: true},
	}
	play(t, hashedBlocks(rule, forms{"action": equiv.FoldCase}), fields("action", "rate"),
		edit{"x {\naction = \"deny\"\nrate = 10\n}", create, "+deny/10 - =deny/10"},
		edit{"x {\naction = \"DENY\"\nrate = 10\n}", noChange, ""},
		edit{"x {\naction = \"deny\"\nrate = 20\n}", update, "+deny/20 -deny/10 =deny/20"},
		edit{`x { action = "deny" }`, update, "+deny/0 -deny/20 =deny/0"},
		edit{"x {\naction = \"deny\"\nrate = unknown(5)\n}", update, "+deny/5 -deny/0 =deny/5"},
		edit{`x {}`, update, "+/0 -deny/5 =/0"},
		edit{``, update, "+ -/0 ="},
	)
}

func TestNoPhantomElement(t *testing.T) {
	for variant, note := range map[string]*schema.Schema{
		"plain":      optional(schema.TypeString),
		"suppressor": {Type: schema.TypeString, Optional: true, DiffSuppressFunc: diffsuppress.FoldCase},
		"StateFunc":  {Type: schema.TypeString, Optional: true, StateFunc: lower},
	} {
		job := map[string]*schema.Schema{
			"name": {Type: schema.TypeString, Required: true},
			"tags": collection(schema.TypeMap, schema.TypeString),
			"mode": {Type: schema.TypeString, Optional: true, Default: "fast"},
			"note": note,
		}
		t.Run(variant, func(t *testing.T) {
			play(t, hashedBlocks(job, nil), fields("name", "mode", "tags"),
				edit{"x {\nname = \"one\"\ntags = {k = \"v\"}\n}", create, "+one/fast/map[k:v] - =one/fast/map[k:v]"},
				edit{"x {\nname = \"one\"\ntags = {k = \"v\"}\nmode = \"fast\"\n}", noChange, ""},
				edit{"x {\nname = \"two\"\ntags = {k = \"v\"}\n}", update, "+two/fast/map[k:v] -one/fast/map[k:v] =two/fast/map[k:v]"},
				edit{"x {\nname = \"three\"\nnote = \"Hello\"\n}", update, "+three/fast/map[] -two/fast/map[k:v] =three/fast/map[]"},
				edit{"x {\nname = \"four\"\nnote = \"Hello\"\n}", update, "+four/fast/map[] -three/fast/map[] =four/fast/map[]"},
				edit{``, update, "+ -four/fast/map[] ="},
			)
		})
	}
}

func TestNestedCollections(t *testing.T) {
	grant := map[string]*schema.Schema{
		"roles":   hashed(schema.TypeString, equiv.Exact),
		"weights": collection(schema.TypeMap, schema.TypeFloat),
		"limit":   collection(schema.TypeList, resource(map[string]*schema.Schema{"max": optional(schema.TypeInt), "unit": optional(schema.TypeString)})),
	}
	play(t, hashedBlocks(grant, forms{"roles": equiv.FoldCase}), fields("roles", "weights", "limit"),
		edit{"x {\nroles = [\"r\", \"w\"]\nweights = {a = 1}\n}", create, "+[r w]/map[a:1]/[] - =[r w]/map[a:1]/[]"},
		edit{"x {\nroles = [\"W\", \"R\"]\nweights = {a = 1.0}\n}", noChange, ""},
		edit{`x { roles = ["r"] }`, update, "+[r]/map[]/[] -[r w]/map[a:1]/[] =[r]/map[]/[]"},
		edit{`x { roles = [unknown("w")] }`, update, "+[w]/map[]/[] -[r]/map[]/[] =[w]/map[]/[]"},
		edit{"x {\nlimit { max = 1 }\n}", update, "+[]/map[]/[map[max:1 unit:]] -[w]/map[]/[] =[]/map[]/[map[max:1 unit:]]"},
		edit{"x {\nlimit { max = 0 }\n}", update, "+[]/map[]/[map[max:0 unit:]] -[]/map[]/[map[max:1 unit:]] =[]/map[]/[map[max:0 unit:]]"},
		edit{"x {\nlimit { max = unknown(2) }\n}", update, "+[]/map[]/[map[max:2 unit:]] -[]/map[]/[map[max:0 unit:]] =[]/map[]/[map[max:2 unit:]]"},
	)
}

func TestFieldThatTheServerFillsIn(t *testing.T) {
	t.Parallel()
	r := resource(map[string]*schema.Schema{"x": hashedBlocks(map[string]*schema.Schema{
		"name": optional(schema.TypeString),
		"zone": {Type: schema.TypeString, Optional: true, Computed: true},
	}, forms{"name": equiv.FoldCase})})
	const state = `{"x": [{"name": "a", "zone": "z1"}]}`
	plantest.Run(t, plantest.Case{Resource: r, Steps: []plantest.Step{
		{State: state, PlanOnly: true, Config: `x { name = "a" }`, Want: noChange},
		{State: state, PlanOnly: true, Config: "x {\nname = \"A\"\nzone = \"z1\"\n}", Want: noChange},
		{State: state, PlanOnly: true, Config: "x {\nname = \"a\"\nzone = \"z2\"\n}", Want: update},
		// Terraform carries zone over only to a block whose other fields are identical.
		{State: state, PlanOnly: true, Config: `x { name = "A" }`, Want: update},
	}})
}

func TestEmptyStringInASet(t *testing.T) {
	play(t, hashed(schema.TypeString, equiv.Exact), strconv.Quote,
		edit{`x = ["a", ""]`, create, `+"","a" - ="","a"`},
		edit{`x = ["a"]`, update, `+ -"" ="a"`},
		edit{`x = ["b", ""]`, update, `+"","b" -"a" ="","b"`},
	)
}
