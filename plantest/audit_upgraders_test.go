package plantest_test

import (
	"context"
	"errors"
	"maps"
	"strings"
	"testing"

	"github.com/hashicorp/terraform-plugin-sdk/v2/helper/schema"
	"github.com/hashicorp/terraform-plugin-sdk/v2/terraform"

	"github.com/tfschemakit/tfschemakit/plantest"
	"github.com/tfschemakit/tfschemakit/statemigrate"
)

type rawState = map[string]any

func upgrader(version int, upgrade func(rawState) rawState) schema.StateUpgrader {
	old := resourceOf(fields{"size": text(), "rules": listOf(text()), "on": flag(), "n": integer(), "m": mapOf(text()), "b": blocks(fields{"a": text()})})
	return schema.StateUpgrader{
		Version: version, Type: old.CoreConfigSchema().ImpliedType(),
		Upgrade: func(_ context.Context, state rawState, _ any) (rawState, error) { return upgrade(state), nil },
	}
}

func TestAuditOfUpgraders(t *testing.T) {
	t.Parallel()
	keep := func(version int) schema.StateUpgrader {
		return upgrader(version, func(s rawState) rawState { return s })
	}
	nilIf := func(lose func(rawState) bool) schema.StateUpgrader {
		return upgrader(1, func(s rawState) rawState {
			if lose(s) {
				return nil
			}
			return s
		})
	}
	then := func(upgrade func(rawState) rawState) []schema.StateUpgrader {
		return []schema.StateUpgrader{keep(0), upgrader(1, upgrade)}
	}
	notRaised, noID := at("", plantest.VersionNotRaised), at("", plantest.UpgradeDropsID)
	type chain = []schema.StateUpgrader
	for _, c := range []struct {
		reason   string
		chain    chain
		expected []string
	}{
		{"starts at 1", chain{keep(1)}, at("", plantest.MissesVersion)},
		{"stops short", chain{keep(0)}, at("", plantest.MissesVersion)},
		{"out of order", chain{keep(1), keep(0)}, at("", plantest.MissesVersion)},
		{"repeats 0", chain{keep(0), keep(0), keep(1)}, at("", plantest.RepeatsVersion)},
		{"repeats 1 and misses 0", chain{keep(1), keep(1)}, at("", plantest.MissesVersion, plantest.RepeatsVersion)},
		{"always nil", chain{keep(0), nilIf(func(rawState) bool { return true })}, at("", plantest.UpgradesToNil)},
		{"nil with nothing to do", chain{keep(0), nilIf(func(s rawState) bool { return s["rules"] == nil })}, at("", plantest.UpgradesToNil)},
		{"nil on an empty list", chain{keep(0), nilIf(func(s rawState) bool { return len(s["rules"].([]any)) == 0 })}, at("", plantest.UpgradesToNil, panics)},
		{"nil on text", chain{keep(0), nilIf(func(s rawState) bool { return s["size"] == "alpha" })}, at("", plantest.UpgradesToNil)},
		{"one more, and the version stays", chain{keep(0), keep(1), keep(2)}, notRaised},
		{"one that no state reaches", chain{keep(0), keep(1), keep(3)}, notRaised},
		{"a fresh map", then(func(rawState) rawState { return rawState{"size": 1} }), noID},
		{"an empty map, early in the chain", chain{upgrader(0, func(rawState) rawState { return rawState{} }), keep(1)}, noID},
		{"a copy of all but the id", then(func(s rawState) rawState { return rawState{"size": s["size"]} }), noID},
		{"a panic on a null", then(func(s rawState) rawState { s["n"] = s["n"].(float64) + 1; return s }), at("", panics)},
		{"a panic on an absent block", then(func(s rawState) rawState { s["b"] = s["b"].([]any)[0]; return s }), at("", panics)},
		{"a panic on a null in a block", then(func(s rawState) rawState {
			for _, block := range s["b"].([]any) {
				_ = block.(rawState)["a"].(string)
			}
			return s
		}), at("", panics)},

		{reason: "a required argument is never null", chain: then(func(s rawState) rawState { s["size"] = len(s["size"].(string)); return s })},
		{reason: "a null is given the client's default", chain: chain{keep(0), {Version: 1, Type: keep(1).Type, Upgrade: func(_ context.Context, s rawState, meta any) (rawState, error) {
			if s["n"] == nil {
				s["n"] = meta.(*quotaClient).limit
			}
			return rawState{"id": s["id"]}, nil
		}}}},
		{reason: "a fresh map with the id", chain: then(func(s rawState) rawState { return rawState{"id": s["id"]} })},
		{reason: "a copy", chain: then(maps.Clone[rawState])},
		{reason: "an id from an attribute that was not generated", chain: then(func(s rawState) rawState { return rawState{"id": s["arn"]} })},
		{reason: "an id from part of the old one", chain: then(func(s rawState) rawState {
			if _, name, ok := strings.Cut(s["id"].(string), "/items/"); ok {
				return rawState{"id": name}
			}
			return rawState{}
		})},
		{reason: "an id that the next puts back", chain: chain{
			upgrader(0, func(s rawState) rawState { return rawState{"old": s["id"]} }),
			upgrader(1, func(s rawState) rawState { return rawState{"id": s["old"]} }),
		}},
		{reason: "whole", chain: chain{keep(0), keep(1)}},
		{reason: "no chain"},
		{reason: "nil for nil", chain: chain{keep(0), nilIf(func(s rawState) bool { return s == nil })}},
		{reason: "nil with an error", chain: chain{keep(0), {Version: 1, Upgrade: func(context.Context, rawState, any) (rawState, error) {
			return nil, errors.New("no")
		}}}},
		{reason: "needs the provider's client", chain: chain{keep(0), {Version: 1, Upgrade: func(_ context.Context, s rawState, meta any) (rawState, error) {
			s["region"] = meta.(string)
			return s, nil
		}}}},
	} {
		t.Run(c.reason, func(t *testing.T) {
			t.Parallel()
			checkFindings(t, &schema.Resource{Schema: fields{"size": integer(required)}, SchemaVersion: 2, StateUpgraders: c.chain}, c.expected)
		})
	}

	migrate := func(_ int, s *terraform.InstanceState, _ any) (*terraform.InstanceState, error) { return s, nil }
	t.Run("MigrateState does not see JSON state", func(t *testing.T) {
		t.Parallel()
		r := &schema.Resource{Schema: fields{"size": integer()}, SchemaVersion: 2, StateUpgraders: chain{keep(1)}, MigrateState: migrate}
		checkFindings(t, r, at("", plantest.MissesVersion))
	})
	t.Run("statemigrate.Attach after a MigrateState", func(t *testing.T) {
		t.Parallel()
		r := &schema.Resource{Schema: fields{"size": integer()}, SchemaVersion: 2, MigrateState: migrate}
		checkFindings(t, statemigrate.Attach(r, statemigrate.Version{Steps: []statemigrate.Step{statemigrate.ToInt("size")}}), nil)
	})
}

