package equiv_test

import (
	"fmt"
	"time"

	"github.com/tfschemakit/tfschemakit/equiv"
)

func ExampleTimeIn() {
	startTime := equiv.TimeIn(time.UTC, "15:04", "15:04:05")
	fmt.Println(equiv.Equal(startTime, "4:00", "04:00:00"))
	expiry := equiv.TimeIn(time.UTC, time.DateOnly)
	fmt.Println(equiv.Equal(expiry, "2031-05-06", "2031-05-06T00:00:00Z"))
	// Output:
	// true
	// true
}

func ExampleUnits() {
	size := equiv.Units(map[string]int64{"M": 1, "G": 1 << 10, "T": 1 << 20})
	fmt.Println(equiv.Equal(size, "1024G", "1T"), equiv.Equal(size, "1000G", "1T"))
	// Output: true false
}

func ExampleFloat32() {
	fmt.Println(equiv.Float32("0.0010000000474974513"))
	// Output: 0.001 <nil>
}

func ExampleMaskedCIDR() {
	fmt.Println(equiv.MaskedCIDR("192.0.2.5/24"))
	// Output: 192.0.2.0/24 <nil>
}

func ExampleOctalTXT() {
	fmt.Println(equiv.Equal(equiv.OctalTXT, `"v=DKIM1\073 k=rsa"`, "v=DKIM1; k=rsa"))
	// Output: true
}

func ExampleMatchUnder() {
	matches := equiv.MatchUnder(equiv.FoldCase, equiv.NameOrPath)
	fmt.Println(matches("Data", "zones/z1/disks/data"))
	// Output: true
}

func ExampleJSONOptions() {
	dashboard := equiv.JSONWith(equiv.JSONOptions{
		Ignore:    []string{"version", "panels.*.id"},
		Defaults:  map[string]string{"timezone": `"utc"`},
		Unordered: []string{"tags"},
		Forms:     map[string]equiv.Form{"refresh": equiv.Duration},
	})
	fmt.Println(equiv.Equal(dashboard, `{"refresh": "1m"}`, `{"refresh": "60s", "timezone": "utc", "version": 7}`))
	// Output: true
}

func ExampleJSONSubsetWith() {
	matches := equiv.JSONSubsetWith(equiv.JSONOptions{Unordered: []string{"rules"}})
	fmt.Println(matches(`{"rules": [{"port": 80}, {"port": 443}]}`, `{"rules": [{"id": 1, "port": 443}, {"id": 2, "port": 80}]}`))
	// Output: true
}

func ExampleJSONAt() {
	fmt.Println(equiv.JSONAt("spec.type")(`{"spec": {"type": "ssd", "size": 10}}`))
	// Output: "ssd" <nil>
}
