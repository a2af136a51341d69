package fwequiv_test

import (
	"context"
	"encoding/base64"
	"fmt"
	"testing"

	"github.com/hashicorp/terraform-plugin-framework/resource"
	"github.com/hashicorp/terraform-plugin-framework/resource/schema"
	"github.com/hashicorp/terraform-plugin-go/tfprotov6"

	"github.com/tfschemakit/tfschemakit/fwequiv"
	"github.com/tfschemakit/tfschemakit/plantest"
	"github.com/tfschemakit/tfschemakit/plantest/fwtest"
	"github.com/tfschemakit/tfschemakit/rule"
)

// The private state entries in this file are those that version 0.2.0 writes.

func encodePrivate(key, entry string) []byte {
	return fmt.Appendf(nil, `{%q: %q}`, key, base64.StdEncoding.EncodeToString([]byte(entry)))
}

func TestPrivateState_ConfiguredEntryOfVersion020(t *testing.T) {
	t.Parallel()
	const entry = `{".list.1.encryption":true,".map.\"b\".encryption":true,` +
		`".set.0211d5349b71191831b22207b37b7f0e6f2fd36dfd688198b8987aead1f546f4.encryption":true,".top":true}`
	const a, b = `{"name": "a", "encryption": {"key": "s"}}`, `{"name": "b", "encryption": {"key": "K"}}`
	state := fmt.Sprintf(`{"schema_version": 0, "private": %q, "attributes": {"id": "1", "top": {"key": "K"}, "server": {"key": "s"},
		"list": [%[2]s, %[3]s], "set": [%[2]s, %[3]s], "map": {"a": %[2]s, "b": %[3]s}}}`,
		base64.StdEncoding.EncodeToString(encodePrivate("tfschemakit.configured", entry)), a, b)

	encryption := objectOf(attributes{"key": optional(fold)})
	encryption.Computed = true
	disk := attributes{"name": required, "tier": optional(), "encryption": encryption}
	r := api{attributes: attributes{"top": encryption, "server": encryption, "list": listOf(disk), "set": setOf(disk), "map": mapOf(disk)}}
	for _, deleted := range []string{"", "top", "list", "set", "map"} {
		values := map[string]string{"top": `{key = "K"}`, "list": `{key = "K"}`, "set": `{key = "K"}`, "map": `{key = "K"}`}
		values[deleted] = "null"
		expected := noChange
		if deleted != "" {
			expected = plantest.Update(deleted)
		}
		r.run(t, plantest.Step{State: state, PlanOnly: true, Want: expected, Config: fmt.Sprintf(`
			top  = %s
			list = [{name = "a"}, {name = "b", encryption = %s}]
			set  = [{name = "a"}, {name = "b", encryption = %s}]
			map  = {a = {name = "a"}, b = {name = "b", encryption = %s}}`, values["top"], values["list"], values["set"], values["map"])})
	}
}

func TestPrivateState_PlanEntryOfVersion020(t *testing.T) {
	t.Parallel()
	reinstall := rule.Reinstall{Enabled: "wipe", On: []string{"os"}}
	for entry, expected := range map[string]string{
		`{"decided":["Reinstall(wipe: os)"]}`: "reinstall", `{"kept_whole":["os"]}`: "update", `{"state_only":true}`: "not called",
	} {
		actual := "not called"
		r := api{attributes: map[string]schema.Attribute{"os": optional(), "wipe": flagField}}.start()
		r.onUpdate = func(ctx context.Context, _ resource.UpdateRequest, _ *resource.UpdateResponse) {
			actual = map[bool]string{true: "reinstall", false: "update"}[fwequiv.ReinstallNeeded(ctx, reinstall)]
		}
		planned := &tfprotov6.DynamicValue{JSON: []byte(`{"os": "b", "wipe": true}`)}
		resp, err := fwtest.Server(func() resource.Resource { return fwequiv.Attach(r, reinstall) })().ApplyResourceChange(t.Context(), &tfprotov6.ApplyResourceChangeRequest{
			TypeName: "test_resource", PriorState: &tfprotov6.DynamicValue{JSON: []byte(`{"os": "a", "wipe": true}`)},
			Config: planned, PlannedState: planned, PlannedPrivate: encodePrivate("tfschemakit.plan", entry),
		})
		if err != nil || len(resp.Diagnostics) > 0 || actual != expected {
			t.Errorf("%s: expected %q, got %q, %v, %v", entry, expected, actual, err, resp.Diagnostics)
		}
	}
}