func TestAudit_UpgraderThatNeedsClientIsListed(t *testing.T) {
	t.Parallel()
	r := resourceOf(fields{"size": integer()})
	r.SchemaVersion, r.StateUpgraders = 1, []schema.StateUpgrader{{Upgrade: func(_ context.Context, s rawState, meta any) (rawState, error) {
		s["size"] = meta.(*quotaClient).limit
		return s, nil
	}}}
	for _, auditor := range []plantest.Auditor{{Provider: providerOf(r)}, {Server: providerOf(r).GRPCProvider}} {
		if report := reportOf(t, auditor); len(report.Findings) > 0 || !strings.Contains(report.Summary(), "a state upgrader needs the provider's client") {
			t.Errorf("expected the upgrader in NotProbed, got:\n%v", report)
		}
	}
}

func TestStateWithoutAnIDIsCreatedAgain(t *testing.T) {
	t.Parallel()
	fresh := upgrader(0, func(rawState) rawState { return rawState{"size": 17} })
	r := &schema.Resource{Schema: fields{"size": integer(required)}, SchemaVersion: 1, StateUpgraders: []schema.StateUpgrader{fresh}}
	findings := plantest.Audit(providerOf(r))
	if len(findings) != 1 {
		t.Fatalf("got %v, expected one finding", findings)
	}
	f := findings[0]
	plantest.Run(t, plantest.Case{Resource: r, Steps: []step{{State: f.State, StateVersion: f.StateVersion, Config: f.Config, Want: plantest.Create()}}})
}
