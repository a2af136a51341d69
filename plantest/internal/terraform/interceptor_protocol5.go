package terraform

import (
	"context"

	"github.com/hashicorp/terraform-plugin-go/tfprotov5"
)

// Wrap5 returns server with i intercepting the calls that concern a managed resource.
func (i *Interceptor) Wrap5(server tfprotov5.ProviderServer) tfprotov5.ProviderServer {
	return interceptedServer5{server, i}
}

type interceptedServer5 struct {
	tfprotov5.ProviderServer
	interceptor *Interceptor
}

func (s interceptedServer5) GetProviderSchema(ctx context.Context, req *tfprotov5.GetProviderSchemaRequest) (*tfprotov5.GetProviderSchemaResponse, error) {
	resp, err := intercept(ctx, s.interceptor, s.ProviderServer.GetProviderSchema, req)
	if err != nil || !s.interceptor.Unconfigured {
		return resp, err
	}
	unconfigured := *resp
	unconfigured.Provider = &tfprotov5.Schema{Block: &tfprotov5.SchemaBlock{}}
	return &unconfigured, nil
}

func (s interceptedServer5) GetResourceIdentitySchemas(ctx context.Context, req *tfprotov5.GetResourceIdentitySchemasRequest) (*tfprotov5.GetResourceIdentitySchemasResponse, error) {
	return intercept(ctx, s.interceptor, s.ProviderServer.GetResourceIdentitySchemas, req)
}

func (s interceptedServer5) PrepareProviderConfig(ctx context.Context, req *tfprotov5.PrepareProviderConfigRequest) (*tfprotov5.PrepareProviderConfigResponse, error) {
	if s.interceptor.Unconfigured {
		return &tfprotov5.PrepareProviderConfigResponse{PreparedConfig: req.Config}, nil
	}
	return intercept(ctx, s.interceptor, s.ProviderServer.PrepareProviderConfig, req)
}

func (s interceptedServer5) ConfigureProvider(ctx context.Context, req *tfprotov5.ConfigureProviderRequest) (*tfprotov5.ConfigureProviderResponse, error) {
	return configureOnce(ctx, s.interceptor, s.ProviderServer.ConfigureProvider, req, req.Config.MsgPack)
}

func (s interceptedServer5) ValidateResourceTypeConfig(ctx context.Context, req *tfprotov5.ValidateResourceTypeConfigRequest) (*tfprotov5.ValidateResourceTypeConfigResponse, error) {
	return intercept(ctx, s.interceptor, s.ProviderServer.ValidateResourceTypeConfig, req)
}

func (s interceptedServer5) UpgradeResourceState(ctx context.Context, req *tfprotov5.UpgradeResourceStateRequest) (*tfprotov5.UpgradeResourceStateResponse, error) {
	return intercept(ctx, s.interceptor, s.ProviderServer.UpgradeResourceState, req)
}

func (s interceptedServer5) UpgradeResourceIdentity(ctx context.Context, req *tfprotov5.UpgradeResourceIdentityRequest) (*tfprotov5.UpgradeResourceIdentityResponse, error) {
	return intercept(ctx, s.interceptor, s.ProviderServer.UpgradeResourceIdentity, req)
}

func (s interceptedServer5) ReadResource(ctx context.Context, req *tfprotov5.ReadResourceRequest) (*tfprotov5.ReadResourceResponse, error) {
	return interceptAndRecord(ctx, s.interceptor, s.ProviderServer.ReadResource, req)
}

func (s interceptedServer5) PlanResourceChange(ctx context.Context, req *tfprotov5.PlanResourceChangeRequest) (*tfprotov5.PlanResourceChangeResponse, error) {
	return interceptAndRecord(ctx, s.interceptor, s.ProviderServer.PlanResourceChange, req)
}

func (s interceptedServer5) ApplyResourceChange(ctx context.Context, req *tfprotov5.ApplyResourceChangeRequest) (*tfprotov5.ApplyResourceChangeResponse, error) {
	return intercept(ctx, s.interceptor, s.ProviderServer.ApplyResourceChange, req)
}

func (s interceptedServer5) ImportResourceState(ctx context.Context, req *tfprotov5.ImportResourceStateRequest) (*tfprotov5.ImportResourceStateResponse, error) {
	if identity := s.interceptor.identity.Swap(nil); identity != nil {
		req.ID, req.Identity = "", ConvertMessage[*tfprotov5.ResourceIdentityData](identity)
	}
	return intercept(ctx, s.interceptor, s.ProviderServer.ImportResourceState, req)
}
