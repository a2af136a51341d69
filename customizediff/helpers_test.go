package customizediff_test

import (
	"maps"
	"strings"
	"testing"

	"github.com/hashicorp/terraform-plugin-sdk/v2/helper/customdiff"
	"github.com/hashicorp/terraform-plugin-sdk/v2/helper/schema"

	"github.com/tfschemakit/tfschemakit/customizediff"
	st "github.com/tfschemakit/tfschemakit/internal/testkit/schematest"
	"github.com/tfschemakit/tfschemakit/plantest"
)

// resource gives fields a flag for conditions, and a spare attribute for
// changes that have nothing to do with them.
func resource(fields st.Fields) *schema.Resource {
	fields = maps.Clone(fields)
	fields["flag"], fields["other"] = st.Bool(), st.String()
	return &schema.Resource{Schema: fields}
}

func attach(fields st.Fields, rules ...customizediff.Rule) *schema.Resource {
	return customizediff.Attach(resource(fields), rules...)
}

func build(fields st.Fields, rules ...customizediff.Rule) *schema.Resource {
	r := resource(fields)
	r.CustomizeDiff = customdiff.All(customizediff.Build(rules...))
	return r
}

// runBoth plays the rows with the rules attached, and again with them built.
func runBoth(t *testing.T, fields st.Fields, rules []customizediff.Rule, rows []st.Row) {
	t.Helper()
	t.Run("Attach", func(t *testing.T) { st.Run(t, attach(fields, rules...), st.ForAttach(rows)) })
	t.Run("Build", func(t *testing.T) { st.Run(t, build(fields, rules...), rows) })
}

func rules(all ...customizediff.Rule) []customizediff.Rule { return all }

var flagOn = customizediff.Equals("flag", true)

// play runs one step that may fail, and returns what happened.
func play(t *testing.T, c plantest.Case, step plantest.Step) plantest.Result {
	t.Helper()
	step.Config = st.HCL(step.Config)
	c.Steps = []plantest.Step{step}
	results, err := plantest.Play(t.Context(), c)
	if len(results) == 0 {
		t.Fatal(err)
	}
	return results[0]
}

func lowerCase(s *schema.Schema) {
	s.StateFunc = func(v any) string { return strings.ToLower(v.(string)) }
}
