package provider

import (
	"context"
	"errors"

	"github.com/hashicorp/terraform-plugin-sdk/v2/diag"
	"github.com/hashicorp/terraform-plugin-sdk/v2/helper/schema"
	"github.com/hashicorp/terraform-plugin-sdk/v2/helper/validation"

	"github.com/tfschemakit/tfschemakit/customizediff"
	"github.com/tfschemakit/tfschemakit/diffsuppress"
	"github.com/tfschemakit/tfschemakit/equiv/sshform"
	"github.com/tfschemakit/tfschemakit/examples/internal/cloud"
	"github.com/tfschemakit/tfschemakit/setutil"
)

func resourceVM() *schema.Resource {
	return customizediff.Attach(&schema.Resource{
		CreateContext: createVM,
		ReadContext:   readVM,
		UpdateContext: updateVM,
		DeleteContext: deleteVM,
		Importer:      &schema.ResourceImporter{StateContext: schema.ImportStatePassthroughContext},

		Schema: map[string]*schema.Schema{
			"name":           {Type: schema.TypeString, Required: true},
			"initialization": initializationSchema(keysSchema()),
		},
	})
}

func keysSchema() *schema.Schema {
	return &schema.Schema{
		Type:     schema.TypeList,
		Optional: true,
		ForceNew: true,
		// The API stores the keys as one text, so compare them as one text.
		DiffSuppressFunc: diffsuppress.ByJoined("\n", sshform.PublicKey),
		// Text that is not a key is compared exactly. Once the API had trimmed
		// it, every apply would replace the VM. So refuse it.
		Elem: &schema.Schema{Type: schema.TypeString, ValidateDiagFunc: diffsuppress.Valid(sshform.PublicKey)},
	}
}

func initializationSchema(keys *schema.Schema) *schema.Schema {
	account := &schema.Resource{Schema: map[string]*schema.Schema{
		"username": {Type: schema.TypeString, Required: true, ForceNew: true, ValidateFunc: validation.StringIsNotEmpty},
		"keys":     keys,
	}}
	initialization := &schema.Resource{Schema: map[string]*schema.Schema{
		"user_account": {Type: schema.TypeList, Required: true, ForceNew: true, MaxItems: 1, Elem: account},
	}}
	return &schema.Schema{Type: schema.TypeList, Optional: true, ForceNew: true, MaxItems: 1, Elem: initialization}
}

func createVM(ctx context.Context, d *schema.ResourceData, meta any) diag.Diagnostics {
	id, err := meta.(*cloud.Client).CreateVM(ctx, cloud.VM{
		Name:     d.Get("name").(string),
		Username: d.Get("initialization.0.user_account.0.username").(string),
		Keys:     setutil.Slice[string](d.Get("initialization.0.user_account.0.keys")),
	})
	if err != nil {
		return diag.Errorf("creating VM: %s", err)
	}
	d.SetId(id)
	return readVM(ctx, d, meta)
}

func readVM(ctx context.Context, d *schema.ResourceData, meta any) diag.Diagnostics {
	vm, err := meta.(*cloud.Client).VM(ctx, d.Id())
	if errors.Is(err, cloud.ErrNotFound) {
		d.SetId("")
		return nil
	}
	if err != nil {
		return diag.Errorf("reading VM: %s", err)
	}
	return diag.FromErr(errors.Join(
		d.Set("name", vm.Name),
		d.Set("initialization", flattenInitialization(vm)),
	))
}

func updateVM(ctx context.Context, d *schema.ResourceData, meta any) diag.Diagnostics {
	if err := meta.(*cloud.Client).RenameVM(ctx, d.Id(), d.Get("name").(string)); err != nil {
		d.Partial(true) // or state would record the change as made
		return diag.Errorf("updating VM: %s", err)
	}
	return readVM(ctx, d, meta)
}

func deleteVM(ctx context.Context, d *schema.ResourceData, meta any) diag.Diagnostics {
	err := meta.(*cloud.Client).DeleteVM(ctx, d.Id())
	if err != nil && !errors.Is(err, cloud.ErrNotFound) {
		return diag.Errorf("deleting VM: %s", err)
	}
	return nil
}

func flattenInitialization(vm cloud.VM) []any {
	if vm.Username == "" && len(vm.Keys) == 0 {
		return nil
	}
	account := map[string]any{"username": vm.Username, "keys": vm.Keys}
	return []any{map[string]any{"user_account": []any{account}}}
}
