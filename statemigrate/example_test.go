package statemigrate_test

import (
	"context"
	"fmt"

	"github.com/hashicorp/terraform-plugin-sdk/v2/helper/schema"

	"github.com/tfschemakit/tfschemakit/equiv"
	"github.com/tfschemakit/tfschemakit/statemigrate"
)

func ExampleAttach() {
	r := &schema.Resource{Schema: map[string]*schema.Schema{
		"zone":    {Type: schema.TypeString, Required: true},
		"size_gb": {Type: schema.TypeInt, Required: true},
	}}

	statemigrate.Attach(r,
		statemigrate.Version{Steps: []statemigrate.Step{ // 0 to 1
			statemigrate.Move("size", "size_gb"),
			statemigrate.ToInt("size_gb"),
		}},
		statemigrate.Version{Steps: []statemigrate.Step{ // 1 to 2
			statemigrate.Reformat("id", "{name}", "{zone}/{name}"),
		}},
	)

	fmt.Println(r.SchemaVersion)
	upgrade := r.StateUpgraders[0].Upgrade // the SDK calls this for state of version 0
	fmt.Println(upgrade(context.Background(), map[string]any{"size": "20"}, nil))
	fmt.Println(upgrade(context.Background(), map[string]any{"size": "1.5"}, nil))
	// Output:
	// 2
	// map[size_gb:20] <nil>
	// map[] cannot upgrade state from version 0: ToInt at size_gb: the value is not a whole number that fits in an int
}

func ExampleUpgrade() {
	upgrade := statemigrate.Upgrade(
		statemigrate.Split("hosts", ","),
		statemigrate.Rewrite("hosts.*", equiv.FoldCase),
		statemigrate.Dedupe("hosts"),
	)
	fmt.Println(upgrade(context.Background(), map[string]any{"hosts": "Web, db, web"}, nil))
	// Output: map[hosts:[web db]] <nil>
}

func ExampleJSON() {
	from := statemigrate.JSON(
		statemigrate.Version{Steps: []statemigrate.Step{statemigrate.Move("serial", "number")}},
		statemigrate.Version{Steps: []statemigrate.Step{statemigrate.ToString("number")}},
	)
	state, err := from[0](context.Background(), []byte(`{"serial": 9007199254740995}`), nil)
	fmt.Println(string(state), err)
	// Output: {"number":"9007199254740995"} <nil>
}

func ExampleConvertTypes() {
	r := &schema.Resource{Schema: map[string]*schema.Schema{
		"size":      {Type: schema.TypeInt, Optional: true},
		"encrypted": {Type: schema.TypeBool, Optional: true},
	}}
	statemigrate.Attach(r, statemigrate.Version{Steps: []statemigrate.Step{statemigrate.ConvertTypes()}})

	upgrade := r.StateUpgraders[0].Upgrade
	fmt.Println(upgrade(context.Background(), map[string]any{"size": "020", "encrypted": ""}, nil))
	fmt.Println(upgrade(context.Background(), map[string]any{"size": "large"}, nil))
	// Output:
	// map[encrypted:<nil> size:20] <nil>
	// map[] cannot upgrade state from version 0: ConvertTypes at size: the value is not a number
}

func ExampleMove() {
	upgrade := statemigrate.Upgrade(statemigrate.Move("size", "size_gb"))
	fmt.Println(upgrade(context.Background(), map[string]any{"size": 10}, nil))
	fmt.Println(upgrade(context.Background(), map[string]any{"size": 10, "size_gb": 20}, nil))
	// Output:
	// map[size_gb:10] <nil>
	// map[] cannot upgrade state: Move at size_gb: a different value is already there
}

func ExampleIntoBlock() {
	upgrade := statemigrate.Upgrade(statemigrate.IntoBlock("network", "subnet", "ip"))
	fmt.Println(upgrade(context.Background(), map[string]any{"subnet": "a", "ip": "10.0.0.5"}, nil))
	// Output: map[network:[map[ip:10.0.0.5 subnet:a]]] <nil>
}

func ExampleMapToBlocks() {
	upgrade := statemigrate.Upgrade(
		statemigrate.Move("tags", "tag"),
		statemigrate.MapToBlocks("tag", "key", "value"),
	)
	fmt.Println(upgrade(context.Background(), map[string]any{"tags": map[string]any{"team": "web"}}, nil))
	// Output: map[tag:[map[key:team value:web]]] <nil>
}

func ExampleRewrite() {
	upgrade := statemigrate.Upgrade(
		statemigrate.Rewrite("id", equiv.Template("/resourceGroups/{group}/keyVaults/{name}")),
	)
	fmt.Println(upgrade(context.Background(), map[string]any{"id": "/resourcegroups/Web/KeyVaults/Main"}, nil))
	// Output: map[id:/resourceGroups/Web/keyVaults/Main] <nil>
}

func ExampleReformat() {
	upgrade := statemigrate.Upgrade(
		statemigrate.Copy("id", "project"),
		statemigrate.Reformat("project", "{project}/{name}", "{project}"),
		statemigrate.Reformat("id", "{project}/{name}", "projects/{project}/zones/{zone}/disks/{name}"),
	)
	fmt.Println(upgrade(context.Background(), map[string]any{"id": "shop/data", "zone": "z1"}, nil))
	// Output: map[id:projects/shop/zones/z1/disks/data project:shop zone:z1] <nil>
}

func ExampleEmptyToNull() {
	upgrade := statemigrate.Upgrade(statemigrate.EmptyToNull("*"))
	fmt.Println(upgrade(context.Background(), map[string]any{"name": "web", "note": "", "tags": map[string]any{"spare": ""}}, nil))
	// Output: map[name:web note:<nil> tags:map[spare:]] <nil>
}

func ExampleOnlyIf() {
	upgrade := statemigrate.Upgrade(
		statemigrate.OnlyIf("disk.*.type", statemigrate.Is("ssd"),
			statemigrate.Default("disk.*.iops", 3000),
		),
	)
	disks := []any{map[string]any{"type": "hdd"}, map[string]any{"type": "ssd"}}
	fmt.Println(upgrade(context.Background(), map[string]any{"disk": disks}, nil))
	// Output: map[disk:[map[type:hdd] map[iops:3000 type:ssd]]] <nil>
}

func ExampleNot() {
	upgrade := statemigrate.Upgrade(
		statemigrate.OnlyIf("type", statemigrate.Not(statemigrate.Is("ssd")), statemigrate.Remove("iops")),
	)
	fmt.Println(upgrade(context.Background(), map[string]any{"type": "hdd", "iops": 100}, nil))
	// Output: map[type:hdd] <nil>
}

func ExampleFunc() {
	upgrade := statemigrate.Upgrade(
		statemigrate.Func(func(_ context.Context, state map[string]any, _ any) (map[string]any, error) {
			state["enabled"] = state["disabled"] != true
			return state, nil
		}),
		statemigrate.Remove("disabled"),
	)
	fmt.Println(upgrade(context.Background(), map[string]any{"disabled": true}, nil))
	// Output: map[enabled:false] <nil>
}
