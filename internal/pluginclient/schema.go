package pluginclient

import (
	"errors"
	"fmt"

	"github.com/hashicorp/terraform-plugin-go/tfprotov6"
	"github.com/hashicorp/terraform-plugin-go/tftypes"
)

func decodeSchemaResponse(response message) (*tfprotov6.GetProviderSchemaResponse, error) {
	var decoder schemaDecoder
	capabilities := response.getMessage("server_capabilities")
	resp := &tfprotov6.GetProviderSchemaResponse{
		Provider:        decoder.decodeSchema(response.getMessage("provider")),
		ResourceSchemas: map[string]*tfprotov6.Schema{},
		Diagnostics:     decodeDiagnostics(response),
		ServerCapabilities: &tfprotov6.ServerCapabilities{
			PlanDestroy:               capabilities.get("plan_destroy").Bool(),
			GetProviderSchemaOptional: capabilities.get("get_provider_schema_optional").Bool(),
		},
	}
	if response.has("provider_meta") {
		resp.ProviderMeta = decoder.decodeSchema(response.getMessage("provider_meta"))
	}
	for typeName, schema := range response.get("resource_schemas").Map().Range {
		resp.ResourceSchemas[typeName.String()] = decoder.decodeSchema(message{schema.Message()})
	}
	return resp, decoder.err
}

// schemaDecoder collects the errors of attribute types that do not parse.
type schemaDecoder struct{ err error }

func (d *schemaDecoder) decodeSchema(m message) *tfprotov6.Schema {
	return &tfprotov6.Schema{Version: m.get("version").Int(), Block: d.decodeBlock(m.getMessage("block"))}
}

func (d *schemaDecoder) decodeBlock(m message) *tfprotov6.SchemaBlock {
	block := &tfprotov6.SchemaBlock{
		Version:     m.get("version").Int(),
		Attributes:  d.decodeAttributes(m),
		Description: m.get("description").String(),
		Deprecated:  m.get("deprecated").Bool(),
	}
	for nested := range m.listMessages("block_types") {
		block.BlockTypes = append(block.BlockTypes, &tfprotov6.SchemaNestedBlock{
			TypeName: nested.get("type_name").String(),
			Block:    d.decodeBlock(nested.getMessage("block")),
			Nesting:  tfprotov6.SchemaNestedBlockNestingMode(nested.get("nesting").Enum()),
			MinItems: nested.get("min_items").Int(),
			MaxItems: nested.get("max_items").Int(),
		})
	}
	return block
}

// decodeAttributes decodes the attributes of a block or of a nested attribute.
func (d *schemaDecoder) decodeAttributes(parent message) (attributes []*tfprotov6.SchemaAttribute) {
	for m := range parent.listMessages("attributes") {
		attribute := &tfprotov6.SchemaAttribute{
			Name:        m.get("name").String(),
			Description: m.get("description").String(),
			Required:    m.get("required").Bool(),
			Optional:    m.get("optional").Bool(),
			Computed:    m.get("computed").Bool(),
			Sensitive:   m.get("sensitive").Bool(),
			Deprecated:  m.get("deprecated").Bool(),
			WriteOnly:   m.get("write_only").Bool(),
		}
		attributes = append(attributes, attribute)
		if m.has("nested_type") {
			object := m.getMessage("nested_type")
			attribute.NestedType = &tfprotov6.SchemaObject{
				Attributes: d.decodeAttributes(object),
				Nesting:    tfprotov6.SchemaObjectNestingMode(object.get("nesting").Enum()),
			}
			continue
		}
		var err error
		attribute.Type, err = tftypes.ParseJSONType(m.get("type").Bytes()) //nolint:staticcheck // deprecated for providers; a client has no alternative
		if err != nil {
			d.err = errors.Join(d.err, fmt.Errorf("the type of attribute %s: %w", attribute.Name, err))
		}
	}
	return attributes
}
