package migration

import (
	"regexp"

	"github.com/hashicorp/terraform-plugin-sdk/v2/helper/schema"
	"github.com/hashicorp/terraform-plugin-sdk/v2/helper/validation"
)

// NewSDKDatabase returns the resource as it was released on SDKv2.
func NewSDKDatabase() *schema.Resource {
	return &schema.Resource{Schema: map[string]*schema.Schema{
		"name":      {Type: schema.TypeString, Required: true, ForceNew: true},
		"encrypted": {Type: schema.TypeBool, Optional: true, ForceNew: true},
		"tier":      {Type: schema.TypeString, Optional: true, Default: "standard"},
		"replicas":  {Type: schema.TypeInt, Optional: true},
		"port":      {Type: schema.TypeString, Optional: true, ValidateFunc: validation.StringMatch(regexp.MustCompile(`^[1-9][0-9]{0,4}$`), "expected a port number")},
		"zone":      {Type: schema.TypeString, Optional: true, Computed: true, ForceNew: true},
		"endpoint":  {Type: schema.TypeString, Computed: true},
		"tags":      {Type: schema.TypeSet, Optional: true, Elem: &schema.Schema{Type: schema.TypeString}},
		"labels":    {Type: schema.TypeMap, Optional: true, Elem: &schema.Schema{Type: schema.TypeString}},
		"network": {
			Type: schema.TypeList, Optional: true, ForceNew: true, MaxItems: 1,
			Elem: &schema.Resource{Schema: map[string]*schema.Schema{
				"subnet": {Type: schema.TypeString, Required: true, ForceNew: true},
				"vlan":   {Type: schema.TypeInt, Optional: true, ForceNew: true},
				"public": {Type: schema.TypeBool, Optional: true},
			}},
		},
		"firewall_rule": {
			Type: schema.TypeSet, Optional: true,
			Elem: &schema.Resource{Schema: map[string]*schema.Schema{
				"source":   {Type: schema.TypeString, Required: true},
				"action":   {Type: schema.TypeString, Optional: true, Default: "allow"},
				"priority": {Type: schema.TypeInt, Optional: true},
			}},
		},
		"backup": {
			Type: schema.TypeList, Optional: true, MaxItems: 1,
			Elem: &schema.Resource{Schema: map[string]*schema.Schema{
				"bucket":         {Type: schema.TypeString, Optional: true},
				"retention_days": {Type: schema.TypeInt, Optional: true},
			}},
		},
		"maintenance": {
			Type: schema.TypeList, Optional: true, Computed: true, MaxItems: 1,
			Elem: &schema.Resource{Schema: map[string]*schema.Schema{
				"day":  {Type: schema.TypeString, Optional: true},
				"hour": {Type: schema.TypeInt, Optional: true},
			}},
		},
	}}
}
