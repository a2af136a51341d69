package fwequiv_test

import (
	"bytes"
	"context"
	"encoding/json"
	"testing"

	"github.com/hashicorp/go-cty/cty"
	"github.com/hashicorp/terraform-plugin-framework/resource"
	"github.com/hashicorp/terraform-plugin-framework/resource/schema"
	"github.com/hashicorp/terraform-plugin-framework/resource/schema/mapplanmodifier"
	"github.com/hashicorp/terraform-plugin-go/tfprotov6"

	"github.com/tfschemakit/tfschemakit/fwequiv"
	"github.com/tfschemakit/tfschemakit/plantest"
	"github.com/tfschemakit/tfschemakit/plantest/fwtest"
	"github.com/tfschemakit/tfschemakit/rule"
)

var renamedToX = rule.Renamed{From: "old", To: "x", ReplaceOn: rule.AnyChange}

func TestImport_SplitValueEqualsRemoteObject(t *testing.T) {
	t.Parallel()
	prefix := fwequiv.IgnoreKeyPrefixes("sys/")
	defaults := rule.DefaultLabels{Labels: "x", All: "all", IgnoreKey: isDefault, Defaults: func(any) (map[string]string, bool) {
		return map[string]string{"env": "prod", "team": "a"}, true
	}}
	withLabels := func(labels schema.MapAttribute, behaviors ...apiBehavior) api {
		return withX(labels, behaviors...).withAttribute("all", allLabels).withRules(defaults)
	}
	withAlias := func(metadata schema.MapAttribute, rules ...rule.Rule) api {
		return withX(metadata).withAttribute("script", optional()).withRules(append(rules, rule.KeyAlias{Attribute: "script", Map: "x", Key: "sys/script"})...)
	}
	importTwice := func(config, other string) steps {
		return steps{step(config, create), expectImport(config, update), expectImport(other, replace)}
	}
	immutable := stringMap(mapplanmodifier.RequiresReplace())
	runCases(t, []planCase{
		{"a label that overrides a default", withLabels(immutable, returns("all", nil)), importTwice(`x = {env = "dev"}`, `x = {env = "test"}`)},
		{"a label that equals a default", withLabels(stringMap(fwequiv.RequiresReplace(fold))), importTwice(`x = {env = "prod", a = "b"}`, `x = {env = "prod"}`)},
		{"a label under IgnoreKey", withLabels(immutable, returns("all", nil)), importTwice(`x = {default = "1"}`, `x = {default = "2"}`)},
		{"a label under IgnoreKeyPrefixes", withLabels(stringMap(fwequiv.RequiresReplace(prefix)), returns("all", nil)), importTwice(`x = {"sys/k" = "1"}`, `x = {"sys/k" = "2"}`)},
		{"KeyAlias with IgnoreUnconfigured", withAlias(stringMap(fwequiv.IgnoreUnconfigured())), importTwice(`script = "a"`, `script = "b"`)},
		{"KeyAlias with IgnoreKeyPrefixes", withAlias(stringMap(prefix)), importTwice(`script = "a"`, `script = "b"`)},
		{"KeyAlias with ElementRemoved", withAlias(stringMap(), rule.ReplaceOn(rule.ElementRemoved, "x")), importTwice(`script = "a"`, `x = {}`)},
		{"Renamed with IgnoreKeyPrefixes", withX(stringMap(prefix)).withAttribute("old", stringMap(prefix)).withRules(renamedToX), importTwice(`old = {"sys/k" = "1"}`, `old = {"sys/k" = "2"}`)},
		{"Renamed with IgnoreUnrecorded", withX(optional(fwequiv.IgnoreUnrecorded()), returns("x", nil)).withAttribute("old", optional()).withRules(renamedToX), steps{
			step(`old = "a"`, create), expectImport(`old = "a"`, update), step(`old = "b"`, replace),
		}},
	})
}

