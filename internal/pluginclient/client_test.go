//go:build unix

package pluginclient_test

import (
	"context"
	"errors"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"sync"
	"testing"
	"time"

	"github.com/google/go-cmp/cmp"
	"github.com/hashicorp/terraform-plugin-go/tfprotov6"
	"github.com/hashicorp/terraform-plugin-go/tftypes"

	"github.com/tfschemakit/tfschemakit/internal/pluginclient"
)

var defaultOptions = pluginclient.Options{Timeout: time.Minute}

func startClient(t *testing.T, name string, options pluginclient.Options) *pluginclient.Client {
	t.Helper()
	client, err := pluginclient.Start(t.Context(), linkProvider(t, name), options)
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(func() {
		if err := client.Close(); err != nil {
			t.Error(err)
		}
	})
	return client
}

// runBehaviour returns the detail that testServer reports for a behaviour.
func runBehaviour(ctx context.Context, client *pluginclient.Client, behaviour string) (string, error) {
	resp, err := client.ValidateResourceConfig(ctx, &tfprotov6.ValidateResourceConfigRequest{TypeName: behaviour})
	if err != nil {
		return "", err
	}
	return resp.Diagnostics[0].Detail, nil
}

func assertSameResponse[Request, Response any](t *testing.T, direct, throughClient func(context.Context, Request) (Response, error), request Request) {
	t.Helper()
	expected, expectedErr := direct(t.Context(), request)
	actual, actualErr := throughClient(t.Context(), request)
	if err := errors.Join(expectedErr, actualErr); err != nil {
		t.Fatal(err)
	}
	if diff := cmp.Diff(expected, actual); diff != "" {
		t.Errorf("%T (-expected +actual):\n%s", actual, diff)
	}
}

func assertEmptyDirectory(t *testing.T, directory string) {
	t.Helper()
	if entries, err := os.ReadDir(directory); err != nil || len(entries) > 0 {
		t.Errorf("expected an empty directory, got %v, error %v", entries, err)
	}
}

func TestClient_Protocol6(t *testing.T) {
	t.Parallel()
	client, server := startClient(t, "protocol6", defaultOptions), &testServer{}
	newValue := func(s string) *tfprotov6.DynamicValue { return &tfprotov6.DynamicValue{MsgPack: []byte(s)} }
	assertSameResponse(t, server.GetProviderSchema, client.GetProviderSchema, nil)
	assertSameResponse(t, server.PlanResourceChange, client.PlanResourceChange, &tfprotov6.PlanResourceChangeRequest{
		TypeName: "test_server", PriorState: newValue("prior"), ProposedNewState: newValue("proposed"), Config: newValue("config"),
		ProviderMeta: newValue("meta"), PriorPrivate: []byte("private"), PriorIdentity: &tfprotov6.ResourceIdentityData{IdentityData: newValue("identity")},
	})
	for _, state := range []*tfprotov6.RawState{{JSON: []byte("{}")}, {Flatmap: map[string]string{"tags.%": "0"}}} {
		assertSameResponse(t, server.UpgradeResourceState, client.UpgradeResourceState, &tfprotov6.UpgradeResourceStateRequest{TypeName: "test_server", Version: 2, RawState: state})
	}
}

func TestClient_Protocol5(t *testing.T) {
	t.Parallel()
	client := startClient(t, "protocol5", defaultOptions)
	schemas, _ := client.GetProviderSchema(t.Context(), nil)
	schema := schemas.ResourceSchemas["test_server"]
	if password := schema.Block.Attributes[2]; !password.WriteOnly {
		t.Errorf("expected a write-only attribute, got %+v", password)
	}
	upgrade := func(state string) *tfprotov6.DynamicValue {
		resp, err := client.UpgradeResourceState(t.Context(), &tfprotov6.UpgradeResourceStateRequest{TypeName: "test_server", RawState: &tfprotov6.RawState{JSON: []byte(state)}})
		if err != nil {
			t.Fatal(err)
		}
		return resp.UpgradedState
	}

	validated, err := client.ValidateResourceConfig(t.Context(), &tfprotov6.ValidateResourceConfigRequest{TypeName: "test_server", Config: upgrade(`{"id": null}`)})
	if err != nil || len(validated.Diagnostics) != 1 || validated.Diagnostics[0].Summary != "Missing required argument" {
		t.Fatalf("expected one diagnostic for the missing name, got %+v, error %v", validated, err)
	}
	planned, err := client.PlanResourceChange(t.Context(), &tfprotov6.PlanResourceChangeRequest{
		TypeName: "test_server", PriorState: upgrade(`{"id": "i", "name": "a"}`), ProposedNewState: upgrade(`{"id": "i", "name": "b"}`), Config: upgrade(`{"name": "b"}`),
	})
	if err != nil {
		t.Fatal(err)
	}
	legacyTypeSystem := planned.UnsafeToUseLegacyTypeSystem //nolint:staticcheck // deprecated for providers to set, not for clients to read
	if !legacyTypeSystem || !planned.RequiresReplace[0].Equal(tftypes.NewAttributePath().WithAttributeName("name")) {
		t.Errorf("expected SDKv2's replacement for name, got %+v", planned)
	}
}

