package plantest_test

import (
	"context"
	"fmt"
	"strings"
	"testing"

	"github.com/hashicorp/terraform-plugin-sdk/v2/diag"
	"github.com/hashicorp/terraform-plugin-sdk/v2/helper/schema"

	"github.com/tfschemakit/tfschemakit/diffsuppress"
	"github.com/tfschemakit/tfschemakit/plantest"
)

// resourceServer has an API that drops the space around a key.
func resourceServer() *schema.Resource {
	return &schema.Resource{
		Schema: map[string]*schema.Schema{
			"ssh_key": {
				Type:             schema.TypeString,
				Optional:         true,
				ForceNew:         true,
				DiffSuppressFunc: diffsuppress.TrimSpace,
			},
		},
		ReadContext: func(_ context.Context, d *schema.ResourceData, _ any) diag.Diagnostics {
			return diag.FromErr(d.Set("ssh_key", strings.TrimSpace(d.Get("ssh_key").(string))))
		},
	}
}

func TestKeyWithNewline(t *testing.T) {
	plantest.Run(t, plantest.Case{
		Resource: resourceServer(),
		Steps: []plantest.Step{{
			State:    `{"id": "vm-1", "ssh_key": "ssh-ed25519 AAAA"}`,
			Config:   `ssh_key = "ssh-ed25519 AAAA\n"`,
			PlanOnly: true,
			Want:     plantest.NoChange(),
		}},
	})
}

func TestKeyStillChanges(t *testing.T) {
	plantest.Run(t, plantest.Case{
		Resource: resourceServer(),
		Steps: []plantest.Step{
			{Config: `ssh_key = "ssh-ed25519 AAAA\n"`, Want: plantest.Create()},
			{Config: `ssh_key = "ssh-ed25519 BBBB\n"`, Want: plantest.Replace("ssh_key")},
			{Config: `ssh_key = unknown("ssh-ed25519 CCCC")`, Want: plantest.Replace("ssh_key")},
			{Config: ``, Want: plantest.Replace("ssh_key")},
		},
	})
}

func TestKeyWithNoAPI(t *testing.T) {
	plantest.Run(t, plantest.Case{
		Resource: resourceServer(),
		Steps: []plantest.Step{{
			PriorConfig: `ssh_key = "ssh-ed25519 AAAA"`,
			Config:      `ssh_key = "ssh-ed25519 BBBB"`,
			PlanOnly:    true,
			Want:        plantest.Replace("ssh_key"),
		}},
	})
}

func TestKeyOnEachCLI(t *testing.T) {
	for _, engine := range plantest.CLIs(t) {
		plantest.Run(t, plantest.Case{
			Resource: resourceServer(),
			Engine:   engine,
			Steps:    []plantest.Step{{Config: `ssh_key = "ssh-ed25519 AAAA\n"`, Want: plantest.Create()}},
		})
	}
}

// The error is what Run would fail the test with.
func ExamplePlay() {
	_, err := plantest.Play(context.Background(), plantest.Case{
		Resource: &schema.Resource{Schema: map[string]*schema.Schema{
			"ssh_key": {Type: schema.TypeString, Optional: true, ForceNew: true},
		}},
		Steps: []plantest.Step{{
			State:    `{"id": "vm-1", "ssh_key": "ssh-ed25519 AAAA"}`,
			Config:   `ssh_key = "ssh-ed25519 AAAA\n"`,
			PlanOnly: true,
			Want:     plantest.NoChange(),
		}},
	})
	fmt.Println(err)
	// Output:
	// step 1 of 1: want no change, got replace forced by ssh_key
	//
	//   # test_resource.test must be replaced
	// -/+ resource "test_resource" "test" {
	//       ~ id      = "vm-1" -> (known after apply)
	//       ~ ssh_key = "ssh-ed25519 AAAA" -> "ssh-ed25519 AAAA\n" # forces replacement
	//     }
}

func ExampleRun() {
	var t *testing.T // the argument of your test function

	plantest.Run(t, plantest.Case{
		Resource: &schema.Resource{Schema: map[string]*schema.Schema{
			"zone": {Type: schema.TypeString, Required: true, ForceNew: true},
			"size": {Type: schema.TypeInt, Optional: true},
		}},
		Steps: []plantest.Step{
			{Config: `zone = "a"`, Want: plantest.Create()},
			{Config: "zone = \"a\"\nsize = 2", Want: plantest.Update("size")},
			{
				Config: `zone = "b"`,
				Want:   plantest.Replace("zone"),
				Check: func(t testing.TB, r plantest.Result) {
					if !r.State.GetAttr("size").IsNull() {
						t.Error("the new object has a size")
					}
				},
			},
		},
	})
}
