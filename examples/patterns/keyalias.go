package patterns

import (
	"context"
	"errors"
	"maps"
	"slices"

	"github.com/hashicorp/go-cty/cty"
	"github.com/hashicorp/terraform-plugin-sdk/v2/diag"
	"github.com/hashicorp/terraform-plugin-sdk/v2/helper/schema"
)

const scriptKey = "startup-script"

// KeyAlias is a resource with two ways to write one API field. Another text in
// startup_script replaces the resource. Another in metadata["startup-script"]
// updates it. Moving the same text between them is an update, and writing both is
// an error. Create and Update must call [Metadata], and Read [SetMetadata].
//
// The library's customizediff.KeyAlias does all this in one rule, and also compares texts that the API respells.
func KeyAlias() *schema.Resource {
	return &schema.Resource{
		ValidateRawResourceConfigFuncs: []schema.ValidateRawResourceConfigFunc{refuseBothScripts},
		CustomizeDiff:                  replaceOnNewScript,
		Schema: map[string]*schema.Schema{
			"id":             {Type: schema.TypeString, Optional: true, Computed: true}, // for SetNewComputed
			"startup_script": {Type: schema.TypeString, Optional: true},                 // ForceNew would replace on a move too
			"metadata":       {Type: schema.TypeMap, Optional: true, Elem: &schema.Schema{Type: schema.TypeString}},
		},
	}
}

// scripts returns the attribute and the map's entry, each null if it is absent.
// It reads a raw value because d.Get cannot tell an unknown from "".
func scripts(resource cty.Value) (attribute, entry cty.Value) {
	attribute, entry = resource.GetAttr("startup_script"), cty.NullVal(cty.String)
	metadata, key := resource.GetAttr("metadata"), cty.StringVal(scriptKey)
	if !metadata.IsNull() && !metadata.HasIndex(key).RawEquals(cty.False) {
		entry = metadata.Index(key) // unknown if the whole map is
	}
	return attribute, entry
}

// refuseBothScripts does what ConflictsWith cannot do for a map key. Terraform
// calls it again once an unknown value is known.
func refuseBothScripts(_ context.Context, req schema.ValidateResourceConfigFuncRequest, resp *schema.ValidateResourceConfigFuncResponse) {
	attribute, entry := scripts(req.RawConfig)
	if attribute.IsKnown() && entry.IsKnown() && !attribute.IsNull() && !entry.IsNull() {
		resp.Diagnostics = append(resp.Diagnostics, diag.Diagnostic{
			Severity:      diag.Error,
			Summary:       "Conflicting configuration arguments",
			Detail:        `Set only one of startup_script and metadata["startup-script"].`,
			AttributePath: cty.GetAttrPath("metadata").IndexString(scriptKey),
		})
	}
}

func replaceOnNewScript(_ context.Context, d *schema.ResourceDiff, _ any) error {
	if d.Id() == "" || !slices.Contains(d.GetChangedKeysPrefix("startup_script"), "startup_script") {
		return nil
	}
	oldAttribute, oldEntry := scripts(d.GetRawState())
	newAttribute, newEntry := scripts(d.GetRawConfig())
	before, after := effectiveScript(oldAttribute, oldEntry), effectiveScript(newAttribute, newEntry)
	switch {
	case after.RawEquals(before):
		return nil // the same text moves
	case !after.IsKnown() && (!oldEntry.IsNull() || !newEntry.IsNull()):
		return nil // it may be a move, so do not destroy on a guess
	case !d.HasChange("startup_script"):
		// The value goes from empty to unknown, for which ForceNew fails.
		// An unknown id also replaces the resource.
		return d.SetNewComputed("id")
	}
	return d.ForceNew("startup_script")
}

func effectiveScript(attribute, entry cty.Value) cty.Value {
	if attribute.IsNull() || attribute.RawEquals(cty.StringVal("")) {
		return entry
	}
	return attribute
}

// Metadata returns the map to send to the API, with the script in it.
func Metadata(d *schema.ResourceData) map[string]string {
	metadata := map[string]string{}
	for key, value := range d.Get("metadata").(map[string]any) {
		metadata[key], _ = value.(string)
	}
	if script := d.Get("startup_script").(string); script != "" {
		metadata[scriptKey] = script
	}
	return metadata
}

// SetMetadata stores the map that the API returned. The script stays where state
// has it. After an import it is in the map.
func SetMetadata(d *schema.ResourceData, remote map[string]string) error {
	if d.Get("startup_script") == "" {
		return d.Set("metadata", remote)
	}
	others := maps.Clone(remote)
	delete(others, scriptKey)
	return errors.Join(d.Set("startup_script", remote[scriptKey]), d.Set("metadata", others))
}
