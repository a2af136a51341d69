package setutil_test

import (
	"context"
	"fmt"
	"testing"

	"github.com/google/go-cmp/cmp"
	"github.com/hashicorp/terraform-plugin-sdk/v2/diag"
	"github.com/hashicorp/terraform-plugin-sdk/v2/helper/schema"

	"github.com/tfschemakit/tfschemakit/plantest"
	"github.com/tfschemakit/tfschemakit/setutil"
)

// The set here has the SDK's own hash, sits in a block, and holds another set
// that gets a phantom of its own.
func TestMembersWhereGetChangeInventsBlocks(t *testing.T) {
	t.Parallel()
	task := resource(map[string]*schema.Schema{"env": collection(schema.TypeMap, schema.TypeInt)})
	job := resource(map[string]*schema.Schema{
		"name": optional(schema.TypeString), "share": optional(schema.TypeFloat), "on": optional(schema.TypeBool),
		"tags": collection(schema.TypeMap, schema.TypeString),
		"task": collection(schema.TypeSet, task),
	})
	r := resource(map[string]*schema.Schema{
		"queue": collection(schema.TypeList, resource(map[string]*schema.Schema{"job": collection(schema.TypeSet, job)})),
	})
	var got []block
	r.UpdateContext = func(_ context.Context, d *schema.ResourceData, _ any) diag.Diagnostics {
		_, got = setutil.Members[block](d, "queue.0.job")
		return nil
	}
	config := func(name string) string {
		return fmt.Sprintf("queue {\njob {\nname = %q\nshare = 1\non = true\ntags = {k = \"v\"}\ntask { env = {%[1]s = 2} }\n}\n}", name)
	}

	plantest.Run(t, plantest.Case{Resource: r, Steps: []plantest.Step{
		{Config: config("one"), Want: create},
		{Config: config("two"), Want: update, Check: func(t testing.TB, _ plantest.Result) {
			want := []block{{
				"name": "two", "share": 1.0, "on": true, "tags": block{"k": "v"},
				"task": setutil.NewSet(schema.HashResource(task), []block{{"env": block{"two": 2}}}),
			}}
			if diff := cmp.Diff(want, got); diff != "" {
				t.Errorf("-want +got:\n%s", diff)
			}
		}},
		{Config: ``, Want: update, Check: func(t testing.TB, _ plantest.Result) {
			if len(got) != 0 {
				t.Errorf("with no queue there are the jobs %v", got)
			}
		}},
	}})
}

func TestMembersOfValuesThatAreUnknownOrNull(t *testing.T) {
	job := map[string]*schema.Schema{
		"name": optional(schema.TypeString), "id": {Type: schema.TypeString, Computed: true},
		"tags": collection(schema.TypeMap, schema.TypeString),
		"task": collection(schema.TypeSet, resource(map[string]*schema.Schema{"run": optional(schema.TypeString)})),
	}
	play(t, hashedBlocks(job, nil), fields("name", "id", "tags"),
		edit{"x {\nname = \"two\"\ntags = {k = \"v\", gone = null}\n}", create, "+two//map[k:v] - =two//map[k:v]"},
	)
}

func TestMembersOfASetThatTheServerFillsIn(t *testing.T) {
	s := hashedBlocks(map[string]*schema.Schema{"name": optional(schema.TypeString)}, nil)
	s.Computed = true
	play(t, s, fields("name"), edit{``, create, "+ - ="})
}

// A unit test's ResourceData has no raw plan.
func TestMembersWithoutAPlan(t *testing.T) {
	t.Parallel()
	job := resource(map[string]*schema.Schema{"name": optional(schema.TypeString)})
	d := schema.TestResourceDataRaw(t, map[string]*schema.Schema{"x": collection(schema.TypeSet, job)}, block{"x": []any{block{"name": "a"}}})
	if _, got := setutil.Members[block](d, "x"); !cmp.Equal(got, []block{{"name": "a"}}) {
		t.Errorf("got %v", got)
	}
}

func TestMembersOfASetInsideASet(t *testing.T) {
	t.Parallel()
	job := resource(map[string]*schema.Schema{"roles": collection(schema.TypeSet, schema.TypeString)})
	r := resource(map[string]*schema.Schema{"job": collection(schema.TypeSet, job)})
	var got []string
	r.CreateContext = func(_ context.Context, d *schema.ResourceData, _ any) diag.Diagnostics {
		jobs := d.Get("job").(*schema.Set)
		_, got = setutil.Members[string](d, fmt.Sprintf("job.%d.roles", jobs.F(jobs.List()[0])))
		d.SetId("1")
		return nil
	}
	plantest.Run(t, plantest.Case{Resource: r, Steps: []plantest.Step{{Config: `job { roles = ["a"] }`, Want: create}}})
	if !cmp.Equal(got, []string{"a"}) {
		t.Errorf("got %v", got)
	}
}
