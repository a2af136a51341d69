package provider

import (
	"github.com/hashicorp/terraform-plugin-sdk/v2/helper/schema"

	"github.com/tfschemakit/tfschemakit/customizediff"
	"github.com/tfschemakit/tfschemakit/equiv"
	"github.com/tfschemakit/tfschemakit/setutil"
)

// The second fix makes the list a set. State stores both as an array, so the
// old state opens with no upgrader and no new SchemaVersion. Configurations that
// use tags[0] break.
func resourceDropletWithSet() *schema.Resource {
	return customizediff.Attach(resourceDroplet(&schema.Schema{
		Type:     schema.TypeSet,
		Optional: true,
		Elem:     &schema.Schema{Type: schema.TypeString},
		Set:      setutil.Hash(equiv.Exact), // the SDK's own hash can drop a tag
	}))
}
