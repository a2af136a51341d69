package terraform

import (
	"context"

	"github.com/hashicorp/terraform-plugin-go/tfprotov6"
)

// Wrap6 returns server with i intercepting the calls that concern a managed resource.
func (i *Interceptor) Wrap6(server tfprotov6.ProviderServer) tfprotov6.ProviderServer {
	return interceptedServer6{server, i}
}

type interceptedServer6 struct {
	tfprotov6.ProviderServer
	interceptor *Interceptor
}

func (s interceptedServer6) GetProviderSchema(ctx context.Context, req *tfprotov6.GetProviderSchemaRequest) (*tfprotov6.GetProviderSchemaResponse, error) {
	resp, err := intercept(ctx, s.interceptor, s.ProviderServer.GetProviderSchema, req)
	if err != nil || !s.interceptor.Unconfigured {
		return resp, err
	}
	unconfigured := *resp
	unconfigured.Provider = &tfprotov6.Schema{Block: &tfprotov6.SchemaBlock{}}
	return &unconfigured, nil
}

func (s interceptedServer6) GetResourceIdentitySchemas(ctx context.Context, req *tfprotov6.GetResourceIdentitySchemasRequest) (*tfprotov6.GetResourceIdentitySchemasResponse, error) {
	return intercept(ctx, s.interceptor, s.ProviderServer.GetResourceIdentitySchemas, req)
}

func (s interceptedServer6) ValidateProviderConfig(ctx context.Context, req *tfprotov6.ValidateProviderConfigRequest) (*tfprotov6.ValidateProviderConfigResponse, error) {
	if s.interceptor.Unconfigured {
		return &tfprotov6.ValidateProviderConfigResponse{PreparedConfig: req.Config}, nil
	}
	return intercept(ctx, s.interceptor, s.ProviderServer.ValidateProviderConfig, req)
}

func (s interceptedServer6) ConfigureProvider(ctx context.Context, req *tfprotov6.ConfigureProviderRequest) (*tfprotov6.ConfigureProviderResponse, error) {
	return configureOnce(ctx, s.interceptor, s.ProviderServer.ConfigureProvider, req, req.Config.MsgPack)
}

func (s interceptedServer6) ValidateResourceConfig(ctx context.Context, req *tfprotov6.ValidateResourceConfigRequest) (*tfprotov6.ValidateResourceConfigResponse, error) {
	return intercept(ctx, s.interceptor, s.ProviderServer.ValidateResourceConfig, req)
}

func (s interceptedServer6) UpgradeResourceState(ctx context.Context, req *tfprotov6.UpgradeResourceStateRequest) (*tfprotov6.UpgradeResourceStateResponse, error) {
	return intercept(ctx, s.interceptor, s.ProviderServer.UpgradeResourceState, req)
}

func (s interceptedServer6) UpgradeResourceIdentity(ctx context.Context, req *tfprotov6.UpgradeResourceIdentityRequest) (*tfprotov6.UpgradeResourceIdentityResponse, error) {
	return intercept(ctx, s.interceptor, s.ProviderServer.UpgradeResourceIdentity, req)
}

func (s interceptedServer6) ReadResource(ctx context.Context, req *tfprotov6.ReadResourceRequest) (*tfprotov6.ReadResourceResponse, error) {
	return interceptAndRecord(ctx, s.interceptor, s.ProviderServer.ReadResource, req)
}

func (s interceptedServer6) PlanResourceChange(ctx context.Context, req *tfprotov6.PlanResourceChangeRequest) (*tfprotov6.PlanResourceChangeResponse, error) {
	return interceptAndRecord(ctx, s.interceptor, s.ProviderServer.PlanResourceChange, req)
}

func (s interceptedServer6) ApplyResourceChange(ctx context.Context, req *tfprotov6.ApplyResourceChangeRequest) (*tfprotov6.ApplyResourceChangeResponse, error) {
	return intercept(ctx, s.interceptor, s.ProviderServer.ApplyResourceChange, req)
}

func (s interceptedServer6) ImportResourceState(ctx context.Context, req *tfprotov6.ImportResourceStateRequest) (*tfprotov6.ImportResourceStateResponse, error) {
	if identity := s.interceptor.identity.Swap(nil); identity != nil {
		req.ID, req.Identity = "", identity
	}
	return intercept(ctx, s.interceptor, s.ProviderServer.ImportResourceState, req)
}
