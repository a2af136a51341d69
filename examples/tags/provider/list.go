package provider

import (
	"github.com/hashicorp/terraform-plugin-sdk/v2/helper/schema"

	"github.com/tfschemakit/tfschemakit/customizediff"
	"github.com/tfschemakit/tfschemakit/diffsuppress"
)

// The first fix keeps the list, so configurations that use tags[0] still work.
// IgnoreOrder says that the order does not matter. Attach then keeps the user's
// order in state, whichever order the API returns.
func resourceDropletWithList() *schema.Resource {
	r := resourceDroplet(&schema.Schema{
		Type:             schema.TypeList,
		Optional:         true,
		Elem:             &schema.Schema{Type: schema.TypeString},
		DiffSuppressFunc: diffsuppress.IgnoreOrder,
	})
	// The API keeps a tag once, so a list that repeats one would never match it.
	return customizediff.Attach(r, customizediff.Unique("tags.*"))
}
