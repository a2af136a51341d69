package customizediff_test

import (
	"errors"
	"maps"
	"strings"
	"testing"

	"github.com/hashicorp/terraform-plugin-sdk/v2/helper/schema"

	"github.com/tfschemakit/tfschemakit/customizediff"
	st "github.com/tfschemakit/tfschemakit/internal/testkit/schematest"
	"github.com/tfschemakit/tfschemakit/plantest"
)

var (
	ownerAlias    = customizediff.KeyAlias{Attribute: "owner", Map: "v", Key: "owner"}
	defaultLabels = customizediff.DefaultLabels{Labels: "v", All: "all", Defaults: func(any) (map[string]string, bool) {
		return map[string]string{"env": "test"}, true
	}}
)

func TestKeyAliasWithDefaultLabels(t *testing.T) {
	t.Parallel()
	for _, test := range []struct {
		name  string
		rules []customizediff.Rule
		store func(d *schema.ResourceData, remote map[string]string) error
	}{
		{"KeyAlias first", rules(ownerAlias, defaultLabels), ownerAlias.Set},
		{"DefaultLabels first", rules(defaultLabels, ownerAlias), func(d *schema.ResourceData, remote map[string]string) error {
			return defaultLabels.Set(d, nil, remote)
		}},
		{"both Set methods", rules(defaultLabels, ownerAlias), func(d *schema.ResourceData, remote map[string]string) error {
			return errors.Join(defaultLabels.Set(d, nil, remote), ownerAlias.Set(d, remote))
		}},
	} {
		t.Run(test.name, func(t *testing.T) {
			t.Parallel()
			// The API converts each value to lower case.
			remote := make(map[string]string)
			api := &recorder{read: func(d *schema.ResourceData) error { return test.store(d, remote) }}
			api.respond = func(d *schema.ResourceData) error {
				clear(remote)
				for key, value := range defaultLabels.Merged(d, nil) {
					remote[key] = strings.ToLower(value)
				}
				return api.read(d)
			}
			newStep := func(config string, expected plantest.Outcome, owner string) plantest.Step {
				return plantest.Step{Config: st.HCL(config), Want: expected, Check: func(t testing.TB, _ plantest.Result) {
					if expected := map[string]string{"env": "test", "team": "red", "owner": owner}; !maps.Equal(remote, expected) {
						t.Errorf("the API has %v, expected %v", remote, expected)
					}
				}}
			}
			r := api.newResource(st.Map(folded))
			r.Schema["owner"], r.Schema["all"] = st.String(), st.Map(st.ComputedOnly)
			drift := newStep(`v = {team = "Red", owner = "Bo"}`, plantest.Update(), "bo")
			drift.Drift = func() { remote["owner"] = "cy" }
			st.Play(t, customizediff.Attach(r, test.rules...),
				newStep(`owner = "Al"; v = {team = "Red"}`, plantest.Create(), "al"),
				newStep(`owner = "AL"; v = {team = "RED"}`, plantest.NoChange(), "al"),
				newStep(`owner = "Bo"; v = {team = "Red"}`, plantest.Replace("owner"), "bo"),
				newStep(`v = {team = "Red", owner = "BO"}`, plantest.Update(), "bo"),
				drift,
				newStep(`owner = "bo"; v = {team = "Red"}`, plantest.Update(), "bo"),
			)
		})
	}
}

func TestSensitiveValue_CopyToPlainAttributeIsRejected(t *testing.T) {
	t.Parallel()
	nested := defaultLabels
	nested.Labels = "v.0.labels"
	for _, test := range []struct {
		name       string
		fields     st.Fields
		rule       customizediff.Rule
		isRejected bool
	}{
		{"KeyAlias, sensitive attribute", st.Fields{"owner": st.String(st.Sensitive), "v": st.Map()}, ownerAlias, true},
		{"KeyAlias, both sensitive", st.Fields{"owner": st.String(st.Sensitive), "v": st.Map(st.Sensitive)}, ownerAlias, false},
		{"DefaultLabels, sensitive labels", st.Fields{"v": st.Map(st.Sensitive), "all": st.Map(st.ComputedOnly)}, defaultLabels, true},
		{"DefaultLabels, sensitive block", st.Fields{"v": st.Blocks(st.Fields{"labels": st.Map()}, st.Single, st.Sensitive), "all": st.Map(st.ComputedOnly)}, nested, true},
		{"DefaultLabels, both sensitive", st.Fields{"v": st.Map(st.Sensitive), "all": st.Map(st.ComputedOnly, st.Sensitive)}, defaultLabels, false},
	} {
		message := st.PanicText(func() { attach(test.fields, test.rule) })
		if strings.Contains(strings.ToLower(message), "sensitive") != test.isRejected {
			t.Errorf("%s: expected a rejection: %t, got the panic %q", test.name, test.isRejected, message)
		}
	}
}
