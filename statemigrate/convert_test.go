package statemigrate_test

import (
	"strings"
	"testing"

	"github.com/hashicorp/terraform-plugin-sdk/v2/helper/schema"

	"github.com/tfschemakit/tfschemakit/equiv"
	st "github.com/tfschemakit/tfschemakit/internal/testkit/schematest"
	"github.com/tfschemakit/tfschemakit/plantest"
	sm "github.com/tfschemakit/tfschemakit/statemigrate"
)

func TestConvertTypes(t *testing.T) {
	t.Parallel()
	t.Run("builtin", func(t *testing.T) { planConversions(t, plantest.Builtin, false) })
	t.Run("CLIs", func(t *testing.T) {
		for _, engine := range plantest.CLIs(t) {
			planConversions(t, engine, true)
		}
	})
}

func planConversions(t *testing.T, engine plantest.Engine, firstRowOnly bool) {
	noChange := plantest.NoChange()
	for _, test := range []struct {
		laterSteps []sm.Step
		row        st.Row
	}{
		{nil, st.Row{
			Reason: "every conversion",
			State:  `{"size":" 9007199254740995","ratio":"0.5","boot":"True","name":7,"ports":["443","80"],"limits":{"a":"1"},"disk":{"gb":"2"},"removed":"x"}`,
			Config: `size = 9007199254740995; ratio = 0.5; boot = true; name = "7"; ports = [80, 443]; limits = { a = 1 }; disk { gb = 2 }`, Want: noChange,
		}},
		{nil, st.Row{Reason: "omitted values", State: `{"size":"","boot":"","ports":"","disk":{},"name":[]}`, Want: noChange}},
		{nil, st.Row{Reason: "list of one string", State: `{"name":["a"]}`, Config: `name = "a"`, Want: noChange}},
		{nil, st.Row{Reason: "fraction", State: `{"disk":[{"gb":"1.5"}]}`, Want: plantest.Error("ConvertTypes at disk.0.gb: the value is not a whole number")}},
		{nil, st.Row{Reason: "fraction in a number", State: `{"size":1.5}`, Want: plantest.Error("ConvertTypes at size")}},
		{nil, st.Row{Reason: "not a bool", State: `{"boot":"yes"}`, Want: plantest.Error("ConvertTypes at boot")}},
		{nil, st.Row{Reason: "two elements", State: `{"name":["a","b"]}`, Want: plantest.Error("expected at most 1 element, got 2")}},
		{nil, st.Row{Reason: "duplicate in a set", State: `{"ports":["1","01"]}`, Want: plantest.Error("ports.1: a set cannot contain a duplicate")}},
		{nil, st.Row{Reason: "string for a list", State: `{"ports":"1,2"}`, Want: plantest.Error("expected a list, got a string")}},
		{nil, st.Row{Reason: "map for a string", State: `{"name":{"a":1}}`, Want: plantest.Error("expected a string, number or bool, got a map")}},
		{nil, st.Row{Reason: "map key that the block lacks", State: `{"disk":{"gb":"1","zone":"a"}}`, Want: plantest.Error("the block has no attribute")}},
		{[]sm.Step{sm.OnlyIf("bytes", sm.Is(1), sm.Default("name", "small")), sm.Move("bytes", "size")},
			st.Row{Reason: "renamed later", State: `{"bytes":"1"}`, Config: `size = 1; name = "small"`, Want: noChange}},
		{[]sm.Step{sm.OutOfBlock("options")}, st.Row{Reason: "moved out of a block later", State: `{"options":[{"boot":""}]}`, Want: noChange}},
		{[]sm.Step{sm.Split("ports", ",")}, st.Row{Reason: "split later", State: `{"ports":"1,2"}`, Config: `ports = [1, 2]`, Want: noChange}},
		{[]sm.Step{sm.Rewrite("size", equiv.Quantity), sm.ToInt("size")}, st.Row{Reason: "rewritten later", State: `{"size":"1Ki"}`, Config: `size = 1024`, Want: noChange}},
		{[]sm.Step{sm.Remove("size")}, st.Row{Reason: "removed later", State: `{"size":"large"}`, Want: noChange}},
		{[]sm.Step{sm.OnlyIf("boot", sm.Is(true), sm.Move("name", "size"))},
			st.Row{Reason: "moved later under a condition", State: `{"name":"007"}`, Config: `name = "007"`, Want: noChange}},
	} {
		r := resource(st.Fields{
			"size": st.Int(), "ratio": st.Float(), "boot": st.Bool(), "name": st.String(),
			"ports":  {Type: schema.TypeSet, Optional: true, Elem: &schema.Schema{Type: schema.TypeInt}},
			"limits": {Type: schema.TypeMap, Optional: true, Elem: &schema.Schema{Type: schema.TypeInt}},
			"disk":   blocks(st.Fields{"gb": st.Int()}),
		})
		st.RunOn(t, engine, sm.Attach(r, version(sm.ConvertTypes()), version(test.laterSteps...)), []st.Row{test.row})
		if firstRowOnly {
			return
		}
	}
}

func TestConvertTypesRequiresSchema(t *testing.T) {
	t.Parallel()
	if message := st.PanicText(func() { sm.Upgrade(sm.ConvertTypes()) }); !strings.Contains(message, "use Attach") {
		t.Errorf("Upgrade: got the panic %q", message)
	}
	_, err := sm.JSON(version(sm.ConvertTypes()))[0](t.Context(), []byte(`{}`), nil)
	if err == nil || !strings.Contains(err.Error(), "the schema is unknown") {
		t.Errorf("JSON: got the error %v", err)
	}
}
