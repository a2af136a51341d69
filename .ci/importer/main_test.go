package main

// A provider's acceptance tests import this package. Beside it, the test binary
// panics at start if tfschemakit links the SDK's own helper/resource.
import _ "github.com/hashicorp/terraform-plugin-testing/helper/resource"
