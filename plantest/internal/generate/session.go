package generate

import (
	"cmp"
	"context"
	"errors"
	"slices"
	"strings"

	"github.com/hashicorp/terraform-plugin-go/tfprotov6"
	"github.com/hashicorp/terraform-plugin-go/tftypes"
	"github.com/zclconf/go-cty/cty"

	"github.com/tfschemakit/tfschemakit/plantest/internal/config"
	"github.com/tfschemakit/tfschemakit/plantest/internal/terraform"
)

// Session sends requests for one resource type to one provider. It recovers
// panics and caches responses. It is not safe for concurrent use.
type Session struct {
	Root     *Node // the tree that diagnostics are resolved in
	Resource *terraform.Resource

	// CacheScope separates the cached responses of differently configured
	// servers. While it is empty, nothing is cached.
	CacheScope string
	// AllowCRUD lets read and apply requests reach the server. Set it only if the CRUD functions are stubs.
	AllowCRUD bool

	// IsLegacy is true once a response has shown that the provider is built on SDKv2.
	IsLegacy bool
	// Err is the transport error or cancellation that ended the session. Later
	// requests return the zero Outcome, so no conclusion may be drawn from them.
	Err error

	ctx      context.Context //nolint:containedctx // a session lasts for one resource of one run
	recorder *recorder
}

// NewSession returns a session for resource, which it does not modify.
func NewSession(ctx context.Context, root *Node, resource *terraform.Resource) *Session {
	s := &Session{Root: root, CacheScope: "default", ctx: ctx}
	s.recorder = &recorder{Server: resource.Server, session: s, cache: map[cacheKey]cachedResponse{}}
	provider, intercepted := *resource.Provider, *resource
	provider.Server, intercepted.Provider = s.recorder, &provider
	s.Resource = &intercepted
	return s
}

// Request describes one plan.
type Request struct {
	Config cty.Value
	// State is the prior state, or null for a create. It is not upgraded.
	State cty.Value
	// Prior overrides State with the result of an upgrade.
	Prior *terraform.Object

	SkipValidation, SkipPlan bool
	Destroy                  bool
	// Refresh reads the prior state instead of planning.
	Refresh bool
	// Verbatim parses Config from its HCL and loads State from its JSON, as a plan test does.
	Verbatim bool
}

// Plan makes the calls that Terraform makes for a plan.
func (s *Session) Plan(request Request) Outcome {
	return s.run(func(o *Outcome) error {
		var err error
		o.Config, err = s.decodeConfig(request.Config, request.Verbatim)
		if err == nil && !request.SkipValidation {
			err = s.Resource.Validate(s.ctx, o.Config)
		}
		o.Validated = err == nil
		if err != nil || request.SkipPlan {
			return err
		}
		o.Prior, err = s.loadPrior(request)
		if err != nil {
			return err
		}
		if request.Refresh {
			_, err = s.Resource.Refresh(s.ctx, o.Prior)
			return err
		}
		if request.Destroy {
			o.Config = s.Resource.Null()
		}
		plan, err := s.Resource.Plan(s.ctx, o.Prior, o.Config, terraform.Lifecycle{})
		if err == nil {
			o.Plan = plan
		}
		return err
	})
}

// Upgrade loads the JSON of a state of the given schema version. The result is in Outcome.Prior.
func (s *Session) Upgrade(stateJSON []byte, version int64) Outcome {
	return s.run(func(o *Outcome) error {
		var err error
		o.Validated = true
		o.Prior, err = s.Resource.Load(s.ctx, terraform.StoredObject{JSON: stateJSON, Version: version})
		return err
	})
}

// Apply makes the final plan for planned, with the unknowns of finalConfig resolved.
// It then calls the CRUD function if AllowCRUD is set, and fails otherwise.
func (s *Session) Apply(planned Outcome, finalConfig cty.Value) Outcome {
	return s.run(func(*Outcome) error {
		atApply, err := Convert(ResolveUnknowns(finalConfig), s.Resource.Schema)
		if err != nil {
			return err
		}
		_, err = s.Resource.Apply(s.ctx, planned.Prior, planned.Plan, terraform.Config{AtApply: atApply})
		return err
	})
}

func (s *Session) run(call func(*Outcome) error) Outcome {
	s.Err = cmp.Or(s.Err, s.ctx.Err())
	if s.Err != nil {
		return Outcome{Session: s}
	}
	s.recorder.diagnostics, s.recorder.firstPlan = nil, nil
	o := Outcome{Session: s}
	var err error
	o.Panic = CatchPanic(func() { err = call(&o) })
	if s.Err != nil {
		return Outcome{Session: s}
	}
	if crash := (crashError{}); errors.As(err, &crash) {
		o.Panic, err = parsePanic(crash.Error()), nil
	}
	o.OK, o.FirstResponse = o.Panic == nil && err == nil, s.recorder.firstPlan
	o.Errors = s.resolveErrors(s.recorder.diagnostics)
	if err == nil || len(o.Errors) > 0 {
		return o
	}
	// The error is Terraform's own.
	message, _, _ := strings.Cut(err.Error(), "\n")
	if strings.HasPrefix(message, "Provider produced") {
		o.ContractError = message
	} else {
		o.Errors = []Diagnostic{{s.Root, message}}
	}
	return o
}

func (s *Session) decodeConfig(body cty.Value, verbatim bool) (cty.Value, error) {
	if !verbatim {
		return Convert(body, s.Resource.Schema)
	}
	parsed, err := config.Parse("Config", s.Root.FormatConfig(body))
	if err != nil {
		return Null, err
	}
	decoded, err := parsed.Decode(s.Resource.Schema)
	return decoded.AtPlan, err
}

func (s *Session) loadPrior(request Request) (terraform.Object, error) {
	switch {
	case request.Prior != nil:
		return *request.Prior, nil
	case request.State.IsNull():
		return terraform.Object{Value: s.Resource.Null()}, nil
	case request.Verbatim:
		return s.Resource.Load(s.ctx, terraform.StoredObject{JSON: s.Root.EncodeState(request.State), Version: s.Resource.Version})
	}
	value, err := Convert(request.State, s.Resource.Schema)
	return terraform.Object{Value: value}, err
}

func (s *Session) resolveErrors(diagnostics []*tfprotov6.Diagnostic) (errs []Diagnostic) {
	for _, d := range diagnostics {
		err := terraform.JoinErrors([]*tfprotov6.Diagnostic{d})
		if err == nil { // a warning
			continue
		}
		n := s.Root
		for _, step := range d.Attribute.Steps() {
			if name, ok := step.(tftypes.AttributeName); ok {
				n = cmp.Or(n.GetChild(string(name)), n)
			}
		}
		errs = append(errs, Diagnostic{n, err.Error()})
	}
	slices.SortFunc(errs, func(a, b Diagnostic) int {
		return cmp.Or(cmp.Compare(a.Node.Key, b.Node.Key), cmp.Compare(a.Message, b.Message))
	})
	return errs
}
