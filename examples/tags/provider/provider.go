// Package provider manages droplets whose API returns tags in any order. There
// are two fixes to copy: list.go keeps the list, and set.go makes it a set.
package provider

import (
	"github.com/hashicorp/terraform-plugin-sdk/v2/helper/schema"

	"github.com/tfschemakit/tfschemakit/examples/internal/cloud"
	"github.com/tfschemakit/tfschemakit/examples/internal/example"
)

// New returns the fixed provider whose tags are still a list.
func New(api *cloud.Client) *schema.Provider {
	return example.Provider(api, "example_droplet", resourceDropletWithList())
}

// AsSet returns the fixed provider whose tags are a set.
func AsSet(api *cloud.Client) *schema.Provider {
	return example.Provider(api, "example_droplet", resourceDropletWithSet())
}
