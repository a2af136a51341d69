package combined

import (
	"context"
	"errors"
	"slices"
	"strings"

	"github.com/hashicorp/terraform-plugin-sdk/v2/diag"
	"github.com/hashicorp/terraform-plugin-sdk/v2/helper/schema"

	"github.com/tfschemakit/tfschemakit/customizediff"
	"github.com/tfschemakit/tfschemakit/diffsuppress"
	"github.com/tfschemakit/tfschemakit/equiv"
)

// sdkResource has the CRUD functions of a scenario on SDKv2.
type sdkResource struct {
	*ScenarioSchema
	api    *scenarioAPI
	fields map[string]*schema.Schema
}

func newSDKResource(s *ScenarioSchema, api *scenarioAPI) *schema.Resource {
	r := &sdkResource{ScenarioSchema: s, api: api, fields: buildSDKSchema(s)}
	return customizediff.Attach(&schema.Resource{
		Schema:        r.fields,
		CreateContext: r.write,
		ReadContext:   r.read,
		UpdateContext: r.write,
		DeleteContext: func(context.Context, *schema.ResourceData, any) diag.Diagnostics { api.object = nil; return nil },
		Importer:      &schema.ResourceImporter{StateContext: schema.ImportStatePassthroughContext},
	}, s.buildRules(api)...)
}

func buildSDKSchema(s *ScenarioSchema) map[string]*schema.Schema {
	fields := buildSDKFields(s.Attributes, "")
	if s.hasBlocks() {
		fields[usersName] = buildSDKBlocks(s)
	}
	if s.hasLabels() {
		fields[labelsName] = newSDKMap(s.HasSensitiveLabels)
		if s.FoldsLabels {
			fields[labelsName].DiffSuppressFunc = diffsuppress.FoldCase
		}
	}
	if s.HasKeyAlias {
		fields[aliasName] = &schema.Schema{Type: schema.TypeString, Optional: true, Sensitive: s.HasSensitiveLabels}
	}
	if s.HasDefaultLabels {
		fields[allLabelsName] = newSDKMap(s.HasSensitiveLabels)
		fields[allLabelsName].Optional, fields[allLabelsName].Computed = false, true
	}
	if s.SlugInput != nil {
		fields[slugName] = &schema.Schema{Type: schema.TypeString, Computed: true}
	}
	return fields
}

func newSDKMap(isSensitive bool) *schema.Schema {
	return &schema.Schema{Type: schema.TypeMap, Optional: true, Sensitive: isSensitive, Elem: &schema.Schema{Type: schema.TypeString}}
}

func buildSDKBlocks(s *ScenarioSchema) *schema.Schema {
	block := &schema.Resource{Schema: buildSDKFields(s.BlockAttributes, blockPrefix)}
	block.Schema[uidName] = &schema.Schema{Type: schema.TypeString, Computed: true}
	field := &schema.Schema{Type: schema.TypeList, Optional: true, Elem: block}
	switch {
	case s.HasServerElement:
		field.DiffSuppressFunc = diffsuppress.IgnoreBlockOrder(block, diffsuppress.Blocks{Key: s.Key, IgnoreExtra: isServerKey})
	case s.Order == UnorderedList:
		field.DiffSuppressFunc = diffsuppress.IgnoreOrder
	case s.Order == UnorderedWhileOn:
		field.DiffSuppressFunc = diffsuppress.When(WhenOn.buildCondition(""), diffsuppress.IgnoreOrder)
	case s.Order == UnorderedSet:
		field.Type = schema.TypeSet
	}
	return field
}

func buildSDKFields(attributes []*Attribute, prefix string) map[string]*schema.Schema {
	fields := map[string]*schema.Schema{}
	var keySuppressors []schema.SchemaDiffSuppressFunc
	for _, a := range attributes {
		suppressor := buildSuppressor(a, prefix)
		if a.IsMapKey {
			fields[settingsName] = newSDKMap(hasSensitiveMapKey(attributes))
			if suppressor != nil {
				keySuppressors = append(keySuppressors, diffsuppress.AtKey(a.Name, suppressor))
			}
			continue
		}
		field := &schema.Schema{
			Type: schema.TypeString, Required: a.IsRequired, Optional: !a.IsRequired, Sensitive: a.IsSensitive,
			WriteOnly: a.isWriteOnly(), ForceNew: a.Rule == StaticReplace, DiffSuppressFunc: suppressor,
		}
		switch a.Helper {
		case IntegerHelper:
			field.Type = schema.TypeInt
		case Float32Helper:
			field.Type = schema.TypeFloat
		case UpperStateFuncHelper:
			field.StateFunc = func(v any) string { return strings.ToUpper(asString(v)) }
		case DigestStateFuncHelper:
			field.StateFunc = func(v any) string { return computeDigest(asString(v)) }
		case TrackWriteOnlyHelper:
			fields[a.digestName()] = &schema.Schema{Type: schema.TypeString, Computed: true}
		}
		fields[a.Name] = field
		if a.IsRenamed {
			fields[a.oldName()] = &schema.Schema{Type: schema.TypeString, Optional: true, Sensitive: a.IsSensitive}
		}
	}
	if len(keySuppressors) > 0 {
		fields[settingsName].DiffSuppressFunc = diffsuppress.Any(keySuppressors...)
	}
	return fields
}