func TestAlias_Rejected(t *testing.T) {
	t.Parallel()
	secret := listOf(attributes{"login": objectOf(attributes{"password": schema.StringAttribute{Optional: true, Sensitive: true}})})
	plain := listOf(attributes{"login": objectOf(attributes{"password": optional()})})
	digest := rule.SetFrom("revision", func([]cty.Value) (string, bool) { return "", true }, "x")
	pair := objectOf(attributes{"old": optional(), "new": optional()})
	renamedField := rule.Renamed{From: "x.old", To: "x.new"}
	expectError := func(message string) steps { return steps{step(``, plantest.Error(message))} }
	runCases(t, []planCase{
		{"a sensitive field of From", withX(plain).withAttribute("old", secret).withRules(renamedToX), expectError(`mark "x.*.login.password" sensitive`)},
		{"a sensitive field of To", withX(secret).withAttribute("old", plain).withRules(renamedToX), expectError(`mark "old.*.login.password" sensitive`)},
		{"a sensitive field of both", withX(secret).withAttribute("old", secret).withRules(renamedToX), steps{step(``, create)}},
		{"a sensitive field of an input", withX(secret).withRules(digest), expectError(`mark "revision" sensitive`)},
		{"a write-only field of an input", withX(objectOf(attributes{"password": writeOnly})).withRules(digest), expectError("use TrackWriteOnly")},
		{"a transition around both names", withX(pair).withRules(rule.ReplaceOn(rule.AnyChange, "x"), renamedField), expectError("as separate paths")},
		{"Changed around both names", withX(pair).withRules(renamedField, rule.ReplaceIf(rule.Changed("x"), "note")), expectError("as separate paths")},
		{"a transition on a nested name", withX(pair).withRules(renamedField, rule.ReplaceOn(rule.AnyChange, "x.new")), steps{
			step(`x = {old = "a"}`, create), step(`x = {old = "b"}`, replace), step(`x = {new = "b"}`, update),
		}},
	})
}

// privateChecker passes the private state of each Read and each plan to check.
type privateChecker struct {
	tfprotov6.ProviderServer
	check func(private []byte)
}

func (s privateChecker) ReadResource(ctx context.Context, req *tfprotov6.ReadResourceRequest) (*tfprotov6.ReadResourceResponse, error) {
	resp, err := s.ProviderServer.ReadResource(ctx, req)
	s.check(resp.Private)
	return resp, err
}

func (s privateChecker) PlanResourceChange(ctx context.Context, req *tfprotov6.PlanResourceChangeRequest) (*tfprotov6.PlanResourceChangeResponse, error) {
	resp, err := s.ProviderServer.PlanResourceChange(ctx, req)
	s.check(resp.PlannedPrivate)
	return resp, err
}

func TestImport_StoresNoSensitiveMember(t *testing.T) {
	t.Parallel()
	const otherKey = "key-of-another-resource"
	secrets := stringMap(fwequiv.RequiresReplace(fwequiv.IgnoreUnconfigured()))
	secrets.Sensitive = true
	r := withX(secrets, addsKey("x", otherKey)).withFailingUpdate().start()
	checkPrivate := func(private []byte) {
		var entries map[string][]byte
		var record struct{ Remote map[string][]byte }
		// Either may be absent.
		_ = json.Unmarshal(private, &entries)
		_ = json.Unmarshal(entries["tfschemakit.import"], &record)
		if bytes.Contains(record.Remote["x"], []byte(otherKey)) {
			t.Errorf("private state contains %q", record.Remote["x"])
		}
	}
	newServer := fwtest.Server(func() resource.Resource { return fwequiv.Attach(r) })
	plantest.Run(t, plantest.Case{
		Server6: func() tfprotov6.ProviderServer { return privateChecker{newServer(), checkPrivate} },
		Steps: steps{
			step(`x = {a = "1"}`, create), expectImport(`x = null`, noChange), step(`x = {a = "1"}`, update),
			expectImport(`x = {a = "1"}`, update), expectImport(`x = {a = "2"}`, replace),
		},
	})
}
