package pluginclient

import (
	"context"

	"github.com/hashicorp/terraform-plugin-go/tfprotov6"
	"github.com/hashicorp/terraform-plugin-go/tftypes"
	"google.golang.org/protobuf/reflect/protoreflect"
)

// GetProviderSchema returns the schemas that [Start] read: those of the
// provider and its managed resources. The caller must not modify them.
func (c *Client) GetProviderSchema(context.Context, *tfprotov6.GetProviderSchemaRequest) (*tfprotov6.GetProviderSchemaResponse, error) {
	return c.schema, nil
}

// ValidateResourceConfig implements [tfprotov6.ResourceServer].
func (c *Client) ValidateResourceConfig(ctx context.Context, req *tfprotov6.ValidateResourceConfigRequest) (*tfprotov6.ValidateResourceConfigResponse, error) {
	response, err := c.call(ctx, "ValidateResourceConfig", req.TypeName, func(m message) {
		m.set("type_name", req.TypeName)
		m.setDynamicValue("config", req.Config)
		if req.ClientCapabilities != nil {
			m.addMessage("client_capabilities").set("write_only_attributes_allowed", req.ClientCapabilities.WriteOnlyAttributesAllowed)
		}
	})
	if err != nil {
		return nil, err
	}
	return &tfprotov6.ValidateResourceConfigResponse{Diagnostics: decodeDiagnostics(response)}, nil
}

// UpgradeResourceState implements [tfprotov6.ResourceServer].
func (c *Client) UpgradeResourceState(ctx context.Context, req *tfprotov6.UpgradeResourceStateRequest) (*tfprotov6.UpgradeResourceStateResponse, error) {
	response, err := c.call(ctx, "UpgradeResourceState", req.TypeName, func(m message) {
		m.set("type_name", req.TypeName)
		m.set("version", req.Version)
		if req.RawState != nil {
			state := m.addMessage("raw_state")
			state.set("json", req.RawState.JSON)
			state.setStringMap("flatmap", req.RawState.Flatmap)
		}
	})
	if err != nil {
		return nil, err
	}
	return &tfprotov6.UpgradeResourceStateResponse{
		UpgradedState: response.getDynamicValue("upgraded_state"),
		Diagnostics:   decodeDiagnostics(response),
	}, nil
}

// PlanResourceChange implements [tfprotov6.ResourceServer]. It never allows deferral.
func (c *Client) PlanResourceChange(ctx context.Context, req *tfprotov6.PlanResourceChangeRequest) (*tfprotov6.PlanResourceChangeResponse, error) {
	response, err := c.call(ctx, "PlanResourceChange", req.TypeName, func(m message) {
		m.set("type_name", req.TypeName)
		m.setDynamicValue("prior_state", req.PriorState)
		m.setDynamicValue("proposed_new_state", req.ProposedNewState)
		m.setDynamicValue("config", req.Config)
		m.set("prior_private", req.PriorPrivate)
		m.setDynamicValue("provider_meta", req.ProviderMeta)
		m.addMessage("client_capabilities")
		if req.PriorIdentity != nil {
			m.addMessage("prior_identity").setDynamicValue("identity_data", req.PriorIdentity.IdentityData)
		}
	})
	if err != nil {
		return nil, err
	}
	resp := &tfprotov6.PlanResourceChangeResponse{
		PlannedState:                response.getDynamicValue("planned_state"),
		PlannedPrivate:              response.get("planned_private").Bytes(),
		Diagnostics:                 decodeDiagnostics(response),
		UnsafeToUseLegacyTypeSystem: response.get("legacy_type_system").Bool(),
	}
	for path := range response.listMessages("requires_replace") {
		resp.RequiresReplace = append(resp.RequiresReplace, decodePath(path))
	}
	if response.has("planned_identity") {
		resp.PlannedIdentity = &tfprotov6.ResourceIdentityData{IdentityData: response.getMessage("planned_identity").getDynamicValue("identity_data")}
	}
	return resp, nil
}

func (m message) setDynamicValue(name protoreflect.Name, value *tfprotov6.DynamicValue) {
	if value != nil {
		field := m.addMessage(name)
		field.set("msgpack", value.MsgPack)
		field.set("json", value.JSON)
	}
}

func (m message) getDynamicValue(name protoreflect.Name) *tfprotov6.DynamicValue {
	if !m.has(name) {
		return nil
	}
	field := m.getMessage(name)
	return &tfprotov6.DynamicValue{MsgPack: field.get("msgpack").Bytes(), JSON: field.get("json").Bytes()}
}

func decodeDiagnostics(response message) (diagnostics []*tfprotov6.Diagnostic) {
	for m := range response.listMessages("diagnostics") {
		diagnostic := &tfprotov6.Diagnostic{
			Severity: tfprotov6.DiagnosticSeverity(m.get("severity").Enum()),
			Summary:  m.get("summary").String(),
			Detail:   m.get("detail").String(),
		}
		if m.has("attribute") {
			diagnostic.Attribute = decodePath(m.getMessage("attribute"))
		}
		diagnostics = append(diagnostics, diagnostic)
	}
	return diagnostics
}

func decodePath(m message) *tftypes.AttributePath {
	path := tftypes.NewAttributePath()
	for step := range m.listMessages("steps") {
		switch {
		case step.has("attribute_name"):
			path = path.WithAttributeName(step.get("attribute_name").String())
		case step.has("element_key_string"):
			path = path.WithElementKeyString(step.get("element_key_string").String())
		case step.has("element_key_int"):
			path = path.WithElementKeyInt(int(step.get("element_key_int").Int()))
		}
	}
	return path
}
