// Package setutil handles unordered collections. It hashes sets without losing elements,
// tells Update which members were added and removed, and lets Read preserve the order and
// representation of the prior state.
//
//   - In the schema: [Hash] and [HashBlock].
//   - In Create and Update: [Changes], [Members], [Diff] and [DiffByKey].
//   - In Read: [KeepOrder], [KeepSpelling], [KeepKeys] and [CompareNatural].
//   - To convert between the SDK's types and yours: [Slice], [List] and [NewSet].
//
// Do not use it on a list whose order matters to the API, such as firewall rules: there a
// new order is drift, and KeepOrder would suppress it. To ignore a reordering of a list in
// the configuration, use package diffsuppress.
package setutil