func TestClient_FailureAffectsOneCall(t *testing.T) {
	t.Parallel()
	for behaviour, expected := range map[string]string{
		"panic": "ValidateResourceConfig: the provider crashed (exit status 2)\npanic: test panic\n\ngoroutine ",
		"exit":  "the provider crashed (exit status 3)",
		"hang":  "timeout: the provider did not respond within 3s",
	} {
		t.Run(behaviour, func(t *testing.T) {
			t.Parallel()
			client := startClient(t, "protocol6", pluginclient.Options{Timeout: 3 * time.Second})
			var failed sync.WaitGroup
			ctx, stop := context.WithCancel(t.Context())
			failed.Go(func() {
				defer stop()
				if _, err := runBehaviour(ctx, client, behaviour); err == nil || !strings.Contains(err.Error(), expected) {
					t.Errorf("expected the error %q, got %v", expected, err)
				}
			})
			// These calls run during the failure, and the last one after it.
			for finished := false; !finished; {
				finished = ctx.Err() != nil
				if _, err := runBehaviour(t.Context(), client, "slow"); err != nil {
					t.Errorf("a concurrent call failed: %v", err)
				}
			}
			failed.Wait()
		})
	}
}

func TestClient_CrashCausedByEarlierResource(t *testing.T) {
	t.Parallel()
	client := startClient(t, "protocol6", defaultOptions)
	for _, behaviour := range []string{"corrupt", "valid"} {
		if _, err := runBehaviour(t.Context(), client, behaviour); err != nil {
			t.Error(err)
		}
	}
}

func TestClient_Environment(t *testing.T) {
	t.Setenv("CLOUD_TOKEN", "secret")
	// This is too long for the path of a Unix socket.
	longDirectory := filepath.Join(t.TempDir(), strings.Repeat("d", 100))
	if err := os.Mkdir(longDirectory, 0o700); err != nil {
		t.Fatal(err)
	}
	t.Setenv("TMPDIR", longDirectory)
	client := startClient(t, "protocol6", pluginclient.Options{Timeout: time.Minute, Environment: []string{"CLOUD_REGION=eu"}})
	detail, err := runBehaviour(t.Context(), client, "environment")
	if err != nil {
		t.Fatal(err)
	}
	environment := map[string]string{}
	for entry := range strings.SplitSeq(detail, "\n") {
		name, value, _ := strings.Cut(entry, "=")
		environment[name] = value
	}
	for name, expected := range map[string]string{"CLOUD_TOKEN": "", "PATH": "", "CLOUD_REGION": "eu", "TMPDIR": environment["HOME"]} {
		if environment[name] != expected {
			t.Errorf("expected %s=%q, got %q", name, expected, environment[name])
		}
	}
	for _, name := range []string{"HOME", "working_directory"} {
		if !strings.HasPrefix(filepath.Base(environment[name]), "plugin-dir") {
			t.Errorf("expected a temporary %s, got %q", name, environment[name])
		}
	}
}

func TestClient_CloseRemovesProcessesAndFiles(t *testing.T) {
	if _, err := exec.LookPath("ps"); err != nil {
		t.Skip(err)
	}
	tempDirectory := t.TempDir()
	t.Setenv("TMPDIR", tempDirectory)
	client := startClient(t, "protocol6", defaultOptions)
	pids, err := runBehaviour(t.Context(), client, "child")
	if err := errors.Join(err, client.Close()); err != nil {
		t.Fatal(err)
	}
	assertEmptyDirectory(t, tempDirectory)
	for pid := range strings.FieldsSeq(pids) {
		// In a container with no init process, a killed orphan remains a zombie.
		isRunning := func() bool {
			state, _ := exec.Command("ps", "-o", "stat=", "-p", pid).Output()
			return len(state) > 0 && state[0] != 'Z'
		}
		for deadline := time.Now().Add(10 * time.Second); isRunning(); time.Sleep(10 * time.Millisecond) {
			if time.Now().After(deadline) {
				t.Fatalf("process %s is still running", pid)
			}
		}
	}
}

func TestStart_NotProvider(t *testing.T) {
	directory, tempDirectory := t.TempDir(), t.TempDir()
	t.Setenv("TMPDIR", tempDirectory)
	t.Chdir(directory)
	for _, c := range []struct {
		name, content string
		mode          os.FileMode
		expected      string
	}{
		{"not_executable", "#!/bin/sh\n", 0o600, "permission denied"},
		{"archive", "PK\x03\x04", 0o700, "exec format error"},
		{"fails", "#!/bin/sh\necho invalid flag >&2\nexit 4\n", 0o700, "\ninvalid flag"},
		{"reads_input", "#!/bin/sh\nread line\n", 0o700, "not a provider binary for protocol 5 or 6"},
		{"prints_forever", "#!/bin/sh\nwhile :; do echo y; done\n", 0o700, "Unrecognized remote plugin message: y"},
		{"protocol4", "#!/bin/sh\necho '1|4|unix|socket|netrpc'\n/bin/sleep 3600\n", 0o700, "Plugin version: 4"},
	} {
		if err := os.WriteFile(c.name, []byte(c.content), c.mode); err != nil {
			t.Fatal(err)
		}
		if _, err := pluginclient.Start(t.Context(), c.name, defaultOptions); err == nil || !strings.Contains(err.Error(), c.expected) {
			t.Errorf("%s: expected the error %q, got %v", c.name, c.expected, err)
		}
	}
	for path, expected := range map[string]string{"sh": "sh is not a provider binary: no such file or directory", ".": ". is a directory, not a provider binary"} {
		if _, err := pluginclient.Start(t.Context(), path, defaultOptions); err == nil || err.Error() != expected {
			t.Errorf("expected the error %q, got %v", expected, err)
		}
	}

	if err := os.WriteFile("no_handshake", []byte("#!/bin/sh\n/bin/sleep 3600\n"), 0o700); err != nil {
		t.Fatal(err)
	}
	ctx, cancel := context.WithTimeout(t.Context(), 100*time.Millisecond)
	defer cancel()
	if _, err := pluginclient.Start(ctx, "no_handshake", defaultOptions); !errors.Is(err, context.DeadlineExceeded) {
		t.Errorf("expected the context's error, got %v", err)
	}
	assertEmptyDirectory(t, tempDirectory)
}
