package plantest

import (
	"bytes"
	"log"
	"os"
	"sync"
)

// filterSDKLogs keeps the debug lines that the SDK writes to the standard logger
// from burying a failure. A CLI drops them too, unless TF_LOG is set. A logger
// that the test has redirected is left alone.
var filterSDKLogs = sync.OnceFunc(func() {
	if os.Getenv("TF_LOG") == "" && log.Writer() == os.Stderr {
		log.SetOutput(debugLogFilter{})
	}
})

type debugLogFilter struct{}

func (debugLogFilter) Write(line []byte) (int, error) {
	// The SDK warns of each validation error inside a set, and the generator causes thousands.
	for _, marker := range []string{"[DEBUG]", "[TRACE]", "[WARN] Truncating attribute path"} {
		if bytes.Contains(line, []byte(marker)) {
			return len(line), nil
		}
	}
	return os.Stderr.Write(line)
}
