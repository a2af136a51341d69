//go:build unix

package main

import (
	"encoding/json"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"syscall"
	"testing"
	"time"
)

// invocation is one run of the command, in a directory with the providers old, new and port.
type invocation struct {
	cmd            *exec.Cmd
	tempDirectory  string
	stdout, stderr strings.Builder
}

// newInvocation prepares a command line, which may begin with NAME=VALUE entries.
func newInvocation(t *testing.T, commandLine string) *invocation {
	t.Helper()
	executable, err := os.Executable()
	if err != nil {
		t.Fatal(err)
	}
	directory := t.TempDir()
	for _, name := range []string{"tfschemakit", "old", "new", "port"} {
		if err := os.Symlink(executable, filepath.Join(directory, name)); err != nil {
			t.Fatal(err)
		}
	}
	i := &invocation{cmd: exec.CommandContext(t.Context(), filepath.Join(directory, "tfschemakit"))}
	// The path of t.TempDir may be too long for a Unix socket, so the command would not use it.
	if i.tempDirectory, err = os.MkdirTemp("/tmp", ""); err != nil { //nolint:usetesting // see above
		t.Fatal(err)
	}
	t.Cleanup(func() { _ = os.RemoveAll(i.tempDirectory) })
	i.cmd.Dir, i.cmd.Stdout, i.cmd.Stderr = directory, &i.stdout, &i.stderr
	i.cmd.Env = []string{"TMPDIR=" + i.tempDirectory, "GOCOVERDIR=" + directory}
	for word := range strings.FieldsSeq(commandLine) {
		if len(i.cmd.Args) == 1 && strings.Contains(word, "=") {
			i.cmd.Env = append(i.cmd.Env, word)
		} else {
			i.cmd.Args = append(i.cmd.Args, word)
		}
	}
	return i
}

func (i *invocation) start(t *testing.T) {
	t.Helper()
	if err := i.cmd.Start(); err != nil {
		t.Fatal(err)
	}
}

// waitForExit checks the exit code, and that the command left no file.
func (i *invocation) waitForExit(t *testing.T, expectedExitCode int) {
	t.Helper()
	err := i.cmd.Wait()
	if i.cmd.ProcessState.ExitCode() != expectedExitCode {
		t.Fatalf("expected exit code %d, got %v\nstdout:\n%s\nstderr:\n%s", expectedExitCode, err, &i.stdout, &i.stderr)
	}
	if entries, err := os.ReadDir(i.tempDirectory); err != nil || len(entries) > 0 {
		t.Errorf("expected an empty TMPDIR, got %v, error %v", entries, err)
	}
}

func runCommand(t *testing.T, commandLine string, expectedExitCode int) *invocation {
	t.Helper()
	i := newInvocation(t, commandLine)
	i.start(t)
	i.waitForExit(t, expectedExitCode)
	return i
}

type jsonFinding struct {
	Resource string `json:"resource"`
	Path     string `json:"path"`
	Kind     string `json:"kind"`
}

func (i *invocation) decodeFindings(t *testing.T) []jsonFinding {
	t.Helper()
	var report struct {
		Findings []jsonFinding `json:"findings"`
	}
	if err := json.Unmarshal([]byte(i.stdout.String()), &report); err != nil || report.Findings == nil {
		t.Fatalf("expected one JSON object with an array of findings, got error %v:\n%s", err, &i.stdout)
	}
	return report.Findings
}

func assertContains(t *testing.T, output *strings.Builder, substrings ...string) {
	t.Helper()
	for _, expected := range substrings {
		if !strings.Contains(output.String(), expected) {
			t.Errorf("expected %q in:\n%s", expected, output)
		}
	}
}

func TestCompare_EachKind(t *testing.T) {
	t.Parallel()
	findings := runCommand(t, "compare -json -only test_* old new", exitFindings).decodeFindings(t)
	kinds := []string{"state_rejected", "value_lost", "new_replacement", "suppressed_change", "lost_replacement", "config_rejected", "schema_change", "new_update"}
	for _, kind := range kinds {
		expected := jsonFinding{"test_" + kind, "note", kind}
		if kind == "state_rejected" {
			expected.Path = ""
		}
		if !slices.Contains(findings, expected) {
			t.Errorf("expected %v in %v", expected, findings)
		}
	}
	if slices.ContainsFunc(findings, func(f jsonFinding) bool { return f.Resource == "test_resource" }) {
		t.Errorf("expected no finding for the unchanged resource, got %v", findings)
	}
	if !slices.IsSortedFunc(findings, func(a, b jsonFinding) int { return slices.Index(kinds, a.Kind) - slices.Index(kinds, b.Kind) }) {
		t.Errorf("expected the worst kind first, got %v", findings)
	}
}

func TestCompare_SameBinary(t *testing.T) {
	t.Parallel()
	for _, commandLine := range []string{"compare -json old old", "compare new new -skip fault_* -json", "compare --json port port"} {
		if findings := runCommand(t, commandLine, exitNoFindings).decodeFindings(t); len(findings) > 0 {
			t.Errorf("%s: expected no findings, got %v", commandLine, findings)
		}
	}
}

func TestCompare_Protocol5With6(t *testing.T) {
	t.Parallel()
	assertContains(t, &runCommand(t, "compare -only test_resource old port", exitFindings).stdout, "test_resource note: new_replacement", "# forces replacement")
}

