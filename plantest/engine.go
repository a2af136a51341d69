package plantest

import (
	"cmp"
	"context"
	"fmt"
	"os"
	"testing"

	"github.com/tfschemakit/tfschemakit/internal/tfcli"
	"github.com/tfschemakit/tfschemakit/plantest/internal/config"
	"github.com/tfschemakit/tfschemakit/plantest/internal/terraform"
)

// Engine selects what plans and applies a [Case].
type Engine string

// The engines. A CLI is found on PATH and talks to the provider in this
// process. It sees no registry and none of the user's Terraform settings.
//
// A CLI has all of its functions. Builtin has abs, base64decode, base64encode,
// can, ceil, chomp, chunklist, coalesce, coalescelist, compact, concat, contains,
// csvdecode, distinct, element, file, flatten, floor, format, formatdate,
// formatlist, indent, join, jsondecode, jsonencode, keys, length, log, lookup,
// lower, max, merge, min, parseint, pow, range, regex, regexall, replace,
// reverse, sensitive, setintersection, setproduct, setsubtract, setunion, signum,
// slice, sort, split, strrev, substr, timeadd, title, tobool, tolist, tomap,
// tonumber, toset, tostring, trim, trimprefix, trimspace, trimsuffix, try, upper,
// values and zipmap.
const (
	Builtin   Engine = "builtin"
	Tofu      Engine = "tofu"
	Terraform Engine = "terraform"
)

// CLIs returns the engines whose CLI is on PATH, and skips the test if there is
// none. When the environment variable CI is "true", a missing one fails it.
func CLIs(t testing.TB) []Engine {
	t.Helper()
	var engines []Engine
	for _, name := range tfcli.Installed() {
		engines = append(engines, Engine(name))
	}
	if os.Getenv("CI") == "true" && len(engines) < len(tfcli.Names) {
		t.Fatalf("CI needs both tofu and terraform on PATH, and found %v", engines)
	}
	if len(engines) == 0 {
		t.Skip("neither tofu nor terraform is on PATH")
	}
	return engines
}

// driver runs the commands of one engine for one resource. It stores the state.
type driver interface {
	// setConfig sets the config for the next commands.
	setConfig(body *config.Body) error
	setState(terraform.StoredObject) error
	state() (terraform.StoredObject, error)
	importID(ctx context.Context, id string) error
	// plan saves its plan for apply.
	plan(ctx context.Context, refresh, destroy bool) (terraform.Change, error)
	apply(ctx context.Context) error
	// planAgain follows apply, so unknown(x) is x. An empty plan may lack values.
	planAgain(ctx context.Context) (terraform.Change, error)
	close() error
}

func (e Engine) start(s testedResource, provider *config.Body) (driver, error) {
	switch e = cmp.Or(e, Engine(os.Getenv("PLANTEST_ENGINE")), Builtin); e {
	case Builtin:
		return &builtin{resource: s.resource, provider: provider}, nil
	case Tofu, Terraform:
		return startCLI(string(e), s, provider)
	}
	return nil, fmt.Errorf("there is no engine %q; Case.Engine and PLANTEST_ENGINE take %s, %s or %s", e, Builtin, Tofu, Terraform)
}
