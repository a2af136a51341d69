package fwequiv_test

import (
	"context"
	"fmt"
	"strings"

	"github.com/hashicorp/terraform-plugin-framework/resource"
	"github.com/hashicorp/terraform-plugin-framework/resource/schema"
	"github.com/hashicorp/terraform-plugin-framework/resource/schema/planmodifier"
	"github.com/hashicorp/terraform-plugin-framework/schema/validator"
	"github.com/hashicorp/terraform-plugin-framework/types"

	"github.com/tfschemakit/tfschemakit/equiv"
	"github.com/tfschemakit/tfschemakit/fwequiv"
	"github.com/tfschemakit/tfschemakit/plantest"
	"github.com/tfschemakit/tfschemakit/plantest/fwtest"
	"github.com/tfschemakit/tfschemakit/rule"
)

func ExampleAttach() {
	s := schema.Schema{Attributes: map[string]schema.Attribute{
		"id":       schema.StringAttribute{Computed: true},
		"name":     schema.StringAttribute{Required: true, PlanModifiers: []planmodifier.String{fwequiv.By(equiv.FoldCase)}},
		"size":     schema.Int64Attribute{Required: true},
		"revision": schema.Int64Attribute{Computed: true},
	}}
	// fwtest.Stub stands in for your own resource.
	newResource := func() resource.Resource {
		return fwequiv.Attach(fwtest.Stub(s), rule.ReplaceOn(rule.Decreased, "size"))
	}

	results, err := plantest.Play(context.Background(), plantest.Case{Server6: fwtest.Server(newResource), Steps: []plantest.Step{
		{PlanOnly: true, State: `{"name": "data", "size": 20, "revision": 1}`, Config: "name = \"DATA\"\nsize = 20"},
		{PlanOnly: true, Config: "name = \"data\"\nsize = 30"},
		{PlanOnly: true, Config: "name = \"data\"\nsize = 10"},
	}})
	if err != nil {
		panic(err)
	}
	for _, result := range results {
		fmt.Println(result.Action)
	}
	// Output:
	// no change
	// update
	// replace
}

// The disks are compared by name, so a small disk in front does not read as shrinking.
func ExampleKey() {
	s := schema.Schema{Attributes: map[string]schema.Attribute{
		"id": schema.StringAttribute{Computed: true},
		"disks": schema.ListNestedAttribute{
			Required:      true,
			PlanModifiers: []planmodifier.List{fwequiv.IgnoreOrder(fwequiv.Key("name"))},
			NestedObject: schema.NestedAttributeObject{Attributes: map[string]schema.Attribute{
				"name": schema.StringAttribute{Required: true},
				"size": schema.Int64Attribute{Required: true},
			}},
		},
	}}
	// fwtest.Stub stands in for your own resource.
	newResource := func() resource.Resource {
		return fwequiv.Attach(fwtest.Stub(s), rule.ReplaceOn(rule.Decreased, "disks.*.size"))
	}

	results, err := plantest.Play(context.Background(), plantest.Case{Server6: fwtest.Server(newResource), Steps: []plantest.Step{
		{PlanOnly: true, State: `{"disks": [{"name": "data", "size": 50}]}`, Config: `disks = [{name = "swap", size = 1}, {name = "data", size = 50}]`},
		{PlanOnly: true, Config: `disks = [{name = "swap", size = 99}, {name = "data", size = 40}]`},
	}})
	if err != nil {
		panic(err)
	}
	for _, result := range results {
		fmt.Println(result.Action)
	}
	// Output:
	// update
	// replace
}

func ExampleWhen() {
	s := schema.Schema{Attributes: map[string]schema.Attribute{
		"id":      schema.StringAttribute{Computed: true},
		"managed": schema.BoolAttribute{Optional: true},
		"host": schema.StringAttribute{
			Optional:      true,
			PlanModifiers: []planmodifier.String{fwequiv.When(rule.Equals("managed", true), fwequiv.By(equiv.FoldCase))},
		},
	}}
	// fwtest.Stub stands in for your own resource.
	newResource := func() resource.Resource { return fwequiv.Attach(fwtest.Stub(s)) }

	results, err := plantest.Play(context.Background(), plantest.Case{Server6: fwtest.Server(newResource), Steps: []plantest.Step{
		{PlanOnly: true, State: `{"managed": true, "host": "db"}`, Config: "managed = true\nhost = \"DB\""},
		{PlanOnly: true, Config: "managed = unknown(true)\nhost = \"DB\""},
	}})
	if err != nil {
		panic(err)
	}
	for _, result := range results {
		fmt.Println(result.Action)
	}
	// Output:
	// no change
	// update
}

