package plantest_test

import (
	"fmt"
	"runtime"
	"strings"
	"testing"
)

// recorder is a test that may fail without failing the real one.
type recorder struct {
	testing.TB
	said strings.Builder
}

func (r *recorder) Errorf(format string, args ...any) { fmt.Fprintf(&r.said, format+"\n", args...) }
func (r *recorder) Logf(format string, args ...any)   { r.Errorf(format, args...) }
func (r *recorder) Skip(args ...any)                  { r.Fatalf("skip: %s", fmt.Sprint(args...)) }

func (r *recorder) Fatalf(format string, args ...any) {
	r.Errorf(format, args...)
	runtime.Goexit()
}

// failureOf returns what test failed with, or nothing if it passed.
func failureOf(t *testing.T, test func(testing.TB)) string {
	t.Helper()
	r, done := &recorder{TB: t}, make(chan struct{})
	go func() {
		defer close(done)
		test(r)
	}()
	<-done
	return r.said.String()
}
