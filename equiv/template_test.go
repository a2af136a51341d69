package equiv_test

import (
	"context"
	"fmt"
	"strings"
	"testing"

	"github.com/hashicorp/terraform-plugin-sdk/v2/helper/schema"

	"github.com/tfschemakit/tfschemakit/equiv"
	"github.com/tfschemakit/tfschemakit/internal/testkit/formtest"
	"github.com/tfschemakit/tfschemakit/plantest"
)

var (
	lockID        = equiv.Template("{scope...}/locks/{kind:A|AAAA}/{name}-v{version}")
	templatePairs = []formtest.Pair{
		same("case of fixed text", "/subs/S1/locks/A/Web-v1", "/subs/S1/LOCKS/A/Web-V1"),
		same("case of a choice", "s/locks/AAAA/web-v1", "s/locks/aaaa/web-v1"),
		same("from a file", "s/locks/A/web-v1", "\ufeffs/locks/A/web-v1\r\n"),
		same("two ways to fit, with one result", "s/locks/A/a-v1-v2", "s/Locks/A/a-v1-v2"),
		differ("two ways to fit, with two results", "s/locks/A/a-V1-V2", "s/locks/A/a-V1-v2"),
		differ("case of a placeholder", "s/locks/A/web-v1", "s/locks/A/Web-v1"),
		differ("case inside the scope", "s/locks/x/locks/A/a-v1", "s/Locks/x/locks/A/a-v1"),
		differ("another choice", "s/locks/A/web-v1", "s/locks/AAAA/web-v1"),
		differ("no such choice", "s/locks/MX/web-v1", "s/Locks/MX/web-v1"),
		differ("a slash in a placeholder", "s/locks/A/web-v1/x", "s/Locks/A/web-v1/x"),
		differ("an empty placeholder", "s/locks/A/-v1", "s/Locks/A/-v1"),
		differ("a final blank", "s/locks/A/web-v1", "s/locks/A/web-v1 "),
	}
)

func TestTemplate(t *testing.T) { formtest.Form(t, lockID, templatePairs) }

func FuzzTemplate(f *testing.F) { formtest.Fuzz(f, lockID, templatePairs) }

func TestSplit(t *testing.T) {
	t.Parallel()
	for _, test := range []struct{ reason, pattern, id, want string }{
		{"plain", "orgs/{org}/teams/{team}", "Orgs/Acme/teams/Ops\n", "map[org:Acme team:Ops]"},
		{"the alternative", "orgs/{org}/teams/{team}", "#Ops", "map[team:Ops]"},
		{"no fit", "orgs/{org}", "orgs/hunter2/x", `the id does not fit "orgs/{org}" or "#{team}"`},
		{"fixed text is no expression", "a.{b}", "axb", "does not fit"},
		{"two fits", "{a}:{b}", "x:hunter2:z", "in more than one way"},
		{"the rest", "{a}:{b...}", "x:y:z/1", "map[a:x b:y:z/1]"},
		{"the start", "{a...}:{b}", "arn:x/y:z", "map[a:arn:x/y b:z]"},
		{"the middle", "{a},{b...},{c}", "1,2,3,4", "map[a:1 b:2,3 c:4]"},
		{"two fits before the rest", "{a}-{b}/{c...}", "x-y-z/1", "in more than one way"},
		{"two open parts", "{a...}|{b...}", "/x/1|/y/2", "map[a:/x/1 b:/y/2]"},
		{"two open parts, and two fits", "{a...}|{b...}", "x|y|z", "in more than one way"},
		{"a choice", "{name}_{kind:A|AAAA}", "my_host_aaaa", "map[kind:AAAA name:my_host]"},
		{"two choices fit", "{kind:A|AAAA}{n}", "AAAA1", "in more than one way"},
	} {
		parts, err := equiv.NewIDFormat(test.pattern, "#{team}").Split(test.id)
		if got := fmt.Sprint(parts, err); !strings.Contains(got, test.want) || strings.Contains(got, "hunter2") {
			t.Errorf("%s: got %s, want %s", test.reason, got, test.want)
		}
	}
}

func TestIDFormat_Where(t *testing.T) {
	t.Parallel()
	const uuid = "123E4567-E89B-12D3-A456-426614174000"
	unchecked := equiv.NewIDFormat("{project}/{disk}", "{region}/{disk}:{zone}")
	format := unchecked.Where("project", equiv.UUID)
	if parts, err := format.Split(uuid + "/a"); err != nil || parts["project"] != uuid {
		t.Errorf("valid part: got %v, %v", parts, err)
	}
	if parts, err := format.Split("eu/a:b"); err != nil || parts["region"] != "eu" {
		t.Errorf("expected the next pattern, got %v, %v", parts, err)
	}
	if _, err := format.Split("secret/a"); err == nil || !strings.Contains(err.Error(), "invalid {project}") || strings.Contains(err.Error(), "secret") {
		t.Errorf("invalid part: got %v", err)
	}
	if id, err := format.Build(map[string]string{"project": "p", "disk": "a"}); err == nil {
		t.Errorf("built %q from an invalid part", id)
	}
	if _, err := unchecked.Split("p/a"); err != nil {
		t.Errorf("Where modified its receiver: %v", err)
	}
}

func TestBuild(t *testing.T) {
	t.Parallel()
	format := equiv.NewIDFormat("{zone}:{name}/{kind:A|MX}")
	for _, test := range []struct{ reason, zone, name, kind, want string }{
		{"plain", "z", "Web", "mx", "z:Web/MX"},
		{"a missing part", "z", "", "A", "no value for {name}"},
		{"no such choice", "z", "web", "hunter2", "{kind} is not one of A, MX"},
		{"a slash", "z", "a/hunter2", "A", "could not be split again"},
		{"a separator", "z", "a:hunter2", "A", "could not be split again"},
		{"a line break at the edge", "\nz", "a", "A", "could not be split again"},
	} {
		id, err := format.Build(map[string]string{"zone": test.zone, "name": test.name, "kind": test.kind, "unused": "x"})
		if got := fmt.Sprint(id, err); !strings.Contains(got, test.want) || strings.Contains(got, "hunter2") {
			t.Errorf("%s: got %s, want %s", test.reason, got, test.want)
		}
	}
}

var diskID = equiv.NewIDFormat("projects/{project}/disks/{name}", "{project}/{name}")

func importDisk(_ context.Context, d *schema.ResourceData, _ any) ([]*schema.ResourceData, error) {
	parts, err := diskID.Split(d.Id())
	if err != nil {
		return nil, err
	}
	for name, value := range parts {
		if err := d.Set(name, value); err != nil {
			return nil, err
		}
	}
	id, err := diskID.Build(parts)
	d.SetId(id)
	return []*schema.ResourceData{d}, err
}

func TestImportThroughPlans(t *testing.T) {
	t.Parallel()
	r := &schema.Resource{
		Importer: &schema.ResourceImporter{StateContext: importDisk},
		Schema: map[string]*schema.Schema{
			"project": {Type: schema.TypeString, Required: true, ForceNew: true},
			"name":    {Type: schema.TypeString, Required: true, ForceNew: true},
		},
	}
	for id, want := range map[string]plantest.Outcome{
		"Projects/shop/disks/data": plantest.NoChange(),
		"shop/data":                plantest.NoChange(),
		"data":                     plantest.Error("does not fit"),
	} {
		plantest.Run(t, plantest.Case{Resource: r, Steps: []plantest.Step{{Import: id, Config: "project = \"shop\"\nname = \"data\"", Want: want}}})
	}
}
