package provider_test

import (
	"fmt"
	"regexp"
	"testing"

	"github.com/hashicorp/terraform-plugin-testing/helper/resource"

	"github.com/tfschemakit/tfschemakit/examples/deleteorder/provider"
	"github.com/tfschemakit/tfschemakit/examples/internal/cloud"
	"github.com/tfschemakit/tfschemakit/examples/internal/exampletest"
)

// hosts declares an address for each name, with more arguments if given. It
// uses count because terraform-plugin-testing cannot read state that has a
// for_each. The demo's test runs that form under both CLIs.
func hosts(names, arguments string) string {
	return fmt.Sprintf(`
locals { names = split(" ", %q) }
resource "example_address" "host" {
  count  = length(local.names)
  name   = local.names[count.index]
  subnet = "10.0.0.0/24"
  %s
}`, names, arguments)
}

const (
	memberBlocks = `
resource "example_group" "servers" {
  name             = "servers"
  must_have_member = true
  dynamic "member" {
    for_each = example_address.host
    content { name = member.value.name }
  }
}`
	memberships = `
resource "example_group" "servers" {
  name             = "servers"
  external_members = true
}
resource "example_membership" "host" {
  count      = length(local.names)
  group_id   = example_group.servers.id
  address_id = example_address.host[count.index].id
}`
	detachOnDelete = `
provider "example" { detach_on_delete = true }`
	createBeforeDestroy = `lifecycle { create_before_destroy = true }`
	anotherInterface    = `interface = "port2"` // replaces an address under the same name
	twelve              = "a b c d e f g h i j k l"
)

func TestAccOriginalConfiguration(t *testing.T) {
	exampletest.Accept(t, provider.New, func(t *testing.T, api *cloud.Client) []resource.TestStep {
		return []resource.TestStep{
			{Config: hosts("web db", "") + memberBlocks},
			{
				ProtoV5ProviderFactories: exampletest.Serve(provider.Unfixed, api),
				Config:                   hosts("web", "") + memberBlocks,
				ExpectError:              regexp.MustCompile(`Error: 500 Internal Server Error`),
			},
			{
				Config:      hosts("web", "") + memberBlocks,
				ExpectError: regexp.MustCompile(`(?s)Address "db" is still a member of "servers".*detach_on_delete`),
			},
			{
				// Adding the lifecycle block along with the removal is too late.
				Config:      hosts("web", createBeforeDestroy) + memberBlocks,
				ExpectError: regexp.MustCompile(`Address "db" is still a member`),
			},
			{
				// The order that the demo replays: the group was never updated.
				PreConfig: func() { wantMembers(t, api, "servers", "db web") },
				Config:    hosts("web", "") + memberBlocks + detachOnDelete,
				Check:     exampletest.Then(func() { wantMembers(t, api, "servers", "web") }),
			},
		}
	})
}

func TestAccMembershipResource(t *testing.T) {
	exampletest.Accept(t, provider.New, func(t *testing.T, api *cloud.Client) []resource.TestStep {
		return []resource.TestStep{
			{
				Config: hosts(twelve, "") + memberships,
				Check:  exampletest.Then(func() { wantMembers(t, api, "servers", twelve) }),
			},
			{
				// Ten addresses are dropped and two replaced.
				Config: hosts("a b", anotherInterface) + memberships,
				Check:  exampletest.Then(func() { wantMembers(t, api, "servers", "a b") }),
			},
		}
	})
}

func TestAccCreateBeforeDestroy(t *testing.T) {
	exampletest.Accept(t, provider.New, func(t *testing.T, api *cloud.Client) []resource.TestStep {
		return []resource.TestStep{
			{Config: hosts("web db", createBeforeDestroy) + memberBlocks},
			{
				Config: hosts("web", createBeforeDestroy) + memberBlocks,
				Check:  exampletest.Then(func() { wantMembers(t, api, "servers", "web") }),
			},
			{
				// The new address needs the name that the old one still has.
				Config:      hosts("web", anotherInterface+"\n"+createBeforeDestroy) + memberBlocks,
				ExpectError: regexp.MustCompile(`409 Conflict`),
			},
		}
	})
}

func TestAccDetachOnDelete(t *testing.T) {
	exampletest.Accept(t, provider.New, func(t *testing.T, api *cloud.Client) []resource.TestStep {
		const replaceA = `interface = count.index == 0 ? "port2" : null`
		return []resource.TestStep{
			{Config: hosts(twelve, "") + memberBlocks + detachOnDelete},
			{
				// The group has no update planned, so Create must put "a" back.
				Config: hosts(twelve, replaceA) + memberBlocks + detachOnDelete,
				Check:  exampletest.Then(func() { wantMembers(t, api, "servers", twelve) }),
			},
			{
				Config: hosts("a", replaceA) + memberBlocks + detachOnDelete,
				Check:  exampletest.Then(func() { wantMembers(t, api, "servers", "a") }),
			},
			{
				Config:      hosts("z", "") + memberBlocks + detachOnDelete,
				ExpectError: regexp.MustCompile(`group "servers" may not be empty`),
			},
		}
	})
}
