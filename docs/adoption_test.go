package docs_test

import (
	"testing"

	"github.com/hashicorp/terraform-plugin-sdk/v2/helper/schema"

	"github.com/tfschemakit/tfschemakit/customizediff"
	"github.com/tfschemakit/tfschemakit/plantest"
)

func newProvider() *schema.Provider {
	return &schema.Provider{ResourcesMap: map[string]*schema.Resource{"cloud_volume": {
		Schema: map[string]*schema.Schema{
			"name": {Type: schema.TypeString, Required: true, ForceNew: true},
			"tags": {Type: schema.TypeSet, Optional: true, ForceNew: true, Elem: &schema.Schema{Type: schema.TypeString}},
		},
		ReadContext:   schema.NoopContext,
		CreateContext: schema.NoopContext,
		DeleteContext: schema.NoopContext,
	}}}
}

func TestAttachChangesNoPlan(t *testing.T) {
	attached := newProvider()
	for _, resource := range attached.ResourcesMap {
		customizediff.Attach(resource)
	}
	plantest.Comparer{
		Old: plantest.Version{Provider: newProvider()},
		New: plantest.Version{Provider: attached},
	}.Run(t)
}
