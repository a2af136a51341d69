package generate

import (
	"context"
	"crypto/sha256"
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/hashicorp/terraform-plugin-go/tfprotov6"

	"github.com/tfschemakit/tfschemakit/plantest/internal/terraform"
)

// maxCrashCount is how often one resource may crash a plugin. Each crash costs a
// restart, and a few are needed to confirm a finding.
const maxCrashCount = 8

var errCRUDBlocked = errors.New("CRUD functions are not called")

// crashError is a transport error that contains the plugin's panic message.
type crashError struct{ error }

type (
	cacheKey       [sha256.Size]byte
	cachedResponse struct {
		response any
		err      error
	}
)

// recorder is the server that a session's resource calls. It keeps the parts of
// a response that package terraform discards, and separates transport errors from diagnostics.
type recorder struct {
	terraform.Server
	session    *Session
	cache      map[cacheKey]cachedResponse
	crashCount int

	diagnostics []*tfprotov6.Diagnostic // of the last response
	firstPlan   *tfprotov6.PlanResourceChangeResponse
}

// callCached returns the cached result for the request parts, or else makes the call.
func callCached[Response any](r *recorder, call func() (*Response, error), requestParts ...[]byte) (*Response, error) {
	scope := r.session.CacheScope
	key := sha256.Sum256(slices.Concat(append(requestParts, fmt.Appendf(nil, "%T %s", (*Response)(nil), scope))...))
	if cached, ok := r.cache[key]; ok {
		return cached.response.(*Response), cached.err
	}
	response, err := call()
	if err != nil {
		err = r.classifyError(err)
	}
	if scope != "" {
		r.cache[key] = cachedResponse{response, err}
	}
	return response, err
}

// classifyError returns a crashError for a plugin's panic. Any other error ends the session.
func (r *recorder) classifyError(err error) error {
	if strings.Contains(err.Error(), "panic: ") && r.crashCount < maxCrashCount {
		r.crashCount++
		return crashError{err}
	}
	r.session.Err = err
	return err
}

func (r *recorder) ValidateResourceConfig(ctx context.Context, req *tfprotov6.ValidateResourceConfigRequest) (*tfprotov6.ValidateResourceConfigResponse, error) {
	resp, err := callCached(r, func() (*tfprotov6.ValidateResourceConfigResponse, error) {
		return r.Server.ValidateResourceConfig(ctx, req)
	}, req.Config.MsgPack)
	if err != nil {
		return nil, err
	}
	r.diagnostics = resp.Diagnostics
	return resp, nil
}

func (r *recorder) UpgradeResourceState(ctx context.Context, req *tfprotov6.UpgradeResourceStateRequest) (*tfprotov6.UpgradeResourceStateResponse, error) {
	resp, err := callCached(r, func() (*tfprotov6.UpgradeResourceStateResponse, error) {
		return r.Server.UpgradeResourceState(ctx, req)
	}, req.RawState.JSON, fmt.Append(nil, req.Version))
	if err != nil {
		return nil, err
	}
	r.diagnostics = resp.Diagnostics
	return resp, nil
}

func (r *recorder) PlanResourceChange(ctx context.Context, req *tfprotov6.PlanResourceChangeRequest) (*tfprotov6.PlanResourceChangeResponse, error) {
	resp, err := callCached(r, func() (*tfprotov6.PlanResourceChangeResponse, error) {
		return r.Server.PlanResourceChange(ctx, req)
	}, req.Config.MsgPack, req.PriorState.MsgPack, req.PriorPrivate)
	if err != nil {
		return nil, err
	}
	if r.firstPlan == nil {
		r.firstPlan = resp
	}
	r.diagnostics = resp.Diagnostics
	if resp.UnsafeToUseLegacyTypeSystem { //nolint:staticcheck // deprecated for providers to set, not for clients to read
		r.session.IsLegacy = true
	}
	return resp, nil
}

func (r *recorder) ReadResource(ctx context.Context, req *tfprotov6.ReadResourceRequest) (*tfprotov6.ReadResourceResponse, error) {
	if !r.session.AllowCRUD {
		return nil, errCRUDBlocked
	}
	return r.Server.ReadResource(ctx, req)
}

func (r *recorder) ApplyResourceChange(ctx context.Context, req *tfprotov6.ApplyResourceChangeRequest) (*tfprotov6.ApplyResourceChangeResponse, error) {
	if !r.session.AllowCRUD {
		return nil, errCRUDBlocked
	}
	return r.Server.ApplyResourceChange(ctx, req)
}
