// Package equiv defines semantic equality for string attributes.
//
// A [Form] is a normalization function: it maps every representation of a value to one
// canonical string. Choose one for an attribute, and its diff suppressor, set hash, state
// upgrade and Read function ([Keep]) all agree. A [Match] is for relations that have no
// canonical string, such as a short name and the full path that the API returns.
//
// Every form here guarantees the following, except the selector [JSONAt]:
//
//   - Two representations differ unless it is certain that they have the same meaning.
//   - A string that does not parse equals only itself. The error never quotes it.
//   - Numbers are exact. Only [Float32] rounds.
//   - The canonical string is a valid representation of the same value, and normalizing it
//     again changes nothing, as long as it is within the form's size limit.
//   - Only [EmptyAs] makes "" equal to a string that is not whitespace.
//   - Cost is linear, or n log n, in the input. Forms are safe for concurrent use.
//
// Forms that parse their input ignore a byte order mark and surrounding line breaks, so
// values from file() and heredocs need no trimming.
//
// The package imports nothing from Terraform. Packages diffsuppress, setutil, statemigrate
// and fwequiv handle null and unknown values. The forms for YAML and SSH keys are in
// packages yamlform and sshform, so that only their users link those parsers.
//
// Do not use a form that is looser than the API: if the API distinguishes two
// representations, a form that equates them suppresses a real change.
package equiv
