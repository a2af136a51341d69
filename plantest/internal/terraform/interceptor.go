package terraform

import (
	"bytes"
	"context"
	"fmt"
	"runtime/debug"
	"slices"
	"sync"
	"sync/atomic"

	"github.com/hashicorp/terraform-plugin-go/tfprotov6"

	"github.com/tfschemakit/tfschemakit/internal/decision"
)

// Interceptor wraps the server of one provider. It converts panics to
// diagnostics, and captures the details of responses that a CLI does not report.
type Interceptor struct {
	// Unconfigured hides the provider block, so that no credentials are needed.
	Unconfigured bool

	config   atomic.Pointer[[]byte] // the last provider config that was accepted
	identity atomic.Pointer[tfprotov6.ResourceIdentityData]

	mu        sync.Mutex
	captured  Captured
	decisions []decision.Record
}

// Captured contains the details of a provider's responses.
type Captured struct {
	ErrorPath  string
	Warnings   []string
	PanicStack string
}

// TakeCaptured returns what was captured since its last call.
func (i *Interceptor) TakeCaptured() Captured {
	i.mu.Lock()
	defer i.mu.Unlock()
	captured := i.captured
	i.captured = Captured{}
	return captured
}

// TakeDecisions returns the decisions of the refresh and plan requests since its last call.
func (i *Interceptor) TakeDecisions() []decision.Record {
	i.mu.Lock()
	defer i.mu.Unlock()
	decisions := i.decisions
	i.decisions = nil
	return decisions
}

func (i *Interceptor) recordDecision(record decision.Record) {
	i.mu.Lock()
	defer i.mu.Unlock()
	i.decisions = append(i.decisions, record)
}

// SetImportIdentity makes the next import send this identity instead of its id. The
// import command of a CLI cannot specify an identity.
func (i *Interceptor) SetImportIdentity(identity *tfprotov6.ResourceIdentityData) {
	i.identity.Store(identity)
}

// configureOnce calls the provider only if config has changed. An engine configures it in
// every command, which would reset a fake API that is stored in the provider.
func configureOnce[Req, Resp any](ctx context.Context, i *Interceptor, call func(context.Context, Req) (*Resp, error), req Req, config []byte) (*Resp, error) {
	last := i.config.Load()
	unchanged := last != nil && bytes.Equal(*last, config)
	if i.Unconfigured || unchanged {
		return new(Resp), nil
	}
	i.config.Store(nil)
	resp, err := intercept(ctx, i, call, req)
	if err == nil && JoinErrors(ConvertMessage[diagnosticsResponse](*resp).Diagnostics) == nil {
		i.config.Store(&config)
	}
	return resp, err
}

// diagnosticsResponse has the field that all responses of both protocols share.
type diagnosticsResponse struct{ Diagnostics []*tfprotov6.Diagnostic }

// interceptAndRecord is intercept for the requests that make up a plan. It also
// records their decisions, which costs a stack trace for each request.
func interceptAndRecord[Req, Resp any](ctx context.Context, i *Interceptor, call func(context.Context, Req) (*Resp, error), req Req) (*Resp, error) {
	ctx, stopRecording := decision.WithRecorder(ctx, i.recordDecision)
	defer stopRecording()
	return intercept(ctx, i, call, req)
}

// intercept calls the provider, recovers a panic and captures the diagnostics.
func intercept[Req, Resp any](ctx context.Context, i *Interceptor, call func(context.Context, Req) (*Resp, error), req Req) (resp *Resp, err error) {
	defer func() {
		panicValue := recover()
		i.mu.Lock()
		defer i.mu.Unlock()
		if panicValue != nil {
			panicked := tfprotov6.Diagnostic{Severity: tfprotov6.DiagnosticSeverityError, Summary: "Provider panicked", Detail: fmt.Sprint(panicValue)}
			resp, err = ConvertMessage[*Resp](&diagnosticsResponse{[]*tfprotov6.Diagnostic{&panicked}}), nil
			i.captured.PanicStack = string(debug.Stack())
		}
		if resp != nil {
			i.captured.addDiagnostics(ConvertMessage[diagnosticsResponse](*resp).Diagnostics)
		}
	}()
	return call(ctx, req)
}

func (c *Captured) addDiagnostics(diags []*tfprotov6.Diagnostic) {
	for _, d := range diags {
		switch {
		case d == nil:
		case d.Severity == tfprotov6.DiagnosticSeverityError && c.ErrorPath == "":
			c.ErrorPath = convertPath(d.Attribute).String()
		case d.Severity == tfprotov6.DiagnosticSeverityWarning && !slices.Contains(c.Warnings, FormatDiagnostic(d)):
			c.Warnings = append(c.Warnings, FormatDiagnostic(d))
		}
	}
}
