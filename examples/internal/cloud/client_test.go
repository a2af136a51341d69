package cloud_test

import (
	"bufio"
	"errors"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"sync"
	"testing"
	"time"

	"github.com/google/go-cmp/cmp"

	"github.com/tfschemakit/tfschemakit/examples/internal/cloud"
)

func open(t *testing.T) (*cloud.Client, string) {
	path := filepath.Join(t.TempDir(), "cloud.json")
	return cloud.Open(path), path
}

func ok(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

func TestParallelCallsLoseNothing(t *testing.T) {
	t.Parallel()
	api, path := open(t)
	id, err := api.CreateDroplet(t.Context(), cloud.Droplet{Name: "web"})
	ok(t, err)

	var wg sync.WaitGroup
	for client := range 10 {
		wg.Go(func() {
			for call := range 5 {
				if err := cloud.Open(path).Tag(t.Context(), id, fmt.Sprint(client, "-", call)); err != nil {
					t.Error(err)
				}
			}
		})
	}
	wg.Wait()

	droplet, err := api.Droplet(t.Context(), id)
	ok(t, err)
	if len(droplet.Tags) != 50 {
		t.Errorf("%d tags, want 50", len(droplet.Tags))
	}
}

func TestKilledWriterLeavesTheFileWholeAndUnlocked(t *testing.T) {
	t.Parallel()
	const pathVariable = "CLOUD_TEST_WRITER"
	script := map[string]string{"startup-script": strings.Repeat("x", 1<<18)}
	if path := os.Getenv(pathVariable); path != "" {
		for start := time.Now(); time.Since(start) < time.Minute; fmt.Println("wrote") {
			ok(t, cloud.Open(path).SetMetadata(t.Context(), "instance-1", script))
		}
		return
	}

	api, path := open(t)
	id, err := api.CreateInstance(t.Context(), cloud.Instance{Metadata: script})
	ok(t, err)
	for delay := range 5 {
		writer := exec.Command(os.Args[0], "-test.run=^"+t.Name()+"$")
		writer.Env = append(os.Environ(), pathVariable+"="+path)
		out, err := writer.StdoutPipe()
		ok(t, err)
		ok(t, writer.Start())
		line, _ := bufio.NewReader(out).ReadString('\n')
		time.Sleep(time.Duration(delay) * time.Millisecond)
		ok(t, writer.Process.Kill())
		if err := writer.Wait(); err == nil || line != "wrote\n" {
			t.Fatalf("the writer was not killed at work: %q, %v", line, err)
		}

		instance, err := api.Instance(t.Context(), id)
		ok(t, err)
		if !cmp.Equal(instance.Metadata, script) {
			t.Fatal("the metadata was damaged")
		}
	}
}

func TestHalfWrittenDraftIsIgnored(t *testing.T) {
	t.Parallel()
	api, path := open(t)
	id, err := api.CreateVM(t.Context(), cloud.VM{Name: "web"})
	ok(t, err)
	ok(t, os.WriteFile(path+".tmp", []byte(`{"last_id": 7, "tab`), 0o600))
	ok(t, api.RenameVM(t.Context(), id, "db"))

	journal, err := api.Journal(t.Context())
	ok(t, err)
	if diff := cmp.Diff([]string{"create vm-1", "update vm-1"}, journal); diff != "" {
		t.Error(diff)
	}
}

func TestDamagedFileIsNeitherEmptyNorOverwritten(t *testing.T) {
	t.Parallel()
	api, path := open(t)
	ok(t, os.WriteFile(path, []byte("{"), 0o600))

	if _, err := api.VM(t.Context(), "vm-1"); err == nil || errors.Is(err, cloud.ErrNotFound) {
		t.Errorf("read: got %v, want an error that does not make a provider forget the VM", err)
	}
	if _, err := api.CreateVM(t.Context(), cloud.VM{}); err == nil {
		t.Error("create succeeded")
	}
	if text, _ := os.ReadFile(path); string(text) != "{" {
		t.Errorf("the file now holds %q", text)
	}
}
