// Package tfschemakit is a library of schema helpers for Terraform and OpenTofu
// providers. They remove perpetual diffs and needless replacements, and never
// suppress a real change. This package has no code: import those listed below.
//
// # Start here, with terraform-plugin-sdk/v2
//
//  1. Put a helper on each field that the API returns in another representation or order.
//  2. Pass the finished resource to customizediff.Attach, with any rules.
//  3. In Read, store the API's response unchanged.
//
// This server is replaced for another key or a smaller disk. It is not replaced
// for a newline after the key, or for a larger disk:
//
//	server := customizediff.Attach(&schema.Resource{Schema: map[string]*schema.Schema{
//		"ssh_key": {Type: schema.TypeString, Required: true, ForceNew: true, DiffSuppressFunc: diffsuppress.By(sshform.PublicKey)},
//		"disk_gb": {Type: schema.TypeInt, Required: true},
//	}}, customizediff.ForceNewOn(customizediff.Decreased, "disk_gb"))
//
// The packages for the SDK:
//
//   - [github.com/tfschemakit/tfschemakit/diffsuppress] has the helpers for fields.
//   - [github.com/tfschemakit/tfschemakit/customizediff] has Attach, and rules for replacement and conflicts.
//   - [github.com/tfschemakit/tfschemakit/setutil] has set hashes, and finds added and removed members.
//
// # Start here, with terraform-plugin-framework
//
// Put a plan modifier on each such attribute, and pass the resource to
// fwequiv.Attach, with any rules.
//
//   - [github.com/tfschemakit/tfschemakit/fwequiv] has the plan modifiers and Attach.
//   - [github.com/tfschemakit/tfschemakit/rule] has the rules.
//
// # For any provider
//
//   - [github.com/tfschemakit/tfschemakit/equiv] has the normalization functions: JSON, durations, addresses and more.
//   - [github.com/tfschemakit/tfschemakit/statemigrate] builds state upgraders from steps.
//   - [github.com/tfschemakit/tfschemakit/plantest] tests plans without a CLI, audits a provider, and compares two versions of one.
//
// # In the repository
//
//   - docs/troubleshooting.md leads from a user's bug report to a helper.
//   - examples has small providers to run, and examples/patterns has fixes to copy without this library.
//   - docs/compatibility.md says what a new release may change.
package tfschemakit
