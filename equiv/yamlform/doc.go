// Package yamlform provides the forms for YAML. It is separate from package equiv so that
// only its users link a YAML parser.
//
// Do not use it for a string that is only sometimes YAML, such as user data that may be
// a script, or where the API gives a meaning to key order or to ordinary comments. Use
// equiv.TrimSpace or equiv.LineEndings there.
package yamlform
