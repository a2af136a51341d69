package combined

import (
	"cmp"
	"maps"
	"slices"
	"strings"
	"testing"

	"github.com/tfschemakit/tfschemakit/plantest"
)

var (
	sdkTarget                 = Target{UsesBlocks: true, Engine: plantest.Builtin}
	frameworkBlocksTarget     = Target{IsFramework: true, UsesBlocks: true, Engine: plantest.Builtin}
	frameworkAttributesTarget = Target{IsFramework: true, Engine: plantest.Builtin}
)

func TestScenarios_SDK(t *testing.T)                 { runScenarios(t, 60, sdkTarget) }
func TestScenarios_FrameworkBlocks(t *testing.T)     { runScenarios(t, 20, frameworkBlocksTarget) }
func TestScenarios_FrameworkAttributes(t *testing.T) { runScenarios(t, 20, frameworkAttributesTarget) }

func TestScenarios_CLIs(t *testing.T) {
	for i, engine := range plantest.CLIs(t) {
		t.Run(string(engine), func(t *testing.T) {
			t.Parallel()
			runScenarios(t, 1, Target{IsFramework: i == 0, UsesBlocks: true, Engine: engine})
		})
	}
}

func runScenarios(t *testing.T, count uint64, target Target) {
	t.Helper()
	count = cmp.Or(*seedCount, count)
	failedSeeds, outcomeCounts := map[Kind][]uint64{}, map[string]int{}
	for seed := *firstSeed; seed < *firstSeed+count; seed++ {
		scenario := GenerateScenario(seed, target)
		report := RunScenario(scenario, &scenario.Schema, target)
		for _, outcome := range report.Outcomes() {
			outcomeCounts[outcome]++
		}
		if report.kind == "" {
			continue
		}
		failedSeeds[report.kind] = append(failedSeeds[report.kind], seed)
		if len(failedSeeds[report.kind]) <= *shown && strings.Contains(string(report.kind), *onlyKind) {
			t.Errorf("-seed %d -seeds 1\n%s", seed, ShrinkScenario(scenario, target))
		}
	}
	t.Logf("%d scenarios, with these steps:", count)
	for _, outcome := range slices.Sorted(maps.Keys(outcomeCounts)) {
		t.Logf("%6d %s", outcomeCounts[outcome], outcome)
	}
	for _, kind := range slices.Sorted(maps.Keys(failedSeeds)) {
		seeds := failedSeeds[kind]
		t.Errorf("%6d %-21s seeds %v", len(seeds), kind, seeds[:min(len(seeds), 10)])
	}
}
