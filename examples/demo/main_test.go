package main

import (
	"context"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/tfschemakit/tfschemakit/examples/internal/example"
	"github.com/tfschemakit/tfschemakit/plantest"
)

// demo runs the command, and fails the test if it leaves a file behind.
func demo(ctx context.Context, t *testing.T, stories []story, args ...string) (status int, output string) {
	t.Helper()
	// Not t.TempDir, whose long name would not fit in the path of a socket.
	dir, err := os.MkdirTemp("", "demo")
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(func() { _ = os.RemoveAll(dir) })
	t.Chdir(dir)
	t.Setenv("TMPDIR", dir)
	t.Setenv("TMP", dir)

	var out strings.Builder
	status = run(ctx, stories, args, &out, &out)
	if left, err := os.ReadDir(dir); err != nil || len(left) > 0 {
		t.Errorf("left behind: %v, %v", left, err)
	}
	return status, out.String()
}

func wantOutput(t *testing.T, output string, parts ...string) {
	t.Helper()
	for _, part := range parts {
		if !strings.Contains(output, part) {
			t.Errorf("no %q in:\n%s", part, output)
		}
	}
}

var evidence = []string{
	`~ operating_system = "debian_12" -> "debian_13" # forces replacement`,
	"API calls: reinstall machine-1 debian_13\n",
	"Set detach_on_delete = true",
	"API calls: update servers, delete db",
	"API calls: update instance-1\n",
	"API calls: delete vm-1, create vm-2\n",
	"~ tags = [",
}

func TestWithNoCLI(t *testing.T) {
	t.Setenv("PATH", "")
	status, output := demo(t.Context(), t, stories)
	if status != 0 {
		t.Errorf("status %d", status)
	}
	wantOutput(t, output, append(evidence, "Engine: builtin", "builtin has no graph")...)
	if lines := strings.Count(output, "\n"); lines > 100 {
		t.Errorf("%d lines are more than two screens", lines)
	}
}

func TestEachCLIIgnoresTheUsersSettings(t *testing.T) {
	settings := filepath.Join(t.TempDir(), "broken.tfrc")
	if err := os.WriteFile(settings, []byte("{{{"), 0o600); err != nil {
		t.Fatal(err)
	}
	t.Setenv("TF_CLI_CONFIG_FILE", settings)
	t.Setenv("TF_CLI_ARGS_plan", "-no-such-flag")
	t.Setenv("TF_WORKSPACE", "production")

	for i, cli := range plantest.CLIs(t) {
		t.Run(string(cli), func(t *testing.T) {
			args := []string{"-engine", string(cli)}
			if i == 0 {
				args = nil // the default
			}
			status, output := demo(t.Context(), t, stories, args...)
			if status != 0 {
				t.Errorf("status %d", status)
			}
			// The group's own update comes last: the order that builtin replays.
			wantOutput(t, output, append(evidence, "Engine: "+string(cli), "delete db, update servers\n")...)
		})
	}
}

func TestSwappedProvidersAreUnexpected(t *testing.T) {
	for _, s := range stories {
		t.Run(s.title, func(t *testing.T) {
			unfixed, fixed := s.takes[0].provider, s.takes[1].provider
			for _, everywhere := range []example.Constructor{unfixed, fixed} {
				s.takes = slices.Clone(s.takes)
				for i := range s.takes {
					s.takes[i].provider = everywhere
				}
				status, output := demo(t.Context(), t, []story{s}, "-engine", "builtin")
				if status != 1 {
					t.Errorf("status %d, want 1", status)
				}
				wantOutput(t, output, "UNEXPECTED")
			}
		})
	}
}

func TestInterrupted(t *testing.T) {
	ctx, cancel := context.WithCancel(t.Context())
	cancel()
	if status, output := demo(ctx, t, stories, "-engine", "builtin"); status != 1 || strings.Contains(output, "UNEXPECTED") {
		t.Errorf("status %d:\n%s", status, output)
	}
}

func TestUsage(t *testing.T) {
	t.Setenv("PATH", "")
	for _, tc := range []struct {
		reason, args, want string
		status             int
	}{
		{"help", "-h", "-engine name", 0},
		{"an unknown flag", "-x", "not defined", 2},
		{"an unknown engine", "-engine pulumi", "choose builtin, tofu or terraform", 2},
		{"a CLI that is not installed", "-engine tofu", "tofu is not on PATH", 2},
		{"an engine without its flag", "tofu", `unexpected argument "tofu"`, 2},
	} {
		t.Run(tc.reason, func(t *testing.T) {
			status, output := demo(t.Context(), t, stories, strings.Fields(tc.args)...)
			if status != tc.status {
				t.Errorf("status %d, want %d", status, tc.status)
			}
			wantOutput(t, output, tc.want)
		})
	}
}
