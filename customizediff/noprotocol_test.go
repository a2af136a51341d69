package customizediff_test

import (
	"fmt"
	"strings"
	"testing"

	"github.com/hashicorp/terraform-plugin-sdk/v2/helper/schema"
	"github.com/hashicorp/terraform-plugin-sdk/v2/terraform"

	"github.com/tfschemakit/tfschemakit/customizediff"
	"github.com/tfschemakit/tfschemakit/diffsuppress"
	"github.com/tfschemakit/tfschemakit/equiv"
	st "github.com/tfschemakit/tfschemakit/internal/testkit/schematest"
)

// diffDirectly calls Resource.Diff with no raw state, and says what came of it.
func diffDirectly(t *testing.T, r *schema.Resource, state, config object, rawConfig bool) string {
	t.Helper()
	state["id"] = "one"
	stored, err := schema.JSONMapToStateValue(state, r.CoreConfigSchema())
	if err != nil {
		t.Fatal(err)
	}
	instance, err := r.ShimInstanceStateFromValue(stored)
	if err == nil && rawConfig {
		instance.RawPlan = stored
		instance.RawConfig, err = schema.JSONMapToStateValue(config, r.CoreConfigSchema())
	}
	if err != nil {
		t.Fatal(err)
	}
	switch diff, err := r.Diff(t.Context(), instance, terraform.NewResourceConfigRaw(config), nil); {
	case err != nil:
		return fmt.Sprint(err)
	case diff.Empty():
		return "no change"
	case diff.RequiresNew():
		return "replace"
	}
	return "update"
}

func TestResourceDiff_RulesWithNoRawState(t *testing.T) {
	t.Parallel()
	fields := st.Fields{
		"size": st.Int(), "locked": st.Bool(), "labels": st.Map(), "all": st.Map(st.ComputedOnly),
		"v": st.Blocks(st.Fields{"name": st.String(folded), "size": st.Int()}, unordered),
	}
	all := rules(
		customizediff.PairBy("v", "name", nil), customizediff.ForceNewOn(customizediff.Decreased, "size", "v.*.size"),
		customizediff.Forbid(customizediff.TurnedOff, "stay locked", "locked"),
		customizediff.Conflicts("flag", "other"),
		customizediff.DefaultLabels{Labels: "labels", All: "all", Defaults: func(any) (map[string]string, bool) { return nil, true }},
	)
	disks := func(first, second string, size int) []any {
		return []any{object{"name": first, "size": 5}, object{"name": second, "size": size}}
	}
	for _, test := range []struct {
		state, config object
		want          string
	}{
		{object{"size": 4}, object{"size": 1}, "replace"},
		{object{"size": 4}, object{"size": 5}, "update"},
		{object{"locked": true}, object{"locked": false}, "stay locked"},
		{object{}, object{"flag": true, "other": "x"}, "cannot be set together"},
		{object{"labels": object{"k": "1"}, "all": object{"k": "1"}}, object{"labels": object{"k": "1"}}, "no change"},
		{object{"v": disks("A", "B", 5)}, object{"v": disks("b", "a", 5)}, "no change"},
		{object{"v": disks("A", "B", 5)}, object{"v": disks("b", "a", 4)}, "replace"},
	} {
		for _, r := range []*schema.Resource{attach(fields, all...), build(fields, all...)} {
			for _, rawConfig := range []bool{true, false} {
				if got := diffDirectly(t, r, test.state, test.config, rawConfig); !strings.Contains(got, test.want) {
					t.Errorf("%v to %v, raw config %t: got %q, expected %q", test.state, test.config, rawConfig, got, test.want)
				}
			}
		}
	}
}

func TestStringSuppressorsNeedNoRawValues(t *testing.T) {
	t.Parallel()
	fields := st.Fields{
		"key":     st.String(st.Suppress(diffsuppress.TrimSpace)),
		"version": st.String(st.Suppress(diffsuppress.Matching(equiv.PartialVersion))),
		"labels":  st.Map(folded),
	}
	for _, test := range []struct {
		state, config object
		want          string
	}{
		{object{"key": "k"}, object{"key": "k\n"}, "no change"},
		{object{"key": "k"}, object{"key": "l\n"}, "update"},
		{object{"labels": object{"a.b": "x"}}, object{"labels": object{"a.b": "X"}}, "no change"},
		{object{"version": "1.2.9"}, object{"version": "1.2"}, "no change"},
		{object{"version": "1.2"}, object{"version": "1.2.9"}, "update"},
	} {
		for _, r := range []*schema.Resource{resource(fields), attach(fields)} {
			for _, rawConfig := range []bool{true, false} {
				if got := diffDirectly(t, r, test.state, test.config, rawConfig); got != test.want {
					t.Errorf("%v to %v, raw config %t: got %q, want %q", test.state, test.config, rawConfig, got, test.want)
				}
			}
		}
	}
}

func TestResourceDiff_SuppressorsWithNoRawConfig(t *testing.T) {
	t.Parallel()
	disks := st.Blocks(st.Fields{"kind": st.String(st.ForceNew), "size": st.Int()}, unordered)
	newDisks := func(first, second string, size int) []any {
		return []any{object{"kind": first, "size": 1}, object{"kind": second, "size": size}}
	}
	for _, test := range []struct {
		v             *schema.Schema
		state, config any
		expected      string
	}{
		{st.Strings(unordered), []any{"a", "b"}, []any{"b", "a"}, "no change"},
		{st.Strings(unordered), []any{"a", "b"}, []any{"b", "c"}, "update"},
		{st.Strings(unordered), []any{"a", "b"}, []any{"b", "74D93920-ED26-11E3-AC10-0800200C9A66"}, "update"},
		{st.Strings(unordered), []any{"a"}, nil, "update"},
		{st.Int(st.Suppress(diffsuppress.OmittedIs(4))), 4, nil, "no change"},
		{st.Int(st.Suppress(diffsuppress.OmittedIs(4))), 5, nil, "update"},
		{st.Map(st.Suppress(diffsuppress.IgnoreKeys("sys"))), object{"sys": "1", "k": "1"}, object{"k": "1"}, "no change"},
		{st.Float(st.Suppress(diffsuppress.IgnoreWhile("flag", false))), 1.5, 2.5, "no change"},
		{disks, newDisks("a", "b", 1), newDisks("b", "a", 1), "no change"},
		{disks, newDisks("a", "b", 1), newDisks("a", "b", 2), "update"},
		{disks, newDisks("a", "b", 1), newDisks("a", "c", 1), "replace"},
	} {
		fields := st.Fields{"v": test.v}
		for name, r := range map[string]*schema.Resource{"without Attach": resource(fields), "Attach": attach(fields)} {
			config := object{}
			if test.config != nil {
				config["v"] = test.config
			}
			if got := diffDirectly(t, r, object{"v": test.state}, config, false); got != test.expected {
				t.Errorf("%s, %v to %v: got %q, expected %q", name, test.state, test.config, got, test.expected)
			}
		}
	}
}
