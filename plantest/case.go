package plantest

import (
	"testing"

	"github.com/hashicorp/terraform-plugin-go/tfprotov5"
	"github.com/hashicorp/terraform-plugin-go/tfprotov6"
	"github.com/hashicorp/terraform-plugin-sdk/v2/helper/schema"
)

// Case is a test of one resource. Set one of Resource, Provider, Server and
// Server6. Nothing in a Case is modified, so parallel tests can share any of it.
type Case struct {
	// Resource is an SDKv2 resource, which is tested in a provider of its own.
	// Each CRUD function that it lacks is replaced by one that stores what was
	// planned, so a schema alone is enough. That Create gives the ids id-1, id-2
	// and so on, and that importer sets only the id.
	Resource *schema.Resource
	// Provider is an SDKv2 provider. It is copied before it is configured.
	Provider *schema.Provider
	// Server returns any protocol 5 provider, such as a mux. It is called once.
	Server func() tfprotov5.ProviderServer
	// Server6 is Server for protocol 6, which nested attributes need. Package
	// [github.com/tfschemakit/tfschemakit/plantest/fwtest] makes one from a
	// single framework resource.
	Server6 func() tfprotov6.ProviderServer

	// Type is the resource type. It is optional if the provider has only one, or
	// if a step has a whole resource block.
	Type string
	// ProviderConfig is the provider block or its body, in HCL. In it, unknown(x)
	// is unknown at each step's plan, and x for an apply, an import or a destroy.
	//
	// The provider is not configured if this is empty and every step only plans.
	// To have it configured then, write anything here, even a comment.
	ProviderConfig string
	// Engine plans and applies the steps. The zero value reads the environment
	// variable PLANTEST_ENGINE, and is Builtin if that is not set.
	Engine Engine
	// Steps run in order, each on the state that the last one left. Nothing is
	// destroyed at the end unless a step says so.
	Steps []Step
}

// Step is one plan and, unless PlanOnly is set, its apply. After the apply the
// resource is refreshed and planned again. Any change in that plan is an error
// that begins "perpetual diff".
type Step struct {
	// Config is the resource block or its body, in HCL. In it, unknown(x) is
	// unknown at plan and x at apply. It can use dynamic blocks, common functions,
	// and lifecycle's ignore_changes, create_before_destroy and prevent_destroy.
	// OpenTofu's enabled = false plans the deletion, on every engine. These are
	// ignored: depends_on, provider, provisioners, custom conditions,
	// action_trigger, replace_triggered_by, lifecycle's destroy, and an enabled
	// that has a reference.
	//
	// sensitive(x) masks the whole attribute in printed plans. Adding or removing
	// it between applied steps plans an update, as in Terraform.
	//
	// A step that imports, drifts or destroys keeps the last Config if it has
	// none. In any other step, no Config means a resource with no arguments.
	Config string

	// State replaces the stored state before Config is planned. It is JSON from
	// terraform state pull, in one of these forms:
	//
	//   - The object under "attributes". A missing id becomes "id-0".
	//   - A whole instance, with its schema version, private data and identity.
	//   - A resource, or a whole state file, that has one such instance.
	//
	// At the current schema version, a key that the schema lacks fails the case.
	// Terraform would drop it, and a test with a misspelled key would prove nothing.
	State string
	// Flatmap is State as written before Terraform 0.12, such as "tags.#": "2".
	Flatmap map[string]string
	// StateVersion is the schema version that wrote Flatmap, or a State that is
	// only attributes. State upgraders run from that version. If they run on such
	// a State because this is 0, the step logs a warning.
	StateVersion int
	// PriorConfig replaces the stored state with the one that creating this
	// config would have left. It makes no CRUD call, but uses the plan. A value
	// that only Create knows is a placeholder: id is "id-0", and the others are "", 0,
	// false or empty; or null, for an object and where the provider rejects those.
	// To give real values, put those attributes in State.
	PriorConfig string
	// Import forgets the stored state and imports this id before Config is
	// planned. It configures the provider and calls Read, even with PlanOnly.
	Import string
	// ImportIdentity is Import by resource identity. It contains the identity's
	// attributes in HCL, one on each line, such as name = "web".
	ImportIdentity string
	// Drift changes the remote object outside Terraform. It is called first.
	Drift func()

	// PlanOnly plans with no refresh and no apply. So the step makes no CRUD
	// call, unless it imports.
	PlanOnly bool
	// Destroy plans the resource's deletion, as terraform destroy does.
	Destroy bool

	// Want is what must happen. The zero value accepts anything but an error.
	// A plan that does not meet it is not applied.
	Want Outcome
	// Check is called after Want is met, to test anything else.
	Check func(t testing.TB, r Result)
}