func ExampleMatchingWith() {
	s := schema.Schema{Attributes: map[string]schema.Attribute{
		"id":   schema.StringAttribute{Computed: true},
		"zone": schema.StringAttribute{Required: true},
		"name": schema.StringAttribute{
			Required:      true,
			PlanModifiers: []planmodifier.String{fwequiv.MatchingWith("zone", equiv.NameInZone)},
		},
	}}
	// fwtest.Stub stands in for your own resource.
	newResource := func() resource.Resource { return fwequiv.Attach(fwtest.Stub(s)) }

	results, err := plantest.Play(context.Background(), plantest.Case{Server6: fwtest.Server(newResource), Steps: []plantest.Step{
		{PlanOnly: true, State: `{"zone": "example.com", "name": "www.example.com."}`, Config: "zone = \"example.com\"\nname = \"www\""},
		{PlanOnly: true, Config: "zone = \"example.com\"\nname = \"mail\""},
	}})
	if err != nil {
		panic(err)
	}
	for _, result := range results {
		fmt.Println(result.Action)
	}
	// Output:
	// no change
	// update
}

func ExampleOmittedIs() {
	s := schema.Schema{Attributes: map[string]schema.Attribute{
		"id": schema.StringAttribute{Computed: true},
		"port": schema.Int64Attribute{
			Optional:      true,
			Computed:      true,
			PlanModifiers: []planmodifier.Int64{fwequiv.OmittedIs(443)},
		},
	}}
	// fwtest.Stub stands in for your own resource.
	newResource := func() resource.Resource { return fwequiv.Attach(fwtest.Stub(s)) }

	results, err := plantest.Play(context.Background(), plantest.Case{Server6: fwtest.Server(newResource), Steps: []plantest.Step{
		{PlanOnly: true, State: `{"port": 443}`, Config: `port = null`},
		{PlanOnly: true, Config: `port = 8443`},
	}})
	if err != nil {
		panic(err)
	}
	for _, result := range results {
		fmt.Println(result.Action)
	}
	// Output:
	// no change
	// update
}

func ExampleOmittedKeeps() {
	s := schema.Schema{Attributes: map[string]schema.Attribute{
		"id": schema.StringAttribute{Computed: true},
		"zone": schema.StringAttribute{
			Optional:      true,
			Computed:      true,
			PlanModifiers: []planmodifier.String{fwequiv.OmittedKeeps()},
		},
	}}
	// fwtest.Stub stands in for your own resource.
	newResource := func() resource.Resource { return fwequiv.Attach(fwtest.Stub(s)) }

	results, err := plantest.Play(context.Background(), plantest.Case{Server6: fwtest.Server(newResource), Steps: []plantest.Step{
		{PlanOnly: true, State: `{"zone": "a"}`, Config: `zone = null`},
		{PlanOnly: true, Config: `zone = "b"`},
	}})
	if err != nil {
		panic(err)
	}
	for _, result := range results {
		fmt.Println(result.Action)
	}
	// Output:
	// no change
	// update
}

func ExampleOmittedBlockIsDefault() {
	s := schema.Schema{Attributes: map[string]schema.Attribute{
		"id": schema.StringAttribute{Computed: true},
		"logging": schema.SingleNestedAttribute{
			Optional:      true,
			PlanModifiers: []planmodifier.Object{fwequiv.RequiresReplace(fwequiv.OmittedBlockIsDefault())},
			Attributes: map[string]schema.Attribute{
				"days": schema.Int64Attribute{Optional: true, PlanModifiers: []planmodifier.Int64{fwequiv.OmittedIs(7)}},
			},
		},
	}}
	// fwtest.Stub stands in for your own resource.
	newResource := func() resource.Resource { return fwequiv.Attach(fwtest.Stub(s)) }

	results, err := plantest.Play(context.Background(), plantest.Case{Server6: fwtest.Server(newResource), Steps: []plantest.Step{
		{PlanOnly: true, State: `{}`, Config: `logging = {days = 7}`},
		{PlanOnly: true, Config: `logging = {days = 30}`},
	}})
	if err != nil {
		panic(err)
	}
	for _, result := range results {
		fmt.Println(result.Action)
	}
	// Output:
	// update
	// replace
}

