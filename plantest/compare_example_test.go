package plantest_test

import (
	"context"
	"fmt"
	"testing"

	"github.com/hashicorp/terraform-plugin-sdk/v2/helper/schema"

	"github.com/tfschemakit/tfschemakit/customizediff"
	"github.com/tfschemakit/tfschemakit/diffsuppress"
	"github.com/tfschemakit/tfschemakit/plantest"
)

func ExampleComparer_Report() {
	newDisk := func(defaultKind string) *schema.Resource {
		return &schema.Resource{Schema: map[string]*schema.Schema{
			"kind": {Type: schema.TypeString, Optional: true, ForceNew: true, Default: defaultKind},
			"note": {Type: schema.TypeString, Optional: true},
		}}
	}
	report, err := plantest.Comparer{
		Old: plantest.Version{Resource: newDisk("hdd")},
		New: plantest.Version{Resource: newDisk("ssd")},
	}.Report(context.Background())
	if err != nil {
		panic(err)
	}
	fmt.Println(report)
	// Output:
	// [destroys] kind now forces replacement
	// test_resource kind: new_replacement
	//   When the config is unchanged, the old version plans no change, and the new version replaces the resource.
	//   State:  {"id":"id-1","kind":"hdd"}
	//   Config: no arguments
	//   Old:    No changes. Your infrastructure matches the configuration.
	//   New:    # test_resource.example must be replaced
	//           -/+ resource "test_resource" "example" {
	//                 ~ id   = "id-1" -> (known after apply)
	//                 ~ kind = "hdd" -> "ssd" # forces replacement
	//               }
	//
	// Compared 1 of 1 resource and 2 of 2 arguments. 1 finding from 1 cause.
}

// The test below is shown in docs/compare.md.

func newReleasedDisk() *schema.Resource { return resourceOf(fields{"zone": text(), "size": integer()}) }

func newDisk() *schema.Resource {
	return customizediff.Attach(resourceOf(fields{"zone": text(suppress(diffsuppress.FoldCase)), "size": integer()}))
}

func TestDiskPlansAreUnchanged(t *testing.T) {
	plantest.Comparer{
		Old: plantest.Version{Resource: newReleasedDisk()},
		New: plantest.Version{Resource: newDisk()},
		Accepted: []plantest.Accepted{
			{Resource: "*", Path: "zone", Check: plantest.SuppressedChange},
		},
	}.Run(t)
}
