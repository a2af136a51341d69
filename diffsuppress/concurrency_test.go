package diffsuppress_test

import (
	"runtime"
	"sync"
	"testing"

	"github.com/tfschemakit/tfschemakit/internal/testkit/planbench"
	st "github.com/tfschemakit/tfschemakit/internal/testkit/schematest"
)

func TestTenResourcesPlanAtOnce(t *testing.T) {
	t.Parallel()
	r := resource(st.Fields{"v": st.Strings(anyOrder)})
	var plans sync.WaitGroup
	for i := range 10 {
		stored, configured := names(20), reversed(names(20))
		changed := i%2 == 0
		if changed {
			configured[i] = "another"
		}
		plan := planbench.New(t, r, planbench.Values{"v": stored}, planbench.Values{"v": configured})
		plans.Go(func() {
			for range 20 {
				plan.Run(t, changed)
			}
		})
	}
	plans.Wait()
}

func TestNothingIsKeptAfterAPlan(t *testing.T) {
	plan := planbench.New(t, resource(st.Fields{"v": st.Strings(anyOrder)}),
		planbench.Values{"v": names(3)}, planbench.Values{"v": reversed(names(3))})
	liveHeap := func() int64 {
		var stats runtime.MemStats
		runtime.GC()
		runtime.ReadMemStats(&stats)
		return int64(stats.HeapAlloc)
	}
	plan.Run(t, false)
	before := liveHeap()
	for range 10_000 {
		plan.Run(t, false)
	}
	// Keeping each plan would take over 1 KB. What is kept is let go by cleanups,
	// which run some time after a collection.
	const allowed = 10_000 * 50
	for tries := 0; liveHeap()-before > allowed; tries++ {
		if tries == 100 {
			t.Fatalf("the heap grew by %d bytes", liveHeap()-before)
		}
		runtime.Gosched()
	}
}