func ExampleOmittedBlockIsZero() {
	s := schema.Schema{Attributes: map[string]schema.Attribute{
		"id": schema.StringAttribute{Computed: true},
		"limits": schema.SingleNestedAttribute{
			Optional:      true,
			PlanModifiers: []planmodifier.Object{fwequiv.RequiresReplace(fwequiv.OmittedBlockIsZero())},
			Attributes: map[string]schema.Attribute{
				"cpu": schema.Int64Attribute{Optional: true},
			},
		},
	}}
	// fwtest.Stub stands in for your own resource.
	newResource := func() resource.Resource { return fwequiv.Attach(fwtest.Stub(s)) }

	results, err := plantest.Play(context.Background(), plantest.Case{Server6: fwtest.Server(newResource), Steps: []plantest.Step{
		{PlanOnly: true, State: `{}`, Config: `limits = {cpu = 0}`},
		{PlanOnly: true, Config: `limits = {cpu = 2}`},
	}})
	if err != nil {
		panic(err)
	}
	for _, result := range results {
		fmt.Println(result.Action)
	}
	// Output:
	// update
	// replace
}

func ExampleIgnoreDisabledBlock() {
	s := schema.Schema{Attributes: map[string]schema.Attribute{
		"id": schema.StringAttribute{Computed: true},
		"backup": schema.SingleNestedAttribute{
			Optional:      true,
			PlanModifiers: []planmodifier.Object{fwequiv.RequiresReplace(fwequiv.IgnoreDisabledBlock("enabled"))},
			Attributes: map[string]schema.Attribute{
				"enabled": schema.BoolAttribute{Optional: true},
				"days":    schema.Int64Attribute{Optional: true},
			},
		},
	}}
	// fwtest.Stub stands in for your own resource.
	newResource := func() resource.Resource { return fwequiv.Attach(fwtest.Stub(s)) }

	results, err := plantest.Play(context.Background(), plantest.Case{Server6: fwtest.Server(newResource), Steps: []plantest.Step{
		{PlanOnly: true, State: `{}`, Config: `backup = {enabled = false, days = 30}`},
		{PlanOnly: true, Config: `backup = {enabled = true, days = 30}`},
	}})
	if err != nil {
		panic(err)
	}
	for _, result := range results {
		fmt.Println(result.Action)
	}
	// Output:
	// update
	// replace
}

func ExampleIgnoreKeyPrefixes() {
	s := schema.Schema{Attributes: map[string]schema.Attribute{
		"id": schema.StringAttribute{Computed: true},
		"labels": schema.MapAttribute{
			ElementType:   types.StringType,
			Optional:      true,
			PlanModifiers: []planmodifier.Map{fwequiv.IgnoreKeyPrefixes("sys/")},
		},
	}}
	// fwtest.Stub stands in for your own resource.
	newResource := func() resource.Resource { return fwequiv.Attach(fwtest.Stub(s)) }

	results, err := plantest.Play(context.Background(), plantest.Case{Server6: fwtest.Server(newResource), Steps: []plantest.Step{
		{PlanOnly: true, State: `{"labels": {"team": "a", "sys/owner": "cloud"}}`, Config: `labels = {team = "a"}`},
		{PlanOnly: true, Config: `labels = {}`},
	}})
	if err != nil {
		panic(err)
	}
	for _, result := range results {
		fmt.Println(result.Action)
	}
	// Output:
	// no change
	// update
}

func ExampleAtKey() {
	s := schema.Schema{Attributes: map[string]schema.Attribute{
		"id": schema.StringAttribute{Computed: true},
		"labels": schema.MapAttribute{
			ElementType:   types.StringType,
			Optional:      true,
			PlanModifiers: []planmodifier.Map{fwequiv.AtKey("env", fwequiv.By(equiv.FoldCase))},
		},
	}}
	// fwtest.Stub stands in for your own resource.
	newResource := func() resource.Resource { return fwequiv.Attach(fwtest.Stub(s)) }

	results, err := plantest.Play(context.Background(), plantest.Case{Server6: fwtest.Server(newResource), Steps: []plantest.Step{
		{PlanOnly: true, State: `{"labels": {"env": "prod", "team": "a"}}`, Config: `labels = {env = "PROD", team = "a"}`},
		{PlanOnly: true, Config: `labels = {env = "prod", team = "A"}`},
	}})
	if err != nil {
		panic(err)
	}
	for _, result := range results {
		fmt.Println(result.Action)
	}
	// Output:
	// no change
	// update
}

