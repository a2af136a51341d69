// Package fwequiv adds semantic equality and the rules of package rule to a
// terraform-plugin-framework resource.
//
// Put a [Modifier] on each attribute that the API normalizes, reorders or adds
// to. Then wrap the resource with [Attach], in the function that the provider lists:
//
//	func NewVolume() resource.Resource {
//		return fwequiv.Attach(&volume{}, rule.ReplaceOn(rule.Decreased, "size"))
//	}
//
// Create, Read and Update can then store the API's response unchanged.
//
// [Valid] makes a validator from a normalization function. [StateUpgraders] runs
// the steps of package statemigrate. [StringType] and [KeepComputed] are for a
// resource without Attach.
//
// This package does not link the SDK.
package fwequiv
