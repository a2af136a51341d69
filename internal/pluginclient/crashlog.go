package pluginclient

import (
	"bytes"
	"sync"
)

// The number of bytes that a crashLog retains.
const (
	maxTraceSize = 16 << 10
	maxTailSize  = 1 << 10
)

// crashLog is a process's standard error. It retains the start of a Go stack
// trace if there is one, and otherwise the last lines.
type crashLog struct {
	mu       sync.Mutex
	buffer   []byte
	hasTrace bool
}

func (l *crashLog) Write(data []byte) (int, error) {
	l.mu.Lock()
	defer l.mu.Unlock()
	l.buffer = append(l.buffer, data...)
	if !l.hasTrace {
		if start := findTrace(l.buffer); start >= 0 {
			l.buffer, l.hasTrace = l.buffer[start:], true
		}
	}
	if l.hasTrace {
		l.buffer = l.buffer[:min(len(l.buffer), maxTraceSize)]
	} else {
		l.buffer = l.buffer[max(len(l.buffer)-maxTailSize, 0):]
	}
	return len(data), nil
}

// findTrace returns the index of the line that begins a stack trace, or -1.
func findTrace(output []byte) int {
	start := 0
	for line := range bytes.Lines(output) {
		if bytes.HasPrefix(line, []byte("panic: ")) || bytes.HasPrefix(line, []byte("fatal error: ")) {
			return start
		}
		start += len(line)
	}
	return -1
}

func (l *crashLog) reset() {
	l.mu.Lock()
	defer l.mu.Unlock()
	l.buffer, l.hasTrace = nil, false
}

func (l *crashLog) String() string {
	l.mu.Lock()
	defer l.mu.Unlock()
	return string(l.buffer)
}
