// Package statemigrate builds state upgraders from steps, with no copy of the old schema.
// [Attach] installs them on an SDKv2 resource, [Upgrade] builds one function for a
// hand-written list of upgraders, and [JSON] runs them on raw state for the plugin
// framework. [Importer] builds the initial state of an imported resource from its id.
//
// A step addresses a value by its path, with * for every element: "disk.*.size",
// "network.0.id", `labels["app.io/name"]`. Every step guarantees that:
//
//   - A missing or null value stays so, except under [Default].
//   - Values outside its paths are unchanged, and so is the input state.
//   - Numbers keep every digit.
//   - The upgrade fails where a value would be lost. The error names the version and the
//     path, but no value and no map key from the state.
//   - The result is never nil, which would remove the resource from the state.
//
// # Unset values
//
// SDKv2 stores "" or an empty collection for an omitted argument, and inside a block also
// 0 and false. In state that SDKv2 wrote, the steps treat these as unset. In state that the
// framework wrote, they are configured values: only null and an empty list of objects,
// which stands for no blocks, are unset. See [Version.WrittenBySDK].
//
// Do not add a version to add or remove an attribute, or to turn a list into a set. Those
// need no upgrade, and a new version prevents a downgrade of the provider.
package statemigrate
