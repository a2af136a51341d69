package combined

import "testing"

// checkOracle verifies that scenario passes with its own declarations, and fails as expected with wrong.
func checkOracle(t *testing.T, scenario *Scenario, wrong *ScenarioSchema, expected Kind) {
	t.Helper()
	if report := RunScenario(scenario, &scenario.Schema, sdkTarget); report.kind != "" {
		t.Errorf("the right declarations fail with %s", report)
	}
	if report := RunScenario(scenario, wrong, sdkTarget); report.kind != expected {
		t.Errorf("expected %s, got %s", expected, report)
	}
}

func TestScenarioOracle_WrongAttribute(t *testing.T) {
	for name, row := range map[string]struct {
		right, wrong  Attribute
		first, second string
		expected      Kind
	}{
		"no condition":     {Attribute{Helper: FoldCaseHelper, Guard: WhenOn}, Attribute{Helper: FoldCaseHelper}, "ab", "AB", HiddenChange},
		"not ignored":      {Attribute{Helper: IgnoreHelper}, Attribute{Helper: NoHelper}, "ab", "cd", NeedlessUpdate},
		"not sensitive":    {Attribute{IsSensitive: true}, Attribute{}, sensitiveMarker, "cd", LeakedValue},
		"plaintext stored": {Attribute{Helper: DigestStateFuncHelper, IsSensitive: true}, Attribute{IsSensitive: true}, sensitiveMarker, "cd", LeakedValue},
		"no replacement":   {Attribute{Rule: ReplaceOnChange}, Attribute{}, "ab", "cd", MissedReplacement},
		"no rejection":     {Attribute{Rule: ForbidChange}, Attribute{Rule: WarnOnChange}, "ab", "cd", MissedRefusal},
		"no warning":       {Attribute{Rule: WarnOnChange}, Attribute{}, "ab", "cd", WrongWarning},
		"whole document": {
			Attribute{Helper: JSONHelper, Rule: ReplaceOnType}, Attribute{Helper: JSONHelper, Rule: ReplaceOnChange},
			`{"size":1,"type":"a"}`, `{"size":2,"type":"a"}`, NeedlessReplacement,
		},
	} {
		t.Run(name, func(t *testing.T) {
			newSchema := func(a Attribute) *ScenarioSchema {
				a.Name = "value"
				return &ScenarioSchema{Attributes: []*Attribute{{Name: modeName}, &a}}
			}
			steps := []ScenarioStep{{Config: Object{"value": row.first}}, {Config: Object{"value": row.second}}}
			checkOracle(t, &Scenario{Schema: *newSchema(row.right), Steps: steps}, newSchema(row.wrong), row.expected)
		})
	}
}

// Without the key, SDKv2 gives an inserted block the computed value of the block that had its index.
func TestScenarioOracle_MisplacedValue(t *testing.T) {
	unkeyed := ScenarioSchema{Order: OrderedList, BlockAttributes: []*Attribute{
		{Name: nameName, IsRequired: true}, {Name: portName, Helper: IntegerHelper, IsRequired: true},
	}}
	keyed := unkeyed
	keyed.Key = nameName
	ann, bob := Object{nameName: "ann", portName: "80"}, Object{nameName: "bob", portName: "80"}
	steps := []ScenarioStep{{Config: Object{usersName: []any{bob}}}, {Config: Object{usersName: []any{ann, bob}}}}
	checkOracle(t, &Scenario{Schema: keyed, Steps: steps}, &unkeyed, MisplacedValue)
}
