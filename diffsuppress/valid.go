package diffsuppress

import (
	"github.com/hashicorp/go-cty/cty"
	"github.com/hashicorp/terraform-plugin-sdk/v2/diag"
	"github.com/hashicorp/terraform-plugin-sdk/v2/helper/schema"

	"github.com/tfschemakit/tfschemakit/equiv"
	"github.com/tfschemakit/tfschemakit/internal/model"
)

// Valid returns a ValidateDiagFunc that refuses text which f cannot parse.
// Assign it to a string, to the Elem of a list or set, or to a map of strings.
// The message holds the form's error. No form of package equiv puts the text in that.
func Valid(f equiv.Form) schema.SchemaValidateDiagFunc {
	if f == nil {
		panic("diffsuppress.Valid: the form is nil")
	}
	var valid schema.SchemaValidateDiagFunc
	valid = func(value any, path cty.Path) (diags diag.Diagnostics) {
		problem := ""
		switch value := value.(type) {
		case nil:
		case string:
			if _, err := f(value); err != nil && value != model.UnknownMarker {
				problem = err.Error()
			}
		case map[string]any:
			for _, entry := range value { // the path has no key, since the map may be sensitive
				diags = append(diags, valid(entry, path)...)
			}
		default:
			problem = "diffsuppress.Valid needs a string or a map of strings. This is a mistake in the provider."
		}
		if problem != "" {
			diags = append(diags, diag.Diagnostic{Severity: diag.Error, Summary: "Invalid value", Detail: problem, AttributePath: path})
		}
		return diags
	}
	return valid
}
