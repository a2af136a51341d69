package patterns

import (
	"strings"

	"github.com/hashicorp/terraform-plugin-sdk/v2/helper/schema"
)

// TrimmedString is a resource whose API removes the white space around a string,
// such as the newline at the end of a file.
//
// The library's diffsuppress.TrimSpace also works in nested blocks and on collections.
func TrimmedString() *schema.Resource {
	return &schema.Resource{Schema: map[string]*schema.Schema{
		"ssh_key": {Type: schema.TypeString, Optional: true, ForceNew: true, DiffSuppressFunc: sameWhenTrimmed},
	}}
}

// sameWhenTrimmed is for a top-level string. An unknown value needs no check: the
// SDK passes a placeholder for it, which equals no stored text.
func sameWhenTrimmed(_, oldValue, newValue string, d *schema.ResourceData) bool {
	if d.Id() == "" {
		return false // Create would not receive a suppressed value
	}
	if newValue == "" {
		return false // the argument is being deleted
	}
	return strings.TrimSpace(oldValue) == strings.TrimSpace(newValue)
}