func TestCompare_CrashAndHang(t *testing.T) {
	t.Parallel()
	i := runCommand(t, "TFSCHEMAKIT_TIMEOUT=2s compare -json -only fault_* -only test_new_replacement,test_lost_replacement old new", exitFindings)
	assertContains(t, &i.stdout, "test panic", "the provider crashed (exit status 3)", "did not respond within 2s")
	assertContains(t, &i.stderr, "fault_exit", "fault_hang")
	for _, kind := range []string{"new_replacement", "lost_replacement"} {
		if !slices.Contains(i.decodeFindings(t), jsonFinding{"test_" + kind, "note", kind}) {
			t.Errorf("expected the finding %s in:\n%s", kind, &i.stdout)
		}
	}
}

func TestCompare_Baseline(t *testing.T) {
	t.Parallel()
	flags := "-baseline " + filepath.Join(t.TempDir(), "baseline.txt")
	assertContains(t, &runCommand(t, "compare "+flags+" old new", exitError).stderr, "PLANTEST_UPDATE_BASELINE=1")
	runCommand(t, "PLANTEST_UPDATE_BASELINE=1 compare "+flags+" -only test_new_replacement old new", exitNoFindings)
	runCommand(t, "compare "+flags+" -only test_new_replacement old new", exitNoFindings)
	findings := runCommand(t, "compare "+flags+" -json -only test_*_replacement old new", exitFindings).decodeFindings(t)
	if expected := []jsonFinding{{"test_lost_replacement", "note", "lost_replacement"}}; !slices.Equal(findings, expected) {
		t.Errorf("expected %v, got %v", expected, findings)
	}
}

func TestAudit(t *testing.T) {
	t.Parallel()
	for _, binary := range []string{"old", "port"} {
		if findings := runCommand(t, "audit -json "+binary, exitNoFindings).decodeFindings(t); len(findings) > 0 {
			t.Errorf("%s: expected no findings, got %v", binary, findings)
		}
	}
	assertContains(t, &runCommand(t, "audit -only fault_panic,test_resource new", exitFindings).stdout, "fault_panic", "test panic")
}

func TestCommand_CannotRun(t *testing.T) {
	t.Parallel()
	for commandLine, expected := range map[string]string{
		"":                                  "expected the command compare or audit",
		"diff old new":                      `got "diff"`,
		"compare old":                       "compare expects OLD_BINARY and NEW_BINARY",
		"audit old new":                     "audit expects BINARY",
		"audit -verbose old":                "flag provided but not defined: -verbose",
		"audit -only= old":                  "expected a resource type or a pattern",
		"TFSCHEMAKIT_TIMEOUT=30 audit old":  "expected a positive duration",
		"TFSCHEMAKIT_ENV=TOKEN=x audit old": "has a value for TOKEN",
		"compare -json old missing":         "missing is not a provider binary",
		"compare old tfschemakit":           "tfschemakit is not a provider binary",
		"compare -only test_typo old new":   "matches no resource type",
		"compare -skip * old new":           "no resource",
		"audit -only fault_exit new":        "no resource could be audited",
		"compare -only fault_exit old new":  "no resource could be compared",
	} {
		t.Run(commandLine, func(t *testing.T) {
			t.Parallel()
			assertContains(t, &runCommand(t, commandLine, exitError).stderr, expected)
		})
	}
}

func TestCommand_Help(t *testing.T) {
	t.Parallel()
	for _, commandLine := range []string{"help", "-h", "compare --help"} {
		assertContains(t, &runCommand(t, commandLine, exitNoFindings).stdout, "Both run the binaries")
	}
}

func TestCommand_Signal(t *testing.T) {
	t.Parallel()
	for _, signal := range []os.Signal{os.Interrupt, syscall.SIGTERM, syscall.SIGHUP} {
		t.Run(signal.String(), func(t *testing.T) {
			t.Parallel()
			marker := filepath.Join(t.TempDir(), "marker")
			i := newInvocation(t, "HANG_MARKER="+marker+" TFSCHEMAKIT_ENV=HANG_MARKER compare -json -only fault_hang old new")
			i.start(t)
			for deadline := time.Now().Add(time.Minute); ; time.Sleep(10 * time.Millisecond) {
				if _, err := os.Stat(marker); err == nil {
					break
				}
				if time.Now().After(deadline) {
					t.Fatal("timeout waiting for the provider's hook")
				}
			}
			if err := i.cmd.Process.Signal(signal); err != nil {
				t.Fatal(err)
			}
			i.waitForExit(t, exitError)
			assertContains(t, &i.stderr, "interrupted")
			if i.stdout.Len() > 0 {
				t.Errorf("expected no report, got:\n%s", &i.stdout)
			}
			// A process's command line has the path of its link.
			if processes, _ := exec.Command("ps", "-A", "-ww", "-o", "args=").Output(); strings.Contains(string(processes), i.cmd.Dir) {
				t.Errorf("expected no process from %s in:\n%s", i.cmd.Dir, processes)
			}
		})
	}
}

func TestCommand_ClosedOutput(t *testing.T) {
	t.Parallel()
	reader, writer, err := os.Pipe()
	if err != nil {
		t.Fatal(err)
	}
	i := newInvocation(t, "compare -only test_* old new")
	i.cmd.Stdout = writer
	_ = reader.Close()
	i.start(t)
	_ = writer.Close()
	i.waitForExit(t, exitError)
	assertContains(t, &i.stderr, "broken pipe")
}
