package sdkv2

import "github.com/hashicorp/terraform-plugin-sdk/v2/helper/schema"

// IsCollection reports whether s is a list, set or map.
func IsCollection(s *schema.Schema) bool {
	return s.Type == schema.TypeList || s.Type == schema.TypeSet || s.Type == schema.TypeMap
}

// GetBlock returns the block that s is a list or set of, or nil.
func GetBlock(s *schema.Schema) *schema.Resource {
	if s.Type == schema.TypeMap { // the SDK reads a map of Resource as a map of strings
		return nil
	}
	block, _ := s.Elem.(*schema.Resource)
	return block
}

// GetElem returns the schema of the elements of s, a collection of anything but blocks.
func GetElem(s *schema.Schema) *schema.Schema {
	switch elem := s.Elem.(type) {
	case *schema.Schema:
		return elem
	case schema.ValueType:
		return &schema.Schema{Type: elem}
	}
	return &schema.Schema{Type: schema.TypeString}
}
