package plantest_test

import (
	"fmt"
	"testing"

	"github.com/hashicorp/terraform-plugin-sdk/v2/helper/schema"

	"github.com/tfschemakit/tfschemakit/plantest"
)

// BenchmarkCompare compares a provider with itself. The reference is its audit through a server.
func BenchmarkCompare(b *testing.B) {
	for _, resourceCount := range []int{25, 100} {
		p := &schema.Provider{ResourcesMap: resources{}}
		for i := range resourceCount {
			p.ResourcesMap[fmt.Sprint("test_thing", i)] = resourceOf(fields{
				"name": text(required, forceNew), "zone": text(foldCase), "size": integer(), "tier": text(tiers),
				"tags": mapOf(text()), "rule": blocks(fields{"port": integer(required), "note": text()}),
			})
		}
		run := func(name string, report func() (plantest.Report, error)) {
			b.Run(fmt.Sprint(resourceCount, "/", name), func(b *testing.B) {
				for b.Loop() {
					if r, err := report(); err != nil || len(r.Findings) > 0 {
						b.Fatal(err, r)
					}
				}
			})
		}
		version := plantest.Version{Server: p.GRPCProvider}
		run("ours", func() (plantest.Report, error) {
			return plantest.Comparer{Old: version, New: version}.Stream(b.Context(), nil, nil)
		})
		run("reference", func() (plantest.Report, error) {
			return plantest.Auditor{Server: p.GRPCProvider}.Stream(b.Context(), nil, nil)
		})
	}
}
