package equiv_test

import (
	"crypto/sha256"
	"fmt"
	"time"

	"github.com/tfschemakit/tfschemakit/equiv"
)

func ExampleEqual() {
	fmt.Println(equiv.Equal(equiv.Duration, "1h30m0s", "90m"))
	fmt.Println(equiv.Equal(equiv.Duration, "0s", "never"))
	// Output:
	// true
	// false
}

func ExampleKeep() {
	prior := "2001:DB8::1" // in Read, d.Get("address").(string)
	fmt.Println(equiv.Keep(equiv.IP, prior, "2001:db8:0:0:0:0:0:1"))
	fmt.Println(equiv.Keep(equiv.IP, prior, "2001:db8::2"))
	// Output:
	// 2001:DB8::1
	// 2001:db8::2
}

// The API adds keys to a JSON document. Read keeps the user's text while the remote
// document still contains it, and plan compares that text with the config.
func ExampleKeepMatching() {
	prior := `{"name":"web","debug":true}` // in Read, d.Get("settings").(string)
	remote := `{"name":"web","debug":true,"etag":"7f"}`
	state := equiv.KeepMatching(equiv.JSONSubset, prior, remote)
	fmt.Println("stored:", state)

	edited := `{"name":"web"}`
	fmt.Println("removing a key shows:", !equiv.Equal(equiv.JSON, state, edited))

	drifted := `{"name":"web","debug":false,"etag":"80"}`
	fmt.Println("after drift:", equiv.KeepMatching(equiv.JSONSubset, state, drifted))
	// Output:
	// stored: {"name":"web","debug":true}
	// removing a key shows: true
	// after drift: {"name":"web","debug":false,"etag":"80"}
}

func ExampleChain() {
	protocol := equiv.Chain(equiv.FoldCase, equiv.Aliases(map[string]string{"6": "tcp", "17": "udp"}))
	fmt.Println(equiv.Equal(protocol, "TCP", "6"))
	// Output: true
}

func ExampleJSON() {
	fmt.Println(equiv.JSON(`{ "size": 1e3, "id": 9007199254740995 }`))
	// Output: {"id":9007199254740995,"size":1000} <nil>
}

func ExampleJSONWith() {
	dashboard := equiv.JSONWith(equiv.JSONOptions{
		Ignore:        []string{"version", "panels.*.id"},
		Defaults:      map[string]string{"timezone": `"utc"`},
		EmptyIsAbsent: []string{"links"},
		Unordered:     []string{"tags"},
	})
	fmt.Println(dashboard(`{"version":7,"timezone":"utc","links":[],"tags":["web","db"]}`))
	// Output: {"tags":["db","web"]} <nil>
}

func ExamplePolicy() {
	fmt.Println(equiv.Equal(equiv.Policy,
		`{"Statement":[{"Action":["store:Put","store:Get"],"Resource":["*"]}]}`,
		`{"Statement":{"Resource":"*","Action":["store:Get","store:Put"]}}`))
	// Output: true
}

func ExampleXML() {
	fmt.Println(equiv.XML("<rule on='1' id='a'>\n  <deny/>\n</rule>\n"))
	// Output: <rule id="a" on="1"><deny></deny></rule> <nil>
}

func ExampleDelimited() {
	sources := equiv.Delimited(",", equiv.CIDR)
	fmt.Println(sources("198.51.100.7, 192.0.2.0/24"))
	// Output: 192.0.2.0/24,198.51.100.7/32 <nil>
}

func ExampleEmptyAs() {
	timeout := equiv.EmptyAs("30s", equiv.Duration)
	fmt.Println(equiv.Equal(timeout, "", "0.5m"), equiv.Equal(timeout, "", "0s"))
	// Output: true false
}

func ExampleOptionalPrefix() {
	fmt.Println(equiv.OptionalPrefix("roles/")("viewer"))
	// Output: roles/viewer <nil>
}

func ExampleTimeTo() {
	fmt.Println(equiv.TimeTo(time.Second)("2031-05-06T09:08:09.75+02:00"))
	// Output: 2031-05-06T07:08:09Z <nil>
}

