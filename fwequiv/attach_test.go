package fwequiv_test

import (
	"context"
	"go/importer"
	"go/token"
	gotypes "go/types"
	"io"
	"os"
	"os/exec"
	"reflect"
	"strings"
	"sync/atomic"
	"testing"

	"github.com/hashicorp/terraform-plugin-framework/resource"
	"github.com/hashicorp/terraform-plugin-framework/resource/schema"
	"github.com/hashicorp/terraform-plugin-go/tfprotov6"

	"github.com/tfschemakit/tfschemakit/fwequiv"
	"github.com/tfschemakit/tfschemakit/internal/engine"
	"github.com/tfschemakit/tfschemakit/plantest"
	"github.com/tfschemakit/tfschemakit/plantest/fwtest"
	"github.com/tfschemakit/tfschemakit/rule"
)

// recorder has every optional method, and notes the last that was called.
type recorder struct {
	resource.Resource
	called string
}

func (r *recorder) Configure(context.Context, resource.ConfigureRequest, *resource.ConfigureResponse) {
	r.called = "Configure"
}

func (r *recorder) ConfigValidators(context.Context) []resource.ConfigValidator {
	r.called = "ConfigValidators"
	return nil
}

func (r *recorder) ValidateConfig(context.Context, resource.ValidateConfigRequest, *resource.ValidateConfigResponse) {
	r.called = "ValidateConfig"
}

func (r *recorder) ModifyPlan(context.Context, resource.ModifyPlanRequest, *resource.ModifyPlanResponse) {
	r.called = "ModifyPlan"
}

func (r *recorder) ImportState(context.Context, resource.ImportStateRequest, *resource.ImportStateResponse) {
	r.called = "ImportState"
}

func (r *recorder) MoveState(context.Context) []resource.StateMover {
	r.called = "MoveState"
	return nil
}

func (r *recorder) UpgradeState(context.Context) map[int64]resource.StateUpgrader {
	r.called = "UpgradeState"
	return nil
}

func (r *recorder) IdentitySchema(context.Context, resource.IdentitySchemaRequest, *resource.IdentitySchemaResponse) {
	r.called = "IdentitySchema"
}

func (r *recorder) UpgradeIdentity(context.Context) map[int64]resource.IdentityUpgrader {
	r.called = "UpgradeIdentity"
	return nil
}

// optionalMethods reads the framework's own declarations, so it finds those of a new release.
func optionalMethods(t *testing.T) (names []string) {
	path := reflect.TypeFor[resource.Resource]().PkgPath()
	file, err := exec.CommandContext(t.Context(), "go", "list", "-export", "-f", "{{.Export}}", path).Output()
	if err != nil {
		t.Fatal(err)
	}
	pkg, err := importer.ForCompiler(token.NewFileSet(), "gc", func(string) (io.ReadCloser, error) {
		return os.Open(strings.TrimSpace(string(file)))
	}).Import(path)
	if err != nil {
		t.Fatal(err)
	}
	for _, name := range pkg.Scope().Names() {
		if methods, ok := pkg.Scope().Lookup(name).Type().Underlying().(*gotypes.Interface); ok && strings.HasPrefix(name, "Resource") {
			for method := range methods.Methods() {
				if _, always := reflect.TypeFor[resource.Resource]().MethodByName(method.Name()); !always {
					names = append(names, method.Name())
				}
			}
		}
	}
	return names
}

func TestEveryOptionalMethodIsForwarded(t *testing.T) {
	t.Parallel()
	own, names := &recorder{Resource: fwtest.Stub(schema.Schema{})}, optionalMethods(t)
	if len(names) < 9 {
		t.Fatalf("found only %q", names)
	}
	for _, name := range names {
		method := reflect.ValueOf(fwequiv.Attach(own)).MethodByName(name)
		if !method.IsValid() {
			t.Errorf("the framework has the optional method %s, which Attach does not forward", name)
			continue
		}
		args := []reflect.Value{reflect.ValueOf(t.Context())}
		if method.Type().NumIn() > 1 {
			args = append(args, reflect.Zero(method.Type().In(1)), reflect.New(method.Type().In(2).Elem()))
		}
		if method.Call(args); own.called != name {
			t.Errorf("%s did not reach the resource", name)
		}
	}
}

