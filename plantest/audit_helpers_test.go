package plantest_test

import (
	"strings"
	"testing"

	"github.com/hashicorp/terraform-plugin-sdk/v2/helper/schema"

	"github.com/tfschemakit/tfschemakit/customizediff"
	"github.com/tfschemakit/tfschemakit/diffsuppress"
	"github.com/tfschemakit/tfschemakit/equiv"
	"github.com/tfschemakit/tfschemakit/internal/sdkv2"
	"github.com/tfschemakit/tfschemakit/plantest"
	"github.com/tfschemakit/tfschemakit/setutil"
	"github.com/tfschemakit/tfschemakit/statemigrate"
)

func TestAuditPassesOurSuppressors(t *testing.T) {
	t.Parallel()
	everything := func(string) bool { return true }
	block := func(f func(*schema.Resource) suppressor, o ...option) *schema.Schema {
		s := blocks(fields{"name": text(), "enabled": flag(), "days": integer(), "roles": listOf(text())}, o...)
		s.DiffSuppressFunc = f(s.Elem.(*schema.Resource))
		return s
	}
	attributes := map[string]*schema.Schema{
		"TrimSpace":           text(suppress(diffsuppress.TrimSpace), onRefresh),
		"TrimSpace on a list": listOf(text(), suppress(diffsuppress.TrimSpace)),
		"FoldCase":            text(suppress(diffsuppress.FoldCase), tiers, byDefault("GOLD")),
		"FoldCase on a map":   mapOf(text(), suppress(diffsuppress.FoldCase)),
		"JSON":                text(suppress(diffsuppress.JSON), computed),
		"By":                  listOf(text(suppress(diffsuppress.By(equiv.TrimSpace))), forceNew),
		"Matching":            text(suppress(diffsuppress.Matching(equiv.NameOrPath))),
		"Any":                 text(suppress(diffsuppress.Any(diffsuppress.JSON, diffsuppress.IgnoreUnrecorded))),
		"IgnoreOrder":         listOf(text(), suppress(diffsuppress.IgnoreOrder)),
		"IgnoreOrderBy":       listOf(text(), required, suppress(diffsuppress.IgnoreOrderBy(equiv.FoldCase))),
		"IgnoreExtra":         listOf(text(), suppress(diffsuppress.IgnoreExtra(everything))),
		"IgnoreOrderAndExtra": listOf(text(), suppress(diffsuppress.IgnoreOrderAndExtra(equiv.Exact, everything))),
		"IgnoreKeyPrefixes":   mapOf(text(), suppress(diffsuppress.IgnoreKeyPrefixes("k"))),
		"IgnoreKeys":          mapOf(text(), suppress(diffsuppress.IgnoreKeys("key1"))),
		"IgnoreAfterCreate":   text(suppress(diffsuppress.IgnoreAfterCreate), forceNew),
		"IgnoreUnrecorded":    integer(suppress(diffsuppress.IgnoreUnrecorded)),
		"IgnoreWhile":         integer(suppress(diffsuppress.IgnoreWhile("auto", true))),
		"IgnoreUnless":        integer(suppress(diffsuppress.IgnoreUnless("kind", "fast"))),
		"IgnoreWhileSet":      listOf(text(), suppress(diffsuppress.IgnoreWhileSet("kind"))),
		"OmittedIs text":      text(suppress(diffsuppress.OmittedIs("alpha"))),
		"OmittedIs true":      flag(suppress(diffsuppress.OmittedIs(true))),
		"OmittedIs an int":    integer(suppress(diffsuppress.OmittedIs(17))),
		"OmittedBlockIs": block(func(b *schema.Resource) suppressor {
			return diffsuppress.OmittedBlockIs(b, map[string]any{"days": 17, "enabled": true})
		}, single),
		"IgnoreDisabledBlock": block(func(b *schema.Resource) suppressor { return diffsuppress.IgnoreDisabledBlock(b, "enabled") }, single),
		"IgnoreBlockOrder": block(func(b *schema.Resource) suppressor {
			return diffsuppress.IgnoreBlockOrder(b, diffsuppress.Blocks{Key: "name", Unordered: []string{"roles"}, IgnoreExtra: everything})
		}),
	}
	var cases []auditCase
	for name, s := range attributes {
		body := fields{"x": s, "auto": flag(), "kind": text()}
		var expected, expectedInList []string
		// IgnoreUnrecorded needs Attach to record a value.
		if name == "IgnoreUnrecorded" || name == "Any" {
			expected, expectedInList = at("x", plantest.MisplacedHelper), at("b.*.x", plantest.MisplacedHelper)
		}
		cases = append(cases, auditCase{name, body, expected}, auditCase{name + " in a list", fields{"b": blocks(body)}, expectedInList})
	}
	cases = append(cases, auditCase{
		"what is joined to a helper is still audited",
		fields{"x": text(suppress(diffsuppress.Any(diffsuppress.IgnoreUnrecorded, func(_, o, n string, _ data) bool { return strings.HasSuffix(o, n) })))},
		at("x", plantest.MisplacedHelper, deletion),
	})
	runAuditCases(t, cases)

	for name, s := range attributes {
		t.Run(name+" under Attach", func(t *testing.T) {
			t.Parallel()
			body := fields{"x": s, "auto": flag(), "kind": text()}
			checkFindings(t, customizediff.Attach(resourceOf(body)), nil)
		})
	}
}

