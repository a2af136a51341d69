package decision

import (
	"bytes"
	"context"
	"runtime"
	"sync"
	"sync/atomic"
)

type recorderKey struct{}

// A DiffSuppressFunc receives no context, but the SDK calls it on the goroutine
// of the request. Outside tests recorderCount is 0, and nothing else is read.
var (
	recorderCount        atomic.Int32
	recordersByGoroutine sync.Map
)

// expectsRecorders is set in a test binary that links plantest.
var expectsRecorders atomic.Bool

// ExpectRecorders announces that requests in this process will record decisions.
func ExpectRecorders() { expectsRecorders.Store(true) }

// IsExpected reports whether a later request may record decisions, for a hook that only serves that purpose.
func IsExpected() bool { return expectsRecorders.Load() || isLogEnabled() }

// WithRecorder returns a context for one request to a provider. Until stop is
// called, recorder receives the decisions of that request. The caller must make
// the request on the goroutine that calls WithRecorder.
func WithRecorder(ctx context.Context, recorder func(Record)) (recording context.Context, stop func()) {
	goroutine := getGoroutineID()
	recordersByGoroutine.Store(goroutine, recorder)
	recorderCount.Add(1)
	return context.WithValue(ctx, recorderKey{}, recorder), func() {
		recorderCount.Add(-1)
		recordersByGoroutine.Delete(goroutine)
	}
}

func getRecorder(ctx context.Context) func(Record) {
	if recorderCount.Load() == 0 {
		return nil
	}
	recorder, _ := ctx.Value(recorderKey{}).(func(Record))
	return recorder
}

func getGoroutineRecorder() func(Record) {
	if recorderCount.Load() == 0 {
		return nil
	}
	value, _ := recordersByGoroutine.Load(getGoroutineID())
	recorder, _ := value.(func(Record))
	return recorder
}

// getGoroutineID returns the start of the stack trace, such as "goroutine 12 ".
func getGoroutineID() string {
	var buffer [32]byte
	header, _, _ := bytes.Cut(buffer[:runtime.Stack(buffer[:], false)], []byte("["))
	return string(header)
}
