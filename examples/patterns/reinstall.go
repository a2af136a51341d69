package patterns

import (
	"context"
	"slices"

	"github.com/hashicorp/terraform-plugin-sdk/v2/helper/schema"
)

// A change to one of these reinstalls the machine if reinstall is true, and
// replaces it if not. Do not give them ForceNew: it overrules any CustomizeDiff.
var imageAttributes = []string{"operating_system", "user_data"}

// Reinstall is a machine that its user can choose to have reinstalled instead of
// replaced. Its Update must call [NeedsReinstall].
//
// The library's customizediff.Reinstall also takes nested paths, and refuses a schema that has ForceNew.
func Reinstall() *schema.Resource {
	return &schema.Resource{
		CustomizeDiff: replaceUnlessReinstall,
		Schema: map[string]*schema.Schema{
			"id":               {Type: schema.TypeString, Optional: true, Computed: true}, // for SetNewComputed
			"operating_system": {Type: schema.TypeString, Required: true},
			"user_data":        {Type: schema.TypeString, Optional: true},
			"reinstall":        {Type: schema.TypeBool, Optional: true},
		},
	}
}

func replaceUnlessReinstall(_ context.Context, d *schema.ResourceDiff, _ any) error {
	// An unknown flag reads as false. Do not destroy the machine on that guess.
	if d.Id() == "" || !d.NewValueKnown("reinstall") || d.Get("reinstall").(bool) {
		return nil
	}
	for _, name := range imageAttributes {
		// d.HasChange would also be true for a change that a DiffSuppressFunc hides.
		if !slices.Contains(d.GetChangedKeysPrefix(name), name) {
			continue
		}
		if !d.HasChange(name) {
			// The value goes from empty to unknown, for which ForceNew fails.
			// An unknown id also replaces the resource.
			return d.SetNewComputed("id")
		}
		if err := d.ForceNew(name); err != nil {
			return err
		}
	}
	return nil
}

// NeedsReinstall tells Update whether to reinstall the machine.
func NeedsReinstall(d *schema.ResourceData) bool {
	return d.Get("reinstall").(bool) && d.HasChanges(imageAttributes...)
}
