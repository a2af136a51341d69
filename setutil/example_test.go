package setutil_test

import (
	"fmt"
	"slices"

	"github.com/hashicorp/terraform-plugin-sdk/v2/helper/schema"
	"github.com/hashicorp/terraform-plugin-sdk/v2/terraform"

	"github.com/tfschemakit/tfschemakit/equiv"
	"github.com/tfschemakit/tfschemakit/setutil"
)

func ExampleHash() {
	tags := &schema.Schema{
		Type:     schema.TypeSet,
		Optional: true,
		Elem:     &schema.Schema{Type: schema.TypeString},
		Set:      setutil.Hash(equiv.FoldCase),
	}

	words := []string{"plumless", "buckeroo"}
	fmt.Println("the SDK's hash keeps", setutil.NewSet(schema.HashString, words).Len())
	fmt.Println("this one keeps", setutil.NewSet(tags.Set, words).Len())
	fmt.Println(tags.Set("Prod") == tags.Set("prod"))
	// Output:
	// the SDK's hash keeps 1
	// this one keeps 2
	// true
}

func ExampleHashBlock() {
	rule := &schema.Resource{Schema: map[string]*schema.Schema{
		"protocol": {Type: schema.TypeString, Required: true},
		"port":     {Type: schema.TypeInt, Required: true},
		"rule_id":  {Type: schema.TypeString, Computed: true},
	}}
	rules := &schema.Schema{
		Type:     schema.TypeSet,
		Optional: true,
		Elem:     rule,
		Set:      setutil.HashBlock(rule, map[string]equiv.Form{"protocol": equiv.FoldCase}),
	}

	stored := rules.Set(map[string]any{"protocol": "TCP", "port": 22, "rule_id": "r-1"})
	fmt.Println(stored == rules.Set(map[string]any{"protocol": "tcp", "port": 22}))
	fmt.Println(stored == rules.Set(map[string]any{"protocol": "tcp", "port": 23}))
	// Output:
	// true
	// false
}

func ExampleChanges() {
	// In a provider, d is the argument of Create or Update.
	d, _ := schema.InternalMap{
		"tags": {Type: schema.TypeList, Optional: true, Elem: &schema.Schema{Type: schema.TypeString}},
	}.Data(
		&terraform.InstanceState{Attributes: map[string]string{"tags.#": "2", "tags.0": "web", "tags.1": "db"}},
		&terraform.InstanceDiff{Attributes: map[string]*terraform.ResourceAttrDiff{"tags.1": {Old: "db", New: "cache"}}},
	)

	added, removed := setutil.Changes[string](d, "tags")
	fmt.Println(added, removed)
	// Output: [cache] [db]
}

func ExampleDiff() {
	added, removed := setutil.Diff([]string{"Web", "db"}, []string{"cache", "web"}, setutil.Key(equiv.FoldCase))
	fmt.Println(added, removed)
	// Output: [cache] [db]
}

func ExampleDiffByKey() {
	type member struct{ name, role string }
	before := []member{{"ci", "read"}, {"deploy", "write"}}
	after := []member{{"ci", "write"}, {"audit", "read"}}

	added, removed, changed := setutil.DiffByKey(before, after,
		func(m member) string { return m.name },
		func(m member) string { return m.role },
	)
	fmt.Println(added, removed, changed)
	// Output: [{audit read}] [{deploy write}] [{{ci read} {ci write}}]
}

func ExampleKeepOrder() {
	prior := []string{"web", "db", "gone"}
	remote := []string{"db", "port10", "port2", "web"}
	fmt.Println(setutil.KeepOrder(prior, remote, setutil.Key(equiv.Exact)))
	// Output: [web db port2 port10]
}

func ExampleKeepSpelling() {
	prior := []string{"Web", "DB"}
	remote := []string{"cache", "db", "web"}

	tags := setutil.KeepSpelling(equiv.FoldCase, prior, remote)
	tags = setutil.KeepOrder(prior, tags, setutil.Key(equiv.FoldCase))
	fmt.Println(tags)
	// Output: [Web DB cache]
}

func ExampleKeepKeys() {
	managed := map[string]any{"team": "web", "env": "prod"}
	remote := map[string]string{"team": "data", "billing/id": "42"}
	fmt.Println(setutil.KeepKeys(managed, remote))
	// Output: map[team:data]
}

func ExampleCompareNatural() {
	ports := []string{"port10", "port2", "port1"}
	slices.SortFunc(ports, setutil.CompareNatural)
	fmt.Println(ports)
	// Output: [port1 port2 port10]
}

func ExampleSlice() {
	type protocol string
	fmt.Printf("%#v\n", setutil.Slice[int](schema.NewSet(schema.HashInt, []any{22})))
	fmt.Println(setutil.Slice[protocol]([]any{"tcp", "udp"}))
	// Output:
	// []int{22}
	// [tcp udp]
}
