package rule_test

import (
	"strings"
	"testing"

	"github.com/hashicorp/terraform-plugin-sdk/v2/helper/schema"

	"github.com/tfschemakit/tfschemakit/customizediff"
	"github.com/tfschemakit/tfschemakit/equiv"
	st "github.com/tfschemakit/tfschemakit/internal/testkit/schematest"
	"github.com/tfschemakit/tfschemakit/rule"
)

func TestInvalidRules_Rejected(t *testing.T) {
	t.Parallel()
	for expected, invalid := range map[string]rule.Rule{
		"Warn has a rule that reports no error":  rule.Warn(rule.ReplaceIf(rule.Always, "name")),
		"Imported needs the framework":           rule.ReplaceIf(rule.Imported, "name"),
		"list TrackWriteOnly before this rule":   rule.ReplaceOn(rule.AnyChange, "password"),
		`path "name" is not write-only`:          rule.TrackWriteOnly("name", "digest"),
		"cannot have that attribute as an input": rule.SetFrom("digest", buildSlug, "digest"),
		"use TrackWriteOnly":                     rule.SetFrom("digest", buildSlug, "password"),
		`copies the sensitive "token"`:           rule.SetFrom("digest", buildSlug, "token"),
		`mark "name" sensitive`:                  rule.Renamed{From: "token", To: "name"},
		"must name one value, or share its *":    rule.SetFrom("digest", buildSlug, "zones.*"),
		"two attributes of the same type":        rule.Renamed{From: "zones", To: "name"},
		`"region" has ForceNew`:                  rule.Renamed{From: "region", To: "name"},
		"At needs a selector":                    rule.ReplaceOn(rule.CountChanged.At(equiv.JSONAt("a")), "name"),
		"ElementRemovedBy has a nil form":        rule.ReplaceOn(rule.ElementRemovedBy(nil), "zones"),
		"UniqueBy has a nil form":                rule.UniqueBy(nil, "zones.*"),
	} {
		resource := &schema.Resource{Schema: st.Fields{
			"name": st.String(), "region": st.String(st.ForceNew), "token": st.String(st.Sensitive), "zones": st.Strings(),
			"password": st.String(st.WriteOnly), "digest": st.String(st.ComputedOnly),
		}}
		if message := st.PanicText(func() { customizediff.Attach(resource, invalid) }); !strings.Contains(message, expected) {
			t.Errorf("expected a panic that contains %q, got %q", expected, message)
		}
	}
}
