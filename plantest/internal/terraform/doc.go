// Package terraform implements Terraform's side of the plugin protocol for one
// resource instance. It calls a provider in the order that Terraform does, and
// checks each response against Terraform's contract.
//
// [Connect] reads the schemas of a [Server] and returns a [Provider]. Its
// [Resource] validates, plans, applies, refreshes, imports and upgrades an
// [Object]. The package uses protocol 6; [UpgradeServer] adapts protocol 5.
//
// A [Block] is a schema as the protocol carries it, without the provider's
// hooks. Values are cty values of the block's type.
//
// An [Interceptor] wraps a provider server for both this package and a CLI, so
// that every engine reports the same panics and diagnostics.
package terraform
