package plantest_test

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"testing"

	"github.com/hashicorp/go-cty/cty"
	"github.com/hashicorp/terraform-plugin-sdk/v2/diag"
	"github.com/hashicorp/terraform-plugin-sdk/v2/helper/schema"

	"github.com/tfschemakit/tfschemakit/plantest"
)

// upgraded returns a scenario for a resource whose version 0 called "label" "size".
func upgraded(reason string, upgrade schema.StateUpgradeFunc, steps ...step) scenario {
	return scenario{reason, func() plantest.Case {
		first := upgrader(0, nil)
		first.Upgrade = upgrade
		return plantest.Case{Steps: steps, Resource: &schema.Resource{
			Schema: fields{"label": text(forceNew), "rules": setOf(text())}, SchemaVersion: 1, StateUpgraders: []schema.StateUpgrader{first},
		}}
	}}
}

func rename(_ context.Context, state rawState, _ any) (rawState, error) {
	state["label"] = state["size"]
	return state, nil
}

// secured returns a scenario for a provider that needs the token "open".
func secured(reason, providerConfig string, steps ...step) scenario {
	return scenario{reason, func() plantest.Case {
		r := (&api{notes: map[string]string{}}).resource()
		r.CustomizeDiff = func(_ context.Context, d *schema.ResourceDiff, meta any) error {
			if d.Get("note") == "needs meta" && meta != "client" {
				return errors.New("no client")
			}
			return nil
		}
		p := &schema.Provider{
			Schema:       fields{"token": text(required)},
			ResourcesMap: map[string]*schema.Resource{"cloud_a": r, "cloud_b": r},
			ConfigureContextFunc: func(_ context.Context, d data) (any, diag.Diagnostics) {
				if d.Get("token") != "open" {
					return nil, diag.Errorf("bad token")
				}
				return "client", nil
			},
		}
		return plantest.Case{Provider: p, Type: "cloud_b", ProviderConfig: providerConfig, Steps: steps}
	}}
}

var stateScenarios = []scenario{
	upgraded("an upgrade", rename, with(applied(`{"size": "a", "rules": ["b", "a"]}`, "label = \"a\"\nrules = [\"a\", \"b\"]", noChange), "label", cty.StringVal("a"))),
	upgraded("the current version needs none", rename, step{State: `{"label": "a"}`, StateVersion: 1, Config: `label = "a"`, PlanOnly: true, Want: noChange}),
	upgraded("a newer version", rename, step{State: `{}`, StateVersion: 2, PlanOnly: true, Want: fails("newer provider version")}),
	upgraded("flatmap", rename, step{
		Flatmap: map[string]string{"id": "i", "size": "a", "rules.#": "1", "rules.0": "r"},
		Config:  "label = \"a\"\nrules = [\"r\"]", Want: noChange,
	}),
	upgraded("an upgrader fails", func(context.Context, rawState, any) (rawState, error) { return nil, errors.New("too old") }, planned(`{}`, ``, fails("too old"))),
	upgraded("an upgrader loses the resource", func(context.Context, rawState, any) (rawState, error) { return nil, nil }, planned(`{}`, ``, create)),
	about("state of the wrong type", fields{"x": integer()}, planned(`{"x": "a"}`, ``, fails("a number is required"))),
	about("import with no API", fields{"x": text(forceNew)}, step{Import: "i", Config: `x = "a"`, Want: replace("x")}),
	{"an identity", func() plantest.Case {
		r := resourceOf(fields{"x": text(), "y": text(forceNew)})
		r.Identity = &schema.ResourceIdentity{SchemaFunc: func() fields { return fields{"arn": {Type: schema.TypeString, RequiredForImport: true}} }}
		return plantest.Case{Resource: r, Steps: []step{then(`x = 1`, create), then(`x = 2`, update("x")), then(`y = 1`, replace("y"))}}
	}},

	secured("a plan needs no credentials", ``, planned(oldState, `name = "new"`, replace("name"))),
	secured("an apply does", ``, then(`name = "a"`, fails(`"token" is required`))),
	secured("a plan may have them", `token = "open"`, planned(``, "name = \"a\"\nnote = \"needs meta\"", create)),
	secured("they are unknown at plan", `token = unknown("open")`, planned(``, `name = "a"`, fails("bad token"))),
	{"and known at apply", func() plantest.Case {
		var tokens []string
		c := secured("", `token = unknown("open")`, then(`name = "a"`, create), step{Destroy: true, Check: func(t testing.TB, _ plantest.Result) {
			if !slices.Equal(tokens, []string{"", "open"}) {
				t.Errorf("the provider was configured with %q", tokens)
			}
		}}).build()
		c.Provider.ConfigureContextFunc = func(_ context.Context, d data) (any, diag.Diagnostics) {
			tokens = append(tokens, d.Get("token").(string))
			return nil, nil
		}
		return c
	}},
	secured("they are refused", `token = lower("SHUT")`, then(`name = "a"`, fails("bad token"))),
}

// OpenTofu 1.11 keeps no identity, so this is not a scenario for every engine.
func TestAStoredIdentityReachesRead(t *testing.T) {
	t.Parallel()
	r := resourceOf(fields{"x": text()})
	r.Identity = &schema.ResourceIdentity{
		Version:    1,
		SchemaFunc: func() fields { return fields{"name": {Type: schema.TypeString, RequiredForImport: true}} },
		IdentityUpgraders: []schema.IdentityUpgrader{{Upgrade: func(_ context.Context, old rawState, _ any) (rawState, error) {
			return rawState{"name": old["title"]}, nil
		}}},
	}
	r.ReadContext = func(_ context.Context, d data, _ any) diag.Diagnostics {
		identity, err := d.Identity()
		return diag.FromErr(errors.Join(err, fmt.Errorf("read %v", identity.Get("name"))))
	}
	stored := func(version int, identity string, want plantest.Outcome) step {
		return applied(fmt.Sprintf(`{"schema_version": 0, "attributes": {"id": "i"}, "identity_schema_version": %d, "identity": %s}`, version, identity), ``, want)
	}
	for _, engine := range builtinAndTerraform() {
		plantest.Run(t, plantest.Case{Resource: r, Engine: engine, Steps: []step{
			stored(1, `{"name": "new"}`, fails("read new")),
			stored(0, `{"title": "old"}`, fails("read old")),
			stored(2, `{"name": "next"}`, fails("newer provider version")),
		}})
	}
}

// Terraform refuses this too. OpenTofu 1.11 lets it pass.
func TestAnUpgradeMayNotReturnAnUnknown(t *testing.T) {
	t.Parallel()
	c := echo{schema: listed, upgraded: unknownBlock}.scenario("", planned(`{}`, ``, fails("is unknown after the state upgrade"))).build()
	c.Engine = plantest.Builtin
	plantest.Run(t, c)
}

func TestAProviderIsConfiguredAgainAfterAFailure(t *testing.T) {
	t.Parallel()
	c := secured("", `token = unknown("shut")`, then(`name = "a"`, fails("bad token")), planned(``, `name = "a"`, create)).build()
	var tokens []string
	c.Provider.ConfigureContextFunc = func(_ context.Context, d data) (any, diag.Diagnostics) {
		if tokens = append(tokens, d.Get("token").(string)); d.Get("token") == "shut" {
			return nil, diag.Errorf("bad token")
		}
		return nil, nil
	}
	if plantest.Run(t, c); !slices.Equal(tokens, []string{"", "shut", ""}) {
		t.Errorf("the provider was configured with %q", tokens)
	}
}
