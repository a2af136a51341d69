package equiv_test

import (
	"fmt"

	"github.com/tfschemakit/tfschemakit/equiv"
)

func ExamplePEMBody() {
	certificate := equiv.PEMBody("CERTIFICATE")
	file := "-----BEGIN CERTIFICATE-----\nTUlJ\nQg==\n-----END CERTIFICATE-----\n"

	fmt.Println(equiv.Equal(certificate, file, "TUlJQg=="))
	fmt.Println(certificate(file)) // what to send to the API
	// Output:
	// true
	// TUlJQg== <nil>
}
