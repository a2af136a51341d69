// Package parse holds the parsers that the forms, the rules and the state upgrade
// steps share: exact decimal numbers, id patterns, and the preprocessing of strings
// that come from a file or a heredoc. It imports no Terraform package.
package parse
