// Package tfcli runs tofu or terraform in a temporary directory, against
// providers that are served from this process. No registry is asked, there is
// no init, and none of the user's Terraform settings apply.
package tfcli

import (
	"errors"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"strings"

	"github.com/hashicorp/terraform-exec/tfexec"
	"github.com/hashicorp/terraform-plugin-go/tfprotov5"
	"github.com/hashicorp/terraform-plugin-go/tfprotov6"
)

// Names are the CLIs, in order of preference.
var Names = []string{"tofu", "terraform"}

// Installed returns those of Names that are on PATH.
func Installed() (names []string) {
	for _, name := range Names {
		if _, err := exec.LookPath(name); err == nil {
			names = append(names, name)
		}
	}
	return names
}

// Workspace is a directory with one configuration and its state. It runs one
// command at a time.
type Workspace struct {
	dir      string
	cli      *tfexec.Terraform
	reattach tfexec.ReattachInfo
	stops    []func()
}

// Open makes an empty workspace for the named CLI. Each provider is keyed by
// its source address, or by a bare name if the configuration gives no source.
// A provider serves every command until Close, which the caller must call.
func Open(name string, providers map[string]tfprotov5.ProviderServer) (*Workspace, error) {
	return open(name, providers, serve5)
}

// Open6 is Open for providers that speak protocol 6.
func Open6(name string, providers map[string]tfprotov6.ProviderServer) (*Workspace, error) {
	return open(name, providers, serve6)
}

func open[Server any](name string, providers map[string]Server, serve func(string, Server, lifetime)) (*Workspace, error) {
	path, err := exec.LookPath(name)
	if err != nil {
		return nil, err
	}
	dir, err := os.MkdirTemp("", "tfcli")
	if err != nil {
		return nil, err
	}
	w := &Workspace{dir: dir, reattach: tfexec.ReattachInfo{}}
	if err := w.prepare(path); err != nil {
		return nil, errors.Join(err, w.Close())
	}
	for source, server := range providers {
		if err := w.attach(source, func(l lifetime) { serve(source, server, l) }); err != nil {
			return nil, errors.Join(err, w.Close())
		}
	}
	return w, nil
}

func (w *Workspace) prepare(path string) (err error) {
	// A mirror with nothing in it stands in for every registry.
	settings := fmt.Sprintf("disable_checkpoint = true\nprovider_installation {\n  filesystem_mirror {\n    path = %q\n  }\n}\n", filepath.ToSlash(w.dir))
	if err := w.write("cli.tfrc", []byte(settings)); err != nil {
		return err
	}
	if w.cli, err = tfexec.NewTerraform(w.dir, path); err != nil {
		return err
	}
	return w.cli.SetEnv(environment(filepath.Join(w.dir, "cli.tfrc")))
}

// environment is this process's, without whatever steers a CLI.
func environment(settingsFile string) map[string]string {
	env := map[string]string{"CHECKPOINT_DISABLE": "1", "TF_CLI_CONFIG_FILE": settingsFile}
	for _, entry := range os.Environ() {
		name, value, _ := strings.Cut(entry, "=")
		switch prefix, _, _ := strings.Cut(strings.ToUpper(name), "_"); prefix {
		case "TF", "TOFU", "TERRAFORM", "CHECKPOINT", "OTEL":
		default:
			env[name] = value
		}
	}
	env["XDG_CONFIG_HOME"] = filepath.Dir(settingsFile) // or tofu makes a directory in the user's home
	return env
}

// Close stops the providers and removes the directory. It destroys no resource.
func (w *Workspace) Close() error {
	for _, stop := range w.stops {
		stop()
	}
	return os.RemoveAll(w.dir)
}

// SetConfig replaces the whole configuration.
func (w *Workspace) SetConfig(hcl string) error {
	return w.write("main.tf", []byte(hcl))
}

// SetState replaces the state file.
func (w *Workspace) SetState(file []byte) error {
	return w.write(stateFile, file)
}

// State returns the state file, or nothing if none has been written.
func (w *Workspace) State() ([]byte, error) {
	file, err := os.ReadFile(filepath.Join(w.dir, stateFile))
	if errors.Is(err, os.ErrNotExist) {
		return nil, nil
	}
	return file, err
}

const stateFile = "terraform.tfstate"

func (w *Workspace) write(name string, content []byte) error {
	return os.WriteFile(filepath.Join(w.dir, name), content, 0o600)
}
