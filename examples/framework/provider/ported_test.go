package provider_test

import (
	"fmt"
	"strings"
	"testing"

	"github.com/hashicorp/terraform-plugin-framework/providerserver"
	"github.com/hashicorp/terraform-plugin-go/tfprotov6"

	"github.com/tfschemakit/tfschemakit/examples/framework/provider"
	"github.com/tfschemakit/tfschemakit/examples/internal/cloud"
	"github.com/tfschemakit/tfschemakit/examples/internal/example"
	"github.com/tfschemakit/tfschemakit/examples/internal/exampletest"
	sshkeys "github.com/tfschemakit/tfschemakit/examples/sshkeys/provider"
	tags "github.com/tfschemakit/tfschemakit/examples/tags/provider"
	"github.com/tfschemakit/tfschemakit/plantest"
)

const (
	vm, droplet = "example_vm", "example_droplet"

	keyA = "ssh-ed25519 AAAAC3NzaC1lZDI1NTE5AAAAIC98mKkRSTscrCi6FeDwgT8VxvCKItQlAEot5DPI/14J admin@laptop"
	keyB = "ssh-ed25519 AAAAC3NzaC1lZDI1NTE5AAAAIJaMjP5rhMzUgwNitkgmlHzpu8oO6inxYYYIphj1GM2Y deploy@ci"

	bare = `name = "web"`
)

// originals are the SDK providers that each resource was ported from.
var originals = map[string]example.Constructor{vm: sshkeys.New, droplet: tags.New}

func ported(api *cloud.Client) func() tfprotov6.ProviderServer {
	return providerserver.NewProtocol6(provider.New(api))
}

// withKeys returns the body of a VM. In keys, <A> and <B> stand for the two keys.
func withKeys(keys string) string {
	return fmt.Sprintf("%s\ninitialization {\nuser_account {\nusername = \"admin\"\nkeys = %s\n}\n}",
		bare, strings.NewReplacer("<A>", keyA, "<B>", keyB).Replace(keys))
}

func tagged(tags string) string { return bare + "\ntags = " + tags }

func renamed(config string) string { return strings.Replace(config, `"web"`, `"db"`, 1) }

func TestSamePlansAsTheSDK(t *testing.T) {
	t.Parallel()
	type step = plantest.Step
	noChange, update, replace := plantest.NoChange(), plantest.Update(), plantest.Replace()
	oneKey, twoKeys, threeTags := withKeys(`["<A>\n"]`), withKeys(`["<A>\n", "<B>\r\n"]`), tagged(`["web", "prod", "eu"]`)
	heredoc := withKeys("[<<-EOT\n  # people\n  <A>\n\n  <B>\n  EOT\n]")

	for _, c := range []struct {
		reason, kind, created string
		then                  step
		drift                 func(t *testing.T, api *cloud.Client) error
	}{
		{"keys trimmed", vm, twoKeys, step{Config: withKeys(`["<A>", "<B>"]`), Want: noChange}, nil},
		{"keys regrouped", vm, twoKeys, step{Config: heredoc, Want: noChange}, nil},
		{"keys imported", vm, heredoc, step{Import: "vm-1", Want: noChange}, nil},
		{"trimmed beside a rename", vm, oneKey, step{Config: renamed(withKeys(`["<A>"]`)), Want: plantest.Update("name")}, nil},
		{"no keys, spelled two ways", vm, withKeys(`null`), step{Config: withKeys(`[]`), Want: noChange}, nil},
		{"another key", vm, oneKey, step{Config: withKeys(`["<B>\n"]`), Want: replace}, nil},
		{"an option on the key", vm, oneKey, step{Config: withKeys(`["no-pty <A>"]`), Want: replace}, nil},
		{"an unknown key", vm, oneKey, step{Config: withKeys(`["<A>", unknown("<B>")]`), Want: replace}, nil},
		{"keys deleted", vm, oneKey, step{Config: withKeys(`null`), Want: replace}, nil},
		{"another username", vm, oneKey, step{Config: strings.Replace(oneKey, `"admin"`, `"root"`, 1), Want: replace}, nil},
		{"no username", vm, oneKey, step{Config: strings.Replace(oneKey, `"admin"`, `""`, 1), Want: plantest.Error("username")}, nil},
		{"block deleted", vm, oneKey, step{Config: bare, Want: replace}, nil},
		{"block added", vm, bare, step{Config: oneKey, Want: replace}, nil},
		{"not a key", vm, oneKey, step{Config: withKeys(`["id.pub"]`), Want: plantest.Error("SSH public key")}, nil},
		{"key added outside", vm, oneKey, step{Want: replace}, func(t *testing.T, api *cloud.Client) error {
			return api.SetKeys(t.Context(), "vm-1", []string{keyA, keyB})
		}},
		{"VM deleted outside", vm, oneKey, step{Want: plantest.Create()}, func(t *testing.T, api *cloud.Client) error {
			return api.DeleteVM(t.Context(), "vm-1")
		}},

		{"tags reordered", droplet, threeTags, step{Config: tagged(`["eu", "web", "prod"]`), Want: noChange}, nil},
		{"tags imported", droplet, threeTags, step{Import: "droplet-1", Want: noChange}, nil},
		{"reordered beside a rename", droplet, threeTags, step{Config: renamed(tagged(`["eu", "web", "prod"]`)), Want: plantest.Update("name")}, nil},
		{"no tags, spelled two ways", droplet, bare, step{Config: tagged(`[]`), Want: noChange}, nil},
		{"a tag swapped", droplet, threeTags, step{Config: tagged(`["us", "web", "prod"]`), Want: update}, nil},
		{"an unknown tag", droplet, threeTags, step{Config: tagged(`["web", "prod", unknown("us")]`), Want: update}, nil},
		{"tags deleted", droplet, threeTags, step{Config: bare, Want: update}, nil},
		{"tag added outside", droplet, threeTags, step{Want: update}, func(t *testing.T, api *cloud.Client) error {
			return api.Tag(t.Context(), "droplet-1", "rogue")
		}},
		{"droplet deleted outside", droplet, threeTags, step{Want: plantest.Create()}, func(t *testing.T, api *cloud.Client) error {
			return api.DeleteDroplet(t.Context(), "droplet-1")
		}},
		{"destroyed", droplet, threeTags, step{Destroy: true, Want: plantest.Delete()}, nil},
	} {
		t.Run(c.reason, func(t *testing.T) {
			t.Parallel()
			run := func(api *cloud.Client, subject plantest.Case) {
				if c.drift != nil {
					c.then.Drift = func() { exampletest.Must(t, c.drift(t, api)) }
				}
				subject.Type, subject.Steps = c.kind, []step{{Config: c.created, Want: plantest.Create()}, c.then}
				plantest.Run(t, subject)
			}
			sdk, framework := exampletest.API(t), exampletest.API(t)
			run(sdk, plantest.Case{Provider: originals[c.kind](sdk)})
			run(framework, plantest.Case{Server6: ported(framework)})

			calls, err := sdk.Journal(t.Context())
			exampletest.Must(t, err)
			exampletest.WantJournal(t, framework, calls...)
		})
	}
}
