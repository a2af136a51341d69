package statemigrate_test

import (
	"context"
	"fmt"
	"runtime"
	"strings"
	"testing"

	"github.com/hashicorp/go-cty/cty"
	"github.com/hashicorp/terraform-plugin-go/tfprotov5"
	"github.com/hashicorp/terraform-plugin-sdk/v2/helper/schema"

	"github.com/tfschemakit/tfschemakit/equiv"
	"github.com/tfschemakit/tfschemakit/internal/testkit/planbench"
	sm "github.com/tfschemakit/tfschemakit/statemigrate"
)

// BenchmarkTenSteps compares ten steps, half of them on every block, with an
// upgrader that does nothing to state that already has the new shape.
func BenchmarkTenSteps(b *testing.B) {
	machine := func() *schema.Resource {
		return resource(map[string]*schema.Schema{
			"name": optional(schema.TypeString), "zone": optional(schema.TypeString), "cpus": optional(schema.TypeInt),
			"tags": {Type: schema.TypeList, Optional: true, Elem: &schema.Schema{Type: schema.TypeString}},
			"disk": blocks(map[string]*schema.Schema{
				"label": optional(schema.TypeString), "size_gb": optional(schema.TypeInt),
				"type": optional(schema.TypeString), "boot": optional(schema.TypeBool),
			}),
		})
	}
	ours := sm.Attach(machine(), version(
		sm.Reformat("id", "{name}", "{zone}/{name}"), sm.Move("title", "name"), sm.ToInt("cpus"),
		sm.Split("tags", ","), sm.Dedupe("tags"),
		sm.ToInt("disk.*.size"), sm.Move("disk.*.size", "disk.*.size_gb"), sm.Default("disk.*.type", "hdd"),
		sm.ToBool("disk.*.boot"), sm.Rewrite("disk.*.label", equiv.FoldCase),
	))
	reference := machine()
	reference.SchemaVersion, reference.UseJSONNumber = 1, true
	reference.StateUpgraders = []schema.StateUpgrader{{
		Type:    cty.EmptyObject,
		Upgrade: func(_ context.Context, state map[string]any, _ any) (map[string]any, error) { return state, nil },
	}}

	const (
		oldTop, oldDisk = `"id":"web","title":"web","zone":"z1","cpus":"4","tags":"a,b,a"`, `{"label":"Data-Volume","size":"100","type":null,"boot":"false"}`
		newTop, newDisk = `"id":"z1/web","name":"web","zone":"z1","cpus":4,"tags":["a","b"]`, `{"label":"data-volume","size_gb":100,"type":"hdd","boot":false}`
	)
	for _, size := range []struct {
		name  string
		bytes int
	}{{"1KB", 1 << 10}, {"1MB", 1 << 20}} {
		b.Run(size.name, func(b *testing.B) {
			upgrade := func(r *schema.Resource, top, disk string) func() {
				state := stored(fmt.Sprintf(`{%s,"disk":[%s%s]}`, top, strings.Repeat(disk+",", size.bytes/len(oldDisk)-2), disk))
				server, req := serve(r), &tfprotov5.UpgradeResourceStateRequest{TypeName: "test_thing", RawState: &state}
				return func() {
					if resp, err := server.UpgradeResourceState(b.Context(), req); err != nil || len(resp.Diagnostics) > 0 {
						b.Fatal(err, resp.Diagnostics)
					}
				}
			}
			planbench.CompareFuncs(b, upgrade(ours, oldTop, oldDisk), upgrade(reference, newTop, newDisk))
		})
	}
}

// BenchmarkAttach reports the time and the retained heap of attaching one version to
// each of 1,000 resources that have a SchemaFunc of 200 attributes.
func BenchmarkAttach(b *testing.B) {
	buildSchema := func() map[string]*schema.Schema {
		fields := map[string]*schema.Schema{}
		for i := range 200 {
			fields[fmt.Sprint("attribute_", i)] = optional(schema.TypeString)
		}
		return fields
	}
	measureHeap := func() float64 {
		var stats runtime.MemStats
		runtime.GC()
		runtime.ReadMemStats(&stats)
		return float64(stats.HeapAlloc) / 1e6
	}
	resources := make([]*schema.Resource, 1000)
	heapBefore := measureHeap()
	for b.Loop() {
		for i := range resources {
			resources[i] = sm.Attach(&schema.Resource{SchemaFunc: buildSchema}, version(sm.Move("old", "attribute_0")))
		}
	}
	b.ReportMetric(measureHeap()-heapBefore, "retained-MB")
	runtime.KeepAlive(resources)
}
