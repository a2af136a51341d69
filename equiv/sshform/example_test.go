package sshform_test

import (
	"fmt"

	"github.com/tfschemakit/tfschemakit/equiv"
	"github.com/tfschemakit/tfschemakit/equiv/sshform"
)

func ExamplePublicKey() {
	key := "ssh-ed25519 AAAAC3NzaC1lZDI1NTE5AAAAIDtqJ7zOtqQtYqOo0CpvDXNlMhV3HeJDpjrASKGLWdop"
	fmt.Println(equiv.Equal(sshform.PublicKey, key, key+" deploy@example.com\r\n"))
	fmt.Println(equiv.Equal(sshform.PublicKey, key, "no-pty "+key))
	// Output:
	// true
	// false
}