func TestNoMethodIsClaimedThatWouldChangeBehaviour(t *testing.T) {
	t.Parallel()
	own := new(recorder)
	for _, r := range []resource.Resource{
		struct{ resource.Resource }{own}, struct {
			resource.ResourceWithImportState
		}{own}, struct{ resource.ResourceWithMoveState }{own},
		struct {
			resource.ResourceWithUpgradeState
		}{own}, struct{ resource.ResourceWithIdentity }{own}, struct {
			resource.ResourceWithUpgradeIdentity
		}{own},
	} {
		for _, name := range []string{"ImportState", "MoveState", "UpgradeState", "IdentitySchema", "UpgradeIdentity"} {
			_, has := reflect.TypeOf(r).MethodByName(name)
			if _, claims := reflect.TypeOf(fwequiv.Attach(r)).MethodByName(name); claims != has {
				t.Errorf("%T: the wrapper has %s: %t", r, name, claims)
			}
		}
	}
}

type countedRule struct{ compiled *atomic.Int32 }

func (r countedRule) AddTo(engine.Compiler) { r.compiled.Add(1) }

func TestModelIsBuiltOnceAndOnlyWhenUsed(t *testing.T) {
	t.Parallel()
	var compiled atomic.Int32
	r := withX(optional(fold)).start()
	server := fwtest.Server(func() resource.Resource { return fwequiv.Attach(r, countedRule{&compiled}) })
	if _, err := server().GetProviderSchema(t.Context(), &tfprotov6.GetProviderSchemaRequest{}); err != nil || compiled.Load() != 0 {
		t.Fatalf("the rule was compiled %d times at start; error: %v", compiled.Load(), err)
	}
	plantest.Run(t, plantest.Case{Server6: server, Steps: steps{step(`x = "a"`, create), step(`x = "A"`, noChange), step(`x = "b"`, update)}})
	if compiled.Load() != 1 {
		t.Errorf("the rule was compiled %d times", compiled.Load())
	}
}

func TestAttachingTwiceAddsRules(t *testing.T) {
	t.Parallel()
	x := optional(fold)
	r := withX(&x).withAttribute("y", optional()).start()
	twice := fwequiv.Attach(fwequiv.Attach(r, rule.ReplaceIf(rule.Always, "x")), rule.ReplaceIf(rule.Always, "y"))
	plantest.Run(t, plantest.Case{Server6: fwtest.Server(func() resource.Resource { return twice }), Steps: steps{
		step(`x = "a"`, create), step(`x = "A"`, noChange), step(`y = "b"`, plantest.Replace("x", "y")),
	}})
	if len(x.PlanModifiers) != 1 {
		t.Error("Attach has changed the author's schema")
	}
}

func TestConcurrentPlans(t *testing.T) {
	t.Parallel()
	pools := listOf(attributes{"name": optional(fold), "id": useStateForUnknown, "tier": optionalComputed()}, fwequiv.IgnoreOrder(fwequiv.Key("name")))
	r := withX(pools).start()
	server := fwtest.Server(func() resource.Resource { return fwequiv.Attach(r, rule.SetIf(rule.Always, "x.*.tier", "t")) })()
	for _, name := range []string{"a", "b", "c", "d"} {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			plantest.Run(t, plantest.Case{Server6: func() tfprotov6.ProviderServer { return server }, Steps: steps{{
				PriorConfig: `x = [{name = "z"}, {name = "` + name + `"}]`, Config: `x = [{name = "` + name + `"}, {name = "Z"}]`, PlanOnly: true, Want: noChange,
			}}})
		})
	}
}