func ExampleIgnoreKeys() {
	s := schema.Schema{Attributes: map[string]schema.Attribute{
		"id": schema.StringAttribute{Computed: true},
		"labels": schema.MapAttribute{
			ElementType:   types.StringType,
			Optional:      true,
			PlanModifiers: []planmodifier.Map{fwequiv.IgnoreKeys("owner")},
		},
	}}
	// fwtest.Stub stands in for your own resource.
	newResource := func() resource.Resource { return fwequiv.Attach(fwtest.Stub(s)) }

	results, err := plantest.Play(context.Background(), plantest.Case{Server6: fwtest.Server(newResource), Steps: []plantest.Step{
		{PlanOnly: true, State: `{"labels": {"owner": "cloud"}}`, Config: `labels = {}`},
		{PlanOnly: true, Config: `labels = {owner = "me"}`},
	}})
	if err != nil {
		panic(err)
	}
	for _, result := range results {
		fmt.Println(result.Action)
	}
	// Output:
	// no change
	// update
}

func ExampleIgnoreKeysFunc() {
	s := schema.Schema{Attributes: map[string]schema.Attribute{
		"id": schema.StringAttribute{Computed: true},
		"labels": schema.MapAttribute{
			ElementType:   types.StringType,
			Optional:      true,
			PlanModifiers: []planmodifier.Map{fwequiv.IgnoreKeysFunc(func(key string) bool { return strings.Contains(key, ":") })},
		},
	}}
	// fwtest.Stub stands in for your own resource.
	newResource := func() resource.Resource { return fwequiv.Attach(fwtest.Stub(s)) }

	results, err := plantest.Play(context.Background(), plantest.Case{Server6: fwtest.Server(newResource), Steps: []plantest.Step{
		{PlanOnly: true, State: `{"labels": {"cloud:stack": "s"}}`, Config: `labels = {}`},
	}})
	if err != nil {
		panic(err)
	}
	for _, result := range results {
		fmt.Println(result.Action)
	}
	// Output:
	// no change
}

func ExampleIgnoreExtra() {
	s := schema.Schema{Attributes: map[string]schema.Attribute{
		"id": schema.StringAttribute{Computed: true},
		"groups": schema.ListAttribute{
			ElementType:   types.StringType,
			Optional:      true,
			PlanModifiers: []planmodifier.List{fwequiv.IgnoreExtra(func(group string) bool { return group == "default" })},
		},
	}}
	// fwtest.Stub stands in for your own resource.
	newResource := func() resource.Resource { return fwequiv.Attach(fwtest.Stub(s)) }

	results, err := plantest.Play(context.Background(), plantest.Case{Server6: fwtest.Server(newResource), Steps: []plantest.Step{
		{PlanOnly: true, State: `{"groups": ["default", "web"]}`, Config: `groups = ["web"]`},
		{PlanOnly: true, Config: `groups = []`},
	}})
	if err != nil {
		panic(err)
	}
	for _, result := range results {
		fmt.Println(result.Action)
	}
	// Output:
	// no change
	// update
}

func ExampleIgnoreAfterCreate() {
	s := schema.Schema{Attributes: map[string]schema.Attribute{
		"id": schema.StringAttribute{Computed: true},
		"first_password": schema.StringAttribute{
			Required:      true,
			PlanModifiers: []planmodifier.String{fwequiv.IgnoreAfterCreate()},
		},
	}}
	// fwtest.Stub stands in for your own resource.
	newResource := func() resource.Resource { return fwequiv.Attach(fwtest.Stub(s)) }

	results, err := plantest.Play(context.Background(), plantest.Case{Server6: fwtest.Server(newResource), Steps: []plantest.Step{
		{PlanOnly: true, State: `{"first_password": "one"}`, Config: `first_password = "two"`},
	}})
	if err != nil {
		panic(err)
	}
	for _, result := range results {
		fmt.Println(result.Action)
	}
	// Output:
	// no change
}

