package plantest_test

import (
	"encoding/json"
	"os"
	"os/exec"
	"slices"
	"sync"
	"testing"

	"github.com/google/go-cmp/cmp"
	"github.com/hashicorp/go-cty/cty"
	"github.com/hashicorp/go-version"

	"github.com/tfschemakit/tfschemakit/plantest"
)

// A scenario is a case that must have the same results on every engine. It is built for
// each engine, because some have a stateful API.
type scenario struct {
	reason string
	build  func() plantest.Case
}

type step = plantest.Step

var (
	create   = plantest.Create()
	noChange = plantest.NoChange()
	deleted  = plantest.Delete()
	update   = plantest.Update
	replace  = plantest.Replace
	fails    = plantest.Error
)

// about returns a scenario for a bare schema.
func about(reason string, f fields, steps ...step) scenario {
	return scenario{reason, func() plantest.Case { return plantest.Case{Resource: resourceOf(f), Steps: steps} }}
}

func planned(state, config string, want plantest.Outcome) step {
	return step{State: state, Config: config, Want: want, PlanOnly: true}
}

func applied(state, config string, want plantest.Outcome) step {
	return step{State: state, Config: config, Want: want}
}

func then(config string, want plantest.Outcome) step { return step{Config: config, Want: want} }

// with adds a check of one top-level value in the state, given as Go.
func with(s step, name string, want cty.Value) step {
	s.Check = func(t testing.TB, r plantest.Result) {
		if got := r.State.GetAttr(name); !got.RawEquals(want) {
			t.Errorf("%s is %#v, want %#v", name, got, want)
		}
	}
	return s
}

func scenarios() []scenario {
	return slices.Concat(valueScenarios, collectionScenarios, blockScenarios, configScenarios, apiScenarios, stateScenarios, frameworkScenarios, protocolScenarios,
		nestedScenarios, pastedScenarios, lifecycleScenarios, decisionScenarios)
}

func TestScenarios(t *testing.T) {
	t.Parallel()
	if count := len(scenarios()); count < 100 {
		t.Errorf("only %d scenarios", count)
	}
	for _, s := range scenarios() {
		t.Run(s.reason, func(t *testing.T) {
			t.Parallel()
			plantest.Run(t, s.build())
		})
	}
}

func TestEnginesAgree(t *testing.T) {
	t.Parallel()
	if testing.Short() {
		t.Skip("runs each CLI some hundreds of times")
	}
	engines := plantest.CLIs(t)
	for i, s := range scenarios() {
		selected := engines
		// A CLI run is slow, so by default the scenarios alternate between the CLIs.
		if !*usesEveryCLI {
			selected = []plantest.Engine{engines[i%len(engines)]}
		}
		t.Run(s.reason, func(t *testing.T) {
			t.Parallel()
			wantAgreement(t, selected, s.build)
		})
	}
}

// builtinAndTerraform is for behaviour in which OpenTofu, and Terraform before 1.15, differ.
var builtinAndTerraform = sync.OnceValue(func() []plantest.Engine {
	ask := exec.Command("terraform", "version", "-json")
	ask.Env = append(os.Environ(), "CHECKPOINT_DISABLE=1")
	var installed struct {
		Version *version.Version `json:"terraform_version"`
	}
	if out, err := ask.Output(); err != nil || json.Unmarshal(out, &installed) != nil || installed.Version.LessThan(version.Must(version.NewVersion("1.15"))) {
		return []plantest.Engine{plantest.Builtin}
	}
	return []plantest.Engine{plantest.Builtin, plantest.Terraform}
})

// wantAgreement compares all that a test can see, but for an error's wording.
func wantAgreement(t *testing.T, engines []plantest.Engine, build func() plantest.Case) {
	t.Helper()
	type played struct {
		Results []plantest.Result
		Err     error
	}
	play := func(engine plantest.Engine) (p played) {
		c := build()
		c.Engine = engine
		p.Results, p.Err = plantest.Play(t.Context(), c)
		return p
	}
	sameValue := cmp.Comparer(cty.Value.RawEquals)
	bothFail := cmp.Comparer(func(a, b error) bool { return (a == nil) == (b == nil) })
	builtin := play(plantest.Builtin)
	for _, engine := range engines {
		got := play(engine)
		if diff := cmp.Diff(builtin, got, sameValue, bothFail); diff != "" {
			t.Errorf("(-builtin +%s):\n%s\nbuiltin: %v\n%[1]s: %[4]v", engine, diff, builtin.Err, got.Err)
		}
	}
}
