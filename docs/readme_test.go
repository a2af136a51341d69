package docs_test

import (
	"testing"

	"github.com/hashicorp/terraform-plugin-sdk/v2/helper/schema"

	"github.com/tfschemakit/tfschemakit/customizediff"
	"github.com/tfschemakit/tfschemakit/diffsuppress"
	"github.com/tfschemakit/tfschemakit/plantest"
)

func TestREADME(t *testing.T) {
	t.Parallel()
	server := &schema.Resource{Schema: map[string]*schema.Schema{
		"ssh_key": {Type: schema.TypeString, Optional: true, ForceNew: true, DiffSuppressFunc: diffsuppress.TrimSpace},

		"disk_size": {Type: schema.TypeInt, Required: true},
	}}
	customizediff.Attach(server, customizediff.ForceNewOn(customizediff.Decreased, "disk_size"))
	const state = `{"ssh_key": "key", "disk_size": 20}`
	plantest.Run(t, plantest.Case{Resource: server, Steps: []plantest.Step{
		{State: state, Config: "ssh_key = \"key\\n\"\ndisk_size = 20", Want: plantest.NoChange()},
		{State: state, Config: "ssh_key = \"key\"\ndisk_size = 40", Want: plantest.Update("disk_size")},
		{State: state, Config: "ssh_key = \"key\"\ndisk_size = 10", Want: plantest.Replace("disk_size")},
	}})
}
