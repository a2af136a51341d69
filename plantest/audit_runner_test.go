package plantest

import (
	"runtime"
	"slices"
	"strings"
	"testing"
	"testing/synctest"
	"time"
)

func TestForEachResource_UsesEveryCoreAndStreams(t *testing.T) {
	defer runtime.GOMAXPROCS(runtime.GOMAXPROCS(2))
	synctest.Test(t, func(t *testing.T) {
		var (
			progress strings.Builder
			order    []string
		)
		seconds := map[string]int{"a": 7, "b": 1, "c": 5}
		start := time.Now()
		forEachResource(t.Context(), []string{"a", "b", "c"}, &progress, "audit", func(typeName string) Report {
			time.Sleep(time.Duration(seconds[typeName]) * time.Second)
			return Report{}
		}, func(typeName string, _ Report) { order = append(order, typeName) })
		if elapsed := time.Since(start); elapsed != 7*time.Second || !slices.Equal(order, []string{"b", "c", "a"}) {
			t.Errorf("expected b, c and a in 7s, got %v in %v", order, elapsed)
		}
		if expected := "audit: 1 of 3 resources done; now at a, c\n"; progress.String() != expected {
			t.Errorf("expected the progress %q, got %q", expected, progress.String())
		}
	})
}
