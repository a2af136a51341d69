// Package sshform holds the equiv.Form for SSH public keys. It is apart from equiv
// so that only its users link golang.org/x/crypto/ssh.
//
// Do not use it where the API gives a key's comment a meaning, such as a user name
// or an expiry date; use equiv.TrimSpace there. For private keys use equiv.PEM.
package sshform
