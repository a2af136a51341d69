package yamlform_test

import (
	"fmt"

	"github.com/tfschemakit/tfschemakit/equiv"
	"github.com/tfschemakit/tfschemakit/equiv/yamlform"
)

func ExampleDocument() {
	fmt.Println(equiv.Equal(yamlform.Document, "zones: [a, b] # both", "\"zones\":\n- a\n- b\n"))
	fmt.Println(equiv.Equal(yamlform.Document, "version: 1.1", "version: 1.10"))
	// Output:
	// true
	// false
}

func ExampleDocumentWith() {
	rules := yamlform.DocumentWith(equiv.JSONOptions{
		Ignore: []string{"status"},
		Forms:  map[string]equiv.Form{"groups.*.interval": equiv.Duration},
	})
	fmt.Println(equiv.Equal(rules, "groups:\n- interval: 1m\n", "groups: [{interval: 60s}]\nstatus: ok\n"))
	// Output: true
}

func ExampleAt() {
	fmt.Println(yamlform.At("spec.type")("spec:\n  type: ssd\n  size: 10\n"))
	// Output: "ssd" <nil>
}
