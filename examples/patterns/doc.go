// Package patterns has five fixes to copy into a provider that does not import
// this library. Each file works alone, and needs only terraform-plugin-sdk/v2
// and the cty package that the SDK's own API uses.
//
// Copy the file, and move what its schema shows into your own resource. Each
// pattern passes the same plan tests as the helper that its comment names.
package patterns