// A helper is exempt only for the effect that it declares, so TestAuditPassesOurSuppressors can fail for each.
func TestAudit_ExemptsOnlyDeclaredEffects(t *testing.T) {
	t.Parallel()
	whileAuto := func(f suppressor) fields {
		return fields{"auto": flag(), "x": text(suppress(diffsuppress.When(customizediff.Equals("auto", true), f)))}
	}
	declaring := func(exemption sdkv2.Exemption) fields {
		return fields{"x": text(suppress(sdkv2.DeclareExemption(exemption, func(_, _, _ string, _ data) bool { return true })))}
	}
	runAuditCases(t, []auditCase{
		{"a custom suppressor under When", whileAuto(func(_, _, n string, _ data) bool { return n == "" }), at("x", deletion)},
		{"a constant form under When", fields{"x": text(suppress(diffsuppress.When(customizediff.Always,
			diffsuppress.By(func(string) (string, error) { return "constant", nil }),
		)))}, at("x", deletion, everyChange)},
		{"a match that accepts everything beside OmittedIs", fields{"x": text(suppress(diffsuppress.Any(
			diffsuppress.OmittedIs("alpha"), diffsuppress.Matching(func(_, _ string) bool { return true }),
		)))}, at("x", everyChange)},
		{"only deletion is declared", declaring(sdkv2.ExemptDeletion), at("x", drops, unknown, everyChange)},
		{reason: "everything is declared", schema: declaring(sdkv2.ExemptAll)},
		{reason: "OmittedKeeps under When", schema: whileAuto(diffsuppress.OmittedKeeps)},
	})
}

func TestAudit_AdviceFitsFault(t *testing.T) {
	t.Parallel()
	fixes := map[plantest.AuditCheck]string{}
	for _, f := range plantest.Audit(providerOf(resourceOf(fields{"x": mapOf(text(), ifUnset)}))) {
		fixes[f.Check] = f.Fix
	}
	for check, expected := range map[plantest.AuditCheck]string{deletion: "is removed", unknown: "not wholly known"} {
		if !strings.Contains(fixes[check], expected) || strings.Contains(fixes[check], "IgnoreKey") {
			t.Errorf("%s: expected advice with %q, got %q", check, expected, fixes[check])
		}
	}
}

func TestAuditOfMisplacedHelpers(t *testing.T) {
	t.Parallel()
	inSet := func() *schema.Resource {
		return resourceOf(fields{"disk": blockSet(fields{"name": text(required, suppress(diffsuppress.FoldCase)), "size": integer()})})
	}
	checkFindings(t, inSet(), at("disk.*.name", plantest.MisplacedHelper))
	checkFindings(t, resourceOf(fields{"x": integer(suppress(diffsuppress.IgnoreOrder))}), at("x", plantest.MisplacedHelper))
	checkFindings(t, customizediff.Attach(inSet()), nil)
}

func TestAuditPassesOurRules(t *testing.T) {
	t.Parallel()
	r := customizediff.Attach(resourceOf(fields{
		"image": text(required, suppress(diffsuppress.FoldCase)), "size": integer(), "tier": text(tiers), "key": text(),
		"etag": text(readOnly), "tags": listOf(text(), suppress(diffsuppress.IgnoreOrder)),
		"disk": blockSet(fields{"name": text(required, suppress(diffsuppress.FoldCase)), "gb": integer(required)}),
	}),
		customizediff.ForceNewIf(customizediff.Equals("tier", "GOLD"), "image", "tags"),
		customizediff.Forbid(customizediff.Decreased, "it cannot shrink", "size"),
		customizediff.RequiredIf(customizediff.Equals("tier", "SILVER"), "silver is encrypted", "key"),
		customizediff.ComputedIf(customizediff.Changed("image", "tags"), "etag"),
		customizediff.PairBy("disk", "name", nil), customizediff.ForceNewOn(customizediff.Decreased, "disk.*.gb"),
	)
	checkReport(t, plantest.Auditor{Provider: providerOf(r)}, plantest.Case{Resource: r}, nil)
}

func TestAuditPassesOurHashesAndUpgraders(t *testing.T) {
	t.Parallel()
	rule := blockSet(fields{"name": text(required), "port": integer(), "tags": mapOf(text()), "arn": text(readOnly)})
	rule.Set = setutil.HashBlock(rule.Elem.(*schema.Resource), map[string]equiv.Form{"name": equiv.FoldCase})
	r := resourceOf(fields{"size": integer(), "rule": rule, "names": setOf(text(), hash(setutil.Hash(equiv.JSON)))})
	checkFindings(t, statemigrate.Attach(r,
		statemigrate.Version{Steps: []statemigrate.Step{statemigrate.Move("old_size", "size")}},
		statemigrate.Version{Steps: []statemigrate.Step{statemigrate.ToInt("size")}},
	), nil)
}