// buildSuppressor returns nil if a has no suppressor.
func buildSuppressor(a *Attribute, prefix string) schema.SchemaDiffSuppressFunc {
	suppressor := map[Helper]schema.SchemaDiffSuppressFunc{
		FoldCaseHelper:         diffsuppress.FoldCase,
		JSONHelper:             diffsuppress.JSON,
		Float32Helper:          diffsuppress.By(equiv.Float32),
		OmittedIsHelper:        diffsuppress.OmittedIs(serverDefault),
		OmittedKeepsHelper:     diffsuppress.OmittedKeeps,
		IgnoreHelper:           diffsuppress.IgnoreAfterCreate,
		IgnoreUnrecordedHelper: diffsuppress.IgnoreUnrecorded,
	}[a.Helper]
	switch a.Guard {
	case WhenOn, WhenConfigured:
		return diffsuppress.When(a.Guard.buildCondition(prefix), suppressor)
	case WhileOn:
		return diffsuppress.IgnoreWhile(modeName, "on")
	case UnlessOff:
		return diffsuppress.IgnoreUnless(modeName, "off")
	case WhileSet:
		return diffsuppress.IgnoreWhileSet(modeName)
	}
	return suppressor
}

// getValues returns what d.Get has for every attribute.
func (r *sdkResource) getValues(d *schema.ResourceData) Object {
	values := Object{}
	for name := range r.fields {
		values[name] = d.Get(name)
	}
	if set, isSet := values[usersName].(*schema.Set); isSet {
		values[usersName] = set.List()
		// The SDK adds an empty block when a block that contains a map leaves a set.
		if slices.ContainsFunc(r.BlockAttributes, func(a *Attribute) bool { return a.IsMapKey }) {
			values[usersName] = slices.DeleteFunc(set.List(), func(element any) bool { return isEmpty(asObject(element)[nameName]) })
		}
	}
	return asObject(formatNumbers(values))
}

func (r *sdkResource) write(ctx context.Context, d *schema.ResourceData, meta any) diag.Diagnostics {
	planned := r.getValues(d)
	r.addWriteOnlyValues(planned, decodeState(d.GetRawConfig()))
	var labels map[string]string
	switch {
	case r.HasDefaultLabels:
		labels = customizediff.DefaultLabels(r.api.buildDefaultLabels()).Merged(d, meta)
	case r.HasKeyAlias:
		labels = customizediff.KeyAlias(r.buildKeyAlias()).Merged(d)
	}
	planned[labelsName] = convertLabels(labels)
	r.api.write(r.flatten(planned))
	d.SetId(scenarioID)
	return r.read(ctx, d, meta)
}

func (r *sdkResource) read(_ context.Context, d *schema.ResourceData, meta any) diag.Diagnostics {
	response := r.api.read(r.flatten(r.getValues(d)))
	labels := map[string]string{}
	for key, value := range asObject(response[labelsName]) {
		labels[key] = asString(value)
	}
	var err error
	switch {
	case r.HasDefaultLabels:
		err = customizediff.DefaultLabels(r.api.buildDefaultLabels()).Set(d, meta, labels)
	case r.HasKeyAlias:
		err = customizediff.KeyAlias(r.buildKeyAlias()).Set(d, labels)
	}
	names := []string{usersName, settingsName, slugName}
	for _, a := range r.Attributes {
		if a.isReturned() {
			names = append(names, a.Name)
		}
	}
	response = r.mapObjects(response, parseNumbers)
	for _, name := range names {
		if r.fields[name] != nil {
			err = errors.Join(err, d.Set(name, response[name]))
		}
	}
	return diag.FromErr(err)
}
