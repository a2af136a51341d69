package provider_test

import (
	"fmt"
	"testing"

	"github.com/tfschemakit/tfschemakit/examples/internal/cloud"
	"github.com/tfschemakit/tfschemakit/examples/internal/example"
	"github.com/tfschemakit/tfschemakit/examples/internal/exampletest"
	"github.com/tfschemakit/tfschemakit/examples/tags/provider"
	"github.com/tfschemakit/tfschemakit/plantest"
)

const threeTags = `["web", "prod", "eu"]`

var fixes = example.Variants{"list": provider.New, "set": provider.AsSet}

func tagged(tags string) string { return fmt.Sprintf("name = \"web\"\ntags = %s", tags) }

func TestChanges(t *testing.T) {
	t.Parallel()
	for _, tc := range []struct {
		reason, config string
		want           plantest.Outcome
		calls          []string
	}{
		{"the same tags", tagged(threeTags), plantest.NoChange(), nil},
		{"reordered", tagged(`["eu", "web", "prod"]`), plantest.NoChange(), nil},
		{"one added in front", tagged(`["new", "web", "prod", "eu"]`), plantest.Update("tags"), []string{"tag droplet-1 new"}},
		{"one removed and the rest reordered", tagged(`["eu", "prod"]`), plantest.Update("tags"), []string{"untag droplet-1 web"}},
		{"one swapped", tagged(`["web", "prod", "us"]`), plantest.Update("tags"), []string{"tag droplet-1 us", "untag droplet-1 eu"}},
		{"one unknown", tagged(`["web", "prod", unknown("us")]`), plantest.Update("tags"), []string{"tag droplet-1 us", "untag droplet-1 eu"}},
		{"reordered beside a real change", "name = \"db\"\ntags = [\"eu\", \"prod\", \"web\"]", plantest.Update("name"), []string{"update droplet-1"}},
	} {
		for fix, variant := range fixes {
			t.Run(fix+"/"+tc.reason, func(t *testing.T) {
				t.Parallel()
				api := exampletest.API(t)
				plantest.Run(t, plantest.Case{Provider: variant(api), Steps: []plantest.Step{
					{Config: tagged(threeTags), Want: plantest.Create()},
					{Config: tc.config, Want: tc.want},
				}})
				exampletest.WantJournal(t, api, append([]string{"create droplet-1"}, tc.calls...)...)
			})
		}
	}
}

func TestDriftAndDeletingTheArgumentShow(t *testing.T) {
	t.Parallel()
	for fix, variant := range fixes {
		t.Run(fix, func(t *testing.T) {
			t.Parallel()
			api := exampletest.API(t)
			plantest.Run(t, plantest.Case{Provider: variant(api), Steps: []plantest.Step{
				{Config: tagged(`["web"]`), Want: plantest.Create()},
				{Drift: func() { exampletest.Must(t, api.Tag(t.Context(), "droplet-1", "rogue")) }, Want: plantest.Update("tags")},
				{Config: `name = "web"`, Want: plantest.Update("tags")},
			}})
			exampletest.WantJournal(t, api, "create droplet-1", "tag droplet-1 rogue", "untag droplet-1 rogue", "untag droplet-1 web")
		})
	}
}

func TestListKeepsItsOrderInState(t *testing.T) {
	t.Parallel()
	plantest.Run(t, plantest.Case{Provider: provider.New(exampletest.API(t)), Steps: []plantest.Step{
		{Config: tagged(threeTags), Want: plantest.Create(), Check: exampletest.StoredAsPlanned("tags")},
		{Config: tagged(`["us", "web", "prod", "eu"]`), Want: plantest.Update("tags"), Check: exampletest.StoredAsPlanned("tags")},
	}})
}

func TestRepeatedTag(t *testing.T) {
	t.Parallel()
	for fix, want := range map[string]plantest.Outcome{"list": plantest.Error("Duplicate value"), "set": plantest.Create()} {
		plantest.Run(t, plantest.Case{Provider: fixes[fix](exampletest.API(t)), Steps: []plantest.Step{
			{Config: tagged(`["web", "eu", "web"]`), Want: want},
		}})
	}
}

func TestSetOpensTheStateOfTheList(t *testing.T) {
	t.Parallel()
	plantest.Run(t, plantest.Case{Provider: provider.AsSet(exampletest.API(t)), Steps: []plantest.Step{
		{State: `{"name": "web", "tags": ["prod", "eu", "web"]}`, Config: tagged(threeTags), PlanOnly: true, Want: plantest.NoChange()},
	}})
}

func TestUnfixedNeverComesClean(t *testing.T) {
	t.Parallel()
	plantest.Run(t, plantest.Case{Provider: provider.Unfixed(exampletest.API(t)), Steps: []plantest.Step{
		{Config: tagged(threeTags), Want: plantest.Error("perpetual diff")},
	}})
}

func TestLifecycle(t *testing.T) {
	t.Parallel()
	for _, variant := range fixes {
		exampletest.Lifecycle{
			Variant: variant,
			Config:  tagged(threeTags),
			Edited:  tagged(`["web", "us"]`),
			ID:      "droplet-1",
			Delete:  (*cloud.Client).DeleteDroplet,
		}.Run(t)
	}
}

func TestAudit(t *testing.T) {
	t.Parallel()
	for fix, variant := range fixes {
		for _, finding := range plantest.Audit(variant(nil)) {
			t.Errorf("%s: %s", fix, finding)
		}
	}
}
