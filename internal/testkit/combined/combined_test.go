package combined

import (
	"cmp"
	"flag"
	"maps"
	"runtime/debug"
	"slices"
	"strings"
	"testing"

	"github.com/tfschemakit/tfschemakit/plantest"
)

var (
	firstSeed = flag.Uint64("seed", 1, "the first seed")
	seedCount = flag.Uint64("seeds", 0, "how many seeds to play, in place of each test's own number")
	shown     = flag.Int("show", 1, "how many failures of each kind to shrink and print")
	onlyKind  = flag.String("kind", "", "print only the kinds of failure that contain this text")
)

func TestMain(m *testing.M) {
	debug.SetGCPercent(800) // the heap is tiny, so it would be collected very often
	m.Run()
}

func TestRandom(t *testing.T) {
	playSeeds(t, 80, Generate, SDK(plantest.Builtin))
}

// The oracle must find nothing where the library has no part.
func TestOracleAcceptsTheBareSDK(t *testing.T) {
	playSeeds(t, 15, GeneratePlain, BareSDK(plantest.Builtin))
}

func TestSampleUnderCLIs(t *testing.T) {
	for _, engine := range plantest.CLIs(t) {
		t.Run(string(engine), func(t *testing.T) {
			t.Parallel()
			playSeeds(t, 2, Generate, SDK(engine))
		})
	}
}

func playSeeds(t *testing.T, count uint64, generate func(uint64) *Story, bind Binding) {
	t.Helper()
	count = cmp.Or(*seedCount, count)
	failed, actions := map[Kind][]uint64{}, map[Action]int{}
	var lawful, unavoidable int
	for seed := *firstSeed; seed < *firstSeed+count; seed++ {
		report := Play(generate(seed), bind)
		for _, action := range report.Actions {
			actions[cmp.Or(action, "refused")]++
		}
		lawful, unavoidable = lawful+report.LawfulStops, unavoidable+report.UnavoidableStops
		if kind := report.Failure; kind != "" {
			failed[kind] = append(failed[kind], seed)
			if len(failed[kind]) <= *shown && strings.Contains(string(kind), *onlyKind) {
				t.Errorf("-seed %d -seeds 1\n%s", seed, Shrink(generate(seed), bind))
			}
		}
	}
	t.Logf("%d runs; plans: %v; applies stopped: %d under guarantee 6, %d that the SDK cannot avoid", count, actions, lawful, unavoidable)
	for _, kind := range slices.Sorted(maps.Keys(failed)) {
		seeds := failed[kind]
		t.Errorf("%6d %-21s seeds %v", len(seeds), kind, seeds[:min(len(seeds), 10)])
	}
}