func ExamplePathFrom() {
	fmt.Println(equiv.PathFrom("projects/")("https://api.example.com/v1/projects/p1/disks/data"))
	// Output: projects/p1/disks/data <nil>
}

func ExampleNameOrPath() {
	remote := "projects/p1/zones/z1/disks/data"
	fmt.Println(equiv.NameOrPath("data", remote), equiv.NameOrPath("zones/z2/disks/data", remote))
	// Output: true false
}

func ExamplePartialVersion() {
	fmt.Println(equiv.PartialVersion("1.2", "1.2.7"), equiv.PartialVersion("1.2", "1.20"))
	// Output: true false
}

func ExampleDigest() {
	script := equiv.Digest(sha256.New, equiv.Exact)
	fmt.Println(script("abc", "ba7816bf8f01cfea414140de5dae2223b00361a396177a9cb410ff61f20015ad"))
	// Output: true
}

func ExampleNameInZone() {
	fmt.Println(equiv.NameInZone("www", "WWW.example.com.", "example.com"))
	fmt.Println(equiv.NameInZone("@", "example.com", "example.com"))
	fmt.Println(equiv.NameInZone("www", "www.example.org", "example.com"))
	// Output:
	// true
	// true
	// false
}

func ExampleTemplate() {
	record := equiv.Template("/dnsZones/{zone}/{kind:A|AAAA}/{name}")
	fmt.Println(record("/dnszones/Example.com/aaaa/www"))
	_, err := record("/dnszones/Example.com/MX/www")
	fmt.Println(err)
	// Output:
	// /dnsZones/Example.com/AAAA/www <nil>
	// the id does not fit "/dnsZones/{zone}/{kind:A|AAAA}/{name}"
}

func ExampleIDFormat() {
	diskID := equiv.NewIDFormat("projects/{project}/disks/{name}", "{project}/{name}")

	parts, err := diskID.Split("shop/data") // in an importer, d.Id()
	fmt.Println(parts, err)
	fmt.Println(diskID.Build(parts))
	// Output:
	// map[name:data project:shop] <nil>
	// projects/shop/disks/data <nil>
}

func ExampleInBase64() {
	settings := equiv.InBase64(equiv.JSON)
	fmt.Println(equiv.Equal(settings, "eyJhIjoxfQ==", "eyAiYSI6IDEgfQ==")) // {"a":1} and { "a": 1 }
	// Output: true
}

func ExampleTXT() {
	fmt.Println(equiv.TXT(`"v=spf1 " "-all"`))
	// Output: "v=spf1 -all" <nil>
}

func ExampleUpperCase() {
	fmt.Println(equiv.UpperCase("tcp"))
	// Output: TCP <nil>
}

func ExampleReplace() {
	location := equiv.Chain(equiv.FoldCase, equiv.Replace(" ", ""))
	fmt.Println(location("West Europe"))
	// Output: westeurope <nil>
}

func ExampleByPrefix() {
	member := equiv.ByPrefix(map[string]equiv.Form{"user:": equiv.FoldCase, "serviceAccount:": equiv.FoldCase})
	fmt.Println(member("serviceAccount:CI@Example.com"))
	fmt.Println(member("principal://Pool/Subject"))
	// Output:
	// serviceAccount:ci@example.com <nil>
	// principal://Pool/Subject <nil>
}

func ExampleIgnoreParents() {
	fmt.Println(equiv.IgnoreParents("https://api.example.com/v1/projects/p1/networks/main"))
	// Output: main <nil>
}

func ExampleQualifierAfter() {
	function := equiv.QualifierAfter(":")
	fmt.Println(function("resize", "resize:3"), function("resize:2", "resize:3"))
	// Output: true false
}

func ExampleQualifierBefore() {
	server := equiv.QualifierBefore("/")
	fmt.Println(server("7f3a", "eu-west/7f3a"), server("us-east/7f3a", "eu-west/7f3a"))
	// Output: true false
}
