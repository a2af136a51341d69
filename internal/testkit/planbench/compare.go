package planbench

import (
	"testing"
	"time"
)

// Compare is CompareFuncs for two plans, both of which hold a change or neither.
func Compare(b *testing.B, ours, reference Plan, wantChange bool) {
	CompareFuncs(b, func() { ours.Run(b, wantChange) }, func() { reference.Run(b, wantChange) })
}

// CompareFuncs reports the time of each function and their ratio. The two take
// turns, so that the machine's drift falls on both alike. A turn is long enough
// for each to pay for most of its own garbage.
func CompareFuncs(b *testing.B, ours, reference func()) {
	const turn = 20 * time.Millisecond
	sides := [2]struct {
		run   func()
		spent time.Duration
		calls int
	}{{run: ours}, {run: reference}}
	for round := 0; b.Loop() && !b.Failed(); round++ {
		for i := range sides {
			side := &sides[(i+round)%2]
			start := time.Now()
			for batch := 1; ; batch *= 2 { // so that reading the clock does not count
				for range batch {
					side.run()
				}
				if side.calls += batch; time.Since(start) >= turn {
					break
				}
			}
			side.spent += time.Since(start)
		}
	}
	perCall := func(i int) float64 { return float64(sides[i].spent) / float64(sides[i].calls) }
	b.ReportMetric(0, "ns/op")
	b.ReportMetric(perCall(0), "ours-ns")
	b.ReportMetric(perCall(1), "reference-ns")
	b.ReportMetric(perCall(0)/perCall(1), "ratio")
}
