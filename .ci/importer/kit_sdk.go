package main

import (
	"github.com/hashicorp/terraform-plugin-sdk/v2/helper/schema"

	"github.com/tfschemakit/tfschemakit/customizediff"
	"github.com/tfschemakit/tfschemakit/diffsuppress"
	"github.com/tfschemakit/tfschemakit/equiv"
	"github.com/tfschemakit/tfschemakit/equiv/sshform"
	"github.com/tfschemakit/tfschemakit/equiv/yamlform"
	"github.com/tfschemakit/tfschemakit/setutil"
	"github.com/tfschemakit/tfschemakit/statemigrate"
)

// sdkResource uses every package that is meant for the SDK. It is only planned.
func sdkResource() *schema.Resource {
	r := statemigrate.Attach(&schema.Resource{Schema: map[string]*schema.Schema{
		"manifest": {Type: schema.TypeString, Optional: true, DiffSuppressFunc: diffsuppress.By(yamlform.Document)},
		"ssh_key":  {Type: schema.TypeString, Optional: true, DiffSuppressFunc: diffsuppress.By(sshform.PublicKey)},
		"tags":     {Type: schema.TypeSet, Optional: true, Elem: &schema.Schema{Type: schema.TypeString}, Set: setutil.Hash(equiv.FoldCase)},
		"disk_gb":  {Type: schema.TypeInt, Optional: true},
	}}, statemigrate.Version{Steps: []statemigrate.Step{statemigrate.ToInt("disk_gb")}})
	return customizediff.Attach(r, customizediff.ForceNewOn(customizediff.Decreased, "disk_gb"))
}
