package provider_test

import (
	"slices"
	"strings"
	"testing"

	"github.com/tfschemakit/tfschemakit/examples/deleteorder/provider"
	"github.com/tfschemakit/tfschemakit/examples/internal/cloud"
	"github.com/tfschemakit/tfschemakit/examples/internal/exampletest"
	"github.com/tfschemakit/tfschemakit/plantest"
)

const db = `
name   = "db"
subnet = "10.0.0.2/32"
`

func wantMembers(t *testing.T, api *cloud.Client, group, want string) {
	t.Helper()
	g, err := api.Group(t.Context(), group)
	exampletest.Must(t, err)
	if got := strings.Join(slices.Sorted(slices.Values(g.Members)), " "); got != want {
		t.Errorf("group %s holds %q, want %q", group, got, want)
	}
}

func withAddresses(t *testing.T, names ...string) *cloud.Client {
	api := exampletest.API(t)
	for _, name := range names {
		exampletest.Must(t, api.CreateAddress(t.Context(), cloud.Address{Name: name}))
	}
	return api
}

func TestDeletingAMember(t *testing.T) {
	t.Parallel()
	const detach = "detach_on_delete = true"
	for _, tc := range []struct {
		reason, settings string
		mustHaveMember   bool
		step             plantest.Step
		admins, servers  string
	}{
		{
			reason: "by default the error names every group",
			step:   plantest.Step{Destroy: true, Want: plantest.Error(`Address "db" is still a member of "admins", "servers"`)},
			admins: "db web", servers: "db",
		},
		{
			reason: "detaching leaves the other members", settings: detach,
			step:   plantest.Step{Destroy: true, Want: plantest.Delete()},
			admins: "web", servers: "",
		},
		{
			reason: "no group is edited if one may not be emptied", settings: detach, mustHaveMember: true,
			step:   plantest.Step{Destroy: true, Want: plantest.Error(`group "servers" may not be empty`)},
			admins: "db web", servers: "db",
		},
		{
			reason: "a replacement under the same name gets its groups back", settings: detach,
			step:   plantest.Step{Config: db + anotherInterface, Want: plantest.Replace("interface")},
			admins: "db web", servers: "db",
		},
		{
			reason: "a replacement under another name does not", settings: detach,
			step:   plantest.Step{Config: strings.Replace(db, `"db"`, `"db2"`, 1), Want: plantest.Replace("name")},
			admins: "web", servers: "",
		},
		{
			reason: "another subnet needs no delete",
			step:   plantest.Step{Config: strings.Replace(db, "/32", "/31", 1), Want: plantest.Update("subnet")},
			admins: "db web", servers: "db",
		},
	} {
		t.Run(tc.reason, func(t *testing.T) {
			t.Parallel()
			api := withAddresses(t, "web")
			addGroups := func() {
				exampletest.Must(t, api.CreateGroup(t.Context(), cloud.Group{Name: "admins", Members: []string{"db", "web"}}))
				exampletest.Must(t, api.CreateGroup(t.Context(), cloud.Group{Name: "servers", Members: []string{"db"}, MustHaveMember: tc.mustHaveMember}))
			}
			plantest.Run(t, plantest.Case{Provider: provider.New(api), Type: "example_address", ProviderConfig: tc.settings, Steps: []plantest.Step{
				{Config: db, Want: plantest.Create()},
				{Drift: addGroups, Want: plantest.NoChange()},
				tc.step,
			}})
			wantMembers(t, api, "admins", tc.admins)
			wantMembers(t, api, "servers", tc.servers)
		})
	}
}

func TestGroup(t *testing.T) {
	t.Parallel()
	api := withAddresses(t, "web", "db")
	const name, web = "name = \"servers\"\n", "member { name = \"web\" }\n"
	holds := func(want string) func(testing.TB, plantest.Result) {
		return func(testing.TB, plantest.Result) { wantMembers(t, api, "servers", want) }
	}
	addDB := func() {
		exampletest.Must(t, api.UpdateGroup(t.Context(), cloud.Group{Name: "servers", Members: []string{"web", "db"}}))
	}
	plantest.Run(t, plantest.Case{Provider: provider.New(api), Type: "example_group", Steps: []plantest.Step{
		{Config: name + web, Want: plantest.Create()},
		{Drift: addDB, Want: plantest.Update("member"), Check: holds("web")},
		{Config: name + "must_have_member = true", Want: plantest.Error("may not be empty"), Check: holds("web")},
		{Config: name, Want: plantest.Update("member"), Check: holds("")},
		{Config: name + "external_members = true", Drift: addDB, Want: plantest.Update(), Check: holds("db web")},
	}})
}

func TestMembership(t *testing.T) {
	t.Parallel()
	api := withAddresses(t, "web", "10.0.0.0/8")
	reset := func() {
		exampletest.Must(t, api.UpdateGroup(t.Context(), cloud.Group{Name: "eu/west", Members: []string{"web"}}))
	}
	exampletest.Must(t, api.CreateGroup(t.Context(), cloud.Group{Name: "eu/west"}))
	plantest.Run(t, plantest.Case{Provider: provider.New(api), Type: "example_membership", Steps: []plantest.Step{
		{Config: "group_id = \"eu/west\"\naddress_id = \"10.0.0.0/8\"", Want: plantest.Create()},
		{Import: "servers", Want: plantest.Error("GROUP/ADDRESS")},
		{Import: "eu%2Fwest/10.0.0.0%2F8", Want: plantest.NoChange()},
		{Drift: reset, Want: plantest.Create()},
		{Destroy: true, Want: plantest.Delete()},
	}})
	wantMembers(t, api, "eu/west", "web")
}

func TestLifecycle(t *testing.T) {
	t.Parallel()
	exampletest.Lifecycle{
		Variant: provider.New,
		Type:    "example_address",
		Config:  db,
		Edited:  strings.Replace(db, "/32", "/31", 1),
		ID:      "db",
		Delete:  (*cloud.Client).DeleteAddress,
	}.Run(t)
	exampletest.Lifecycle{
		Variant: provider.New,
		Type:    "example_group",
		Config:  `name = "g"`,
		Edited:  "name = \"g\"\nexternal_members = true",
		ID:      "g",
		Delete:  (*cloud.Client).DeleteGroup,
	}.Run(t)
}

func TestAudit(t *testing.T) {
	t.Parallel()
	for _, finding := range plantest.Audit(provider.New(nil)) {
		t.Error(finding)
	}
}
