package provider_test

import (
	"fmt"
	"strings"
	"testing"

	"github.com/tfschemakit/tfschemakit/examples/internal/cloud"
	"github.com/tfschemakit/tfschemakit/examples/internal/exampletest"
	"github.com/tfschemakit/tfschemakit/examples/sshkeys/provider"
	"github.com/tfschemakit/tfschemakit/plantest"
)

const (
	keyA = "ssh-ed25519 AAAAC3NzaC1lZDI1NTE5AAAAIC98mKkRSTscrCi6FeDwgT8VxvCKItQlAEot5DPI/14J admin@laptop"
	keyB = "ssh-ed25519 AAAAC3NzaC1lZDI1NTE5AAAAIJaMjP5rhMzUgwNitkgmlHzpu8oO6inxYYYIphj1GM2Y deploy@ci"
)

// withKeys returns the body of a VM. In keys, <A> and <B> stand for the two keys.
func withKeys(keys string) string {
	return fmt.Sprintf(`
name = "web"
initialization {
  user_account {
    username = "admin"
    keys     = %s
  }
}`, strings.NewReplacer("<A>", keyA, "<B>", keyB).Replace(keys))
}

func TestSpellingsOfTheSameKeys(t *testing.T) {
	t.Parallel()
	for _, tc := range []struct{ reason, spelled, clean string }{
		{"a file", `["<A>\n"]`, `["<A>"]`},
		{"several files", `["<A>\n", "<B>\n"]`, `["<A>", "<B>"]`},
		{"CRLF", `["<A>\r\n", "<B>\r\n"]`, `["<A>", "<B>"]`},
		{"a heredoc", "[<<-EOT\n  <A>\n  EOT\n]", `["<A>"]`},
		{"as many elements, divided otherwise", `["<A>\n<B>\n", "<A>\n"]`, `["<A>", "<B>\n<A>"]`},
		{"a heredoc of several keys", "[<<-EOT\n  # people\n  <A>\n\n  <B>\n  EOT\n]", `["<A>", "<B>"]`},
	} {
		t.Run(tc.reason, func(t *testing.T) {
			t.Parallel()
			plantest.Run(t, plantest.Case{Provider: provider.New(exampletest.API(t)), Steps: []plantest.Step{
				{Config: withKeys(tc.spelled), Want: plantest.Create(), Check: exampletest.StoredAsPlanned("initialization")},
				{Config: withKeys(tc.clean), Want: plantest.NoChange()},
				{Config: withKeys(tc.spelled), Import: "vm-1", Want: plantest.NoChange()},
				{Config: strings.Replace(withKeys(tc.spelled), "web", "db", 1), Want: plantest.Update("name")},
				{Config: strings.Replace(withKeys(tc.spelled), `"admin"`, `"root"`, 1), Want: plantest.Replace()},
			}})
			plantest.Run(t, plantest.Case{Provider: provider.Unfixed(exampletest.API(t)), Steps: []plantest.Step{
				{Config: withKeys(tc.spelled), Want: plantest.Error("the plan after apply is not empty, but replace")},
			}})
		})
	}
}

func TestRealChanges(t *testing.T) {
	t.Parallel()
	for _, tc := range []struct {
		reason, config string
		want           plantest.Outcome
	}{
		{"another key", withKeys(`["<B>\n"]`), plantest.Replace()},
		{"one more", withKeys(`["<A>\n", "<B>\n"]`), plantest.Replace()},
		{"one more in the same element", withKeys(`["<A>\n<B>\n"]`), plantest.Replace()},
		{"one more that is unknown", withKeys(`["<A>\n", unknown("<B>")]`), plantest.Replace()},
		{"an option", withKeys(`["no-pty <A>\n"]`), plantest.Replace()},
		{"no keys", withKeys(`[]`), plantest.Replace()},
		{"no argument", withKeys(`null`), plantest.Replace()},
		{"no block", `name = "web"`, plantest.Replace()},
		{"a path in place of its contents", withKeys(`["id_ed25519.pub"]`), plantest.Error("line 1 is not one SSH public key")},
		{"an empty file", withKeys(`["<A>", ""]`), plantest.Error("no SSH public key")},
	} {
		t.Run(tc.reason, func(t *testing.T) {
			t.Parallel()
			plantest.Run(t, plantest.Case{Provider: provider.New(exampletest.API(t)), Steps: []plantest.Step{
				{Config: withKeys(`["<A>\n"]`), Want: plantest.Create()},
				{Config: tc.config, Want: tc.want},
			}})
		})
	}
}

func TestStateThatTheBugLeftComesClean(t *testing.T) {
	t.Parallel()
	state := fmt.Sprintf(`{"name": "web", "initialization": [{"user_account": [{"username": "admin", "keys": [%q, "", %q]}]}]}`, keyA, keyB)
	plantest.Run(t, plantest.Case{Provider: provider.New(exampletest.API(t)), Steps: []plantest.Step{
		{State: state, Config: withKeys(`["<A>\n", "<B>\n"]`), PlanOnly: true, Want: plantest.NoChange()},
	}})
}

func TestKeyAddedOutsideTerraformShows(t *testing.T) {
	t.Parallel()
	api := exampletest.API(t)
	plantest.Run(t, plantest.Case{Provider: provider.New(api), Steps: []plantest.Step{
		{Config: withKeys(`["<A>\n"]`), Want: plantest.Create()},
		{Drift: func() { exampletest.Must(t, api.SetKeys(t.Context(), "vm-1", []string{keyA, keyB})) }, Want: plantest.Replace()},
	}})
}

func TestLifecycle(t *testing.T) {
	t.Parallel()
	exampletest.Lifecycle{
		Variant: provider.New,
		Config:  withKeys(`["<A>\n"]`),
		Edited:  strings.Replace(withKeys(`["<A>\n"]`), "web", "db", 1),
		ID:      "vm-1",
		Delete:  (*cloud.Client).DeleteVM,
	}.Run(t)
}

func TestAudit(t *testing.T) {
	t.Parallel()
	for _, finding := range plantest.Audit(provider.New(nil)) {
		t.Error(finding)
	}
}
