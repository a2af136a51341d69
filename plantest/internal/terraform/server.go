package terraform

import (
	"context"

	"github.com/hashicorp/terraform-plugin-go/tfprotov5"
	"github.com/hashicorp/terraform-plugin-go/tfprotov6"
)

// Server is the part of [tfprotov6.ProviderServer] that this package calls.
type Server interface {
	GetProviderSchema(context.Context, *tfprotov6.GetProviderSchemaRequest) (*tfprotov6.GetProviderSchemaResponse, error)
	GetResourceIdentitySchemas(context.Context, *tfprotov6.GetResourceIdentitySchemasRequest) (*tfprotov6.GetResourceIdentitySchemasResponse, error)
	ValidateProviderConfig(context.Context, *tfprotov6.ValidateProviderConfigRequest) (*tfprotov6.ValidateProviderConfigResponse, error)
	ConfigureProvider(context.Context, *tfprotov6.ConfigureProviderRequest) (*tfprotov6.ConfigureProviderResponse, error)
	ValidateResourceConfig(context.Context, *tfprotov6.ValidateResourceConfigRequest) (*tfprotov6.ValidateResourceConfigResponse, error)
	UpgradeResourceState(context.Context, *tfprotov6.UpgradeResourceStateRequest) (*tfprotov6.UpgradeResourceStateResponse, error)
	UpgradeResourceIdentity(context.Context, *tfprotov6.UpgradeResourceIdentityRequest) (*tfprotov6.UpgradeResourceIdentityResponse, error)
	ReadResource(context.Context, *tfprotov6.ReadResourceRequest) (*tfprotov6.ReadResourceResponse, error)
	PlanResourceChange(context.Context, *tfprotov6.PlanResourceChangeRequest) (*tfprotov6.PlanResourceChangeResponse, error)
	ApplyResourceChange(context.Context, *tfprotov6.ApplyResourceChangeRequest) (*tfprotov6.ApplyResourceChangeResponse, error)
	ImportResourceState(context.Context, *tfprotov6.ImportResourceStateRequest) (*tfprotov6.ImportResourceStateResponse, error)
}

// UpgradeServer returns a Server that forwards each call to a protocol 5 server.
func UpgradeServer(server tfprotov5.ProviderServer) Server { return upgradedServer{server} }

type upgradedServer struct{ server tfprotov5.ProviderServer }

func forwardCall[Resp6, Req6, Req5, Resp5 any](ctx context.Context, call func(context.Context, *Req5) (*Resp5, error), req *Req6) (*Resp6, error) {
	resp, err := call(ctx, ConvertMessage[*Req5](req))
	return ConvertMessage[*Resp6](resp), err
}

func (s upgradedServer) GetProviderSchema(ctx context.Context, req *tfprotov6.GetProviderSchemaRequest) (*tfprotov6.GetProviderSchemaResponse, error) {
	return forwardCall[tfprotov6.GetProviderSchemaResponse](ctx, s.server.GetProviderSchema, req)
}

func (s upgradedServer) GetResourceIdentitySchemas(ctx context.Context, req *tfprotov6.GetResourceIdentitySchemasRequest) (*tfprotov6.GetResourceIdentitySchemasResponse, error) {
	return forwardCall[tfprotov6.GetResourceIdentitySchemasResponse](ctx, s.server.GetResourceIdentitySchemas, req)
}

func (s upgradedServer) ValidateProviderConfig(ctx context.Context, req *tfprotov6.ValidateProviderConfigRequest) (*tfprotov6.ValidateProviderConfigResponse, error) {
	return forwardCall[tfprotov6.ValidateProviderConfigResponse](ctx, s.server.PrepareProviderConfig, req)
}

func (s upgradedServer) ConfigureProvider(ctx context.Context, req *tfprotov6.ConfigureProviderRequest) (*tfprotov6.ConfigureProviderResponse, error) {
	return forwardCall[tfprotov6.ConfigureProviderResponse](ctx, s.server.ConfigureProvider, req)
}

func (s upgradedServer) ValidateResourceConfig(ctx context.Context, req *tfprotov6.ValidateResourceConfigRequest) (*tfprotov6.ValidateResourceConfigResponse, error) {
	return forwardCall[tfprotov6.ValidateResourceConfigResponse](ctx, s.server.ValidateResourceTypeConfig, req)
}

func (s upgradedServer) UpgradeResourceState(ctx context.Context, req *tfprotov6.UpgradeResourceStateRequest) (*tfprotov6.UpgradeResourceStateResponse, error) {
	return forwardCall[tfprotov6.UpgradeResourceStateResponse](ctx, s.server.UpgradeResourceState, req)
}

func (s upgradedServer) UpgradeResourceIdentity(ctx context.Context, req *tfprotov6.UpgradeResourceIdentityRequest) (*tfprotov6.UpgradeResourceIdentityResponse, error) {
	return forwardCall[tfprotov6.UpgradeResourceIdentityResponse](ctx, s.server.UpgradeResourceIdentity, req)
}

func (s upgradedServer) ReadResource(ctx context.Context, req *tfprotov6.ReadResourceRequest) (*tfprotov6.ReadResourceResponse, error) {
	return forwardCall[tfprotov6.ReadResourceResponse](ctx, s.server.ReadResource, req)
}

func (s upgradedServer) PlanResourceChange(ctx context.Context, req *tfprotov6.PlanResourceChangeRequest) (*tfprotov6.PlanResourceChangeResponse, error) {
	return forwardCall[tfprotov6.PlanResourceChangeResponse](ctx, s.server.PlanResourceChange, req)
}

func (s upgradedServer) ApplyResourceChange(ctx context.Context, req *tfprotov6.ApplyResourceChangeRequest) (*tfprotov6.ApplyResourceChangeResponse, error) {
	return forwardCall[tfprotov6.ApplyResourceChangeResponse](ctx, s.server.ApplyResourceChange, req)
}

func (s upgradedServer) ImportResourceState(ctx context.Context, req *tfprotov6.ImportResourceStateRequest) (*tfprotov6.ImportResourceStateResponse, error) {
	return forwardCall[tfprotov6.ImportResourceStateResponse](ctx, s.server.ImportResourceState, req)
}
