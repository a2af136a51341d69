package sdkv2

import (
	"errors"

	"github.com/hashicorp/terraform-plugin-sdk/v2/helper/schema"
)

// newID returns the id attribute as the SDK publishes it. Once it is declared, a rule
// can plan it as unknown, which is the only way to force some replacements.
func newID() *schema.Schema {
	id := &schema.Schema{Type: schema.TypeString, Optional: true, Computed: true, ValidateFunc: rejectID}
	preserveDescription(nil, id)
	return id
}

// rejectID keeps id out of the configuration, as it is while it is not declared.
func rejectID(any, string) ([]string, []error) {
	return nil, []error{errors.New("id is set by the provider and cannot be configured")}
}

// isAddedID reports whether s is a result of newID.
func isAddedID(s *schema.Schema) bool {
	return s.ValidateFunc != nil && getCodePointer(s.ValidateFunc) == getCodePointer(rejectID)
}