// The state is as an import leaves it, since the API does not return the image.
func ExampleIgnoreUnrecorded() {
	s := schema.Schema{Attributes: map[string]schema.Attribute{
		"id": schema.StringAttribute{Computed: true},
		"image": schema.StringAttribute{
			Required:      true,
			PlanModifiers: []planmodifier.String{fwequiv.RequiresReplace(fwequiv.IgnoreUnrecorded())},
		},
	}}
	// fwtest.Stub stands in for your own resource.
	newResource := func() resource.Resource { return fwequiv.Attach(fwtest.Stub(s)) }

	results, err := plantest.Play(context.Background(), plantest.Case{Server6: fwtest.Server(newResource), Steps: []plantest.Step{
		{PlanOnly: true, State: `{"image": null}`, Config: `image = "debian"`},
	}})
	if err != nil {
		panic(err)
	}
	for _, result := range results {
		fmt.Println(result.Action)
	}
	// Output:
	// update
}

func ExampleIgnoreWhile() {
	s := schema.Schema{Attributes: map[string]schema.Attribute{
		"id":        schema.StringAttribute{Computed: true},
		"autoscale": schema.BoolAttribute{Optional: true},
		"nodes":     schema.Int64Attribute{Optional: true, PlanModifiers: []planmodifier.Int64{fwequiv.IgnoreWhile("autoscale", true)}},
	}}
	// fwtest.Stub stands in for your own resource.
	newResource := func() resource.Resource { return fwequiv.Attach(fwtest.Stub(s)) }

	results, err := plantest.Play(context.Background(), plantest.Case{Server6: fwtest.Server(newResource), Steps: []plantest.Step{
		{PlanOnly: true, State: `{"autoscale": true, "nodes": 7}`, Config: "autoscale = true\nnodes = 3"},
	}})
	if err != nil {
		panic(err)
	}
	for _, result := range results {
		fmt.Println(result.Action)
	}
	// Output:
	// no change
}

func ExampleIgnoreUnless() {
	s := schema.Schema{Attributes: map[string]schema.Attribute{
		"id":   schema.StringAttribute{Computed: true},
		"type": schema.StringAttribute{Required: true},
		"iops": schema.Int64Attribute{Optional: true, PlanModifiers: []planmodifier.Int64{fwequiv.IgnoreUnless("type", "io1", "io2")}},
	}}
	// fwtest.Stub stands in for your own resource.
	newResource := func() resource.Resource { return fwequiv.Attach(fwtest.Stub(s)) }

	results, err := plantest.Play(context.Background(), plantest.Case{Server6: fwtest.Server(newResource), Steps: []plantest.Step{
		{PlanOnly: true, State: `{"type": "gp2", "iops": 100}`, Config: "type = \"gp2\"\niops = 3000"},
	}})
	if err != nil {
		panic(err)
	}
	for _, result := range results {
		fmt.Println(result.Action)
	}
	// Output:
	// no change
}

func ExampleIgnoreWhileSet() {
	s := schema.Schema{Attributes: map[string]schema.Attribute{
		"id":        schema.StringAttribute{Computed: true},
		"max_nodes": schema.Int64Attribute{Optional: true},
		"nodes":     schema.Int64Attribute{Optional: true, PlanModifiers: []planmodifier.Int64{fwequiv.IgnoreWhileSet("max_nodes")}},
	}}
	// fwtest.Stub stands in for your own resource.
	newResource := func() resource.Resource { return fwequiv.Attach(fwtest.Stub(s)) }

	results, err := plantest.Play(context.Background(), plantest.Case{Server6: fwtest.Server(newResource), Steps: []plantest.Step{
		{PlanOnly: true, State: `{"max_nodes": 9, "nodes": 7}`, Config: "max_nodes = 9\nnodes = 3"},
	}})
	if err != nil {
		panic(err)
	}
	for _, result := range results {
		fmt.Println(result.Action)
	}
	// Output:
	// no change
}

func ExampleValid() {
	timeout := schema.StringAttribute{Optional: true, Validators: []validator.String{fwequiv.Valid(equiv.Duration)}}

	for _, text := range []string{"90s", "soon"} {
		var resp validator.StringResponse
		timeout.Validators[0].ValidateString(context.Background(), validator.StringRequest{ConfigValue: types.StringValue(text)}, &resp)
		fmt.Println(text, "is refused:", resp.Diagnostics.HasError())
	}
	// Output:
	// 90s is refused: false
	// soon is refused: true
}
