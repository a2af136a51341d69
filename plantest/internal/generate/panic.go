package generate

import (
	"fmt"
	"path"
	"regexp"
	"runtime"
	"strconv"
	"strings"
)

// Panic describes a panic in the provider.
type Panic struct {
	Message string
	// Location is the innermost function of the provider, with its file and line. It may be empty.
	Location string
	// NeedsClient is true if the cause is probably that the provider is not configured.
	NeedsClient bool
	// IsRemote is true if the panic ended a plugin process.
	IsRemote bool
	// HookNode is the node whose suppressor or set hash was running, if the caller knows that.
	HookNode *Node
}

var (
	// Frames in these packages are not the provider's own.
	libraryFramePattern = regexp.MustCompile(`^(runtime\.|google\.golang\.org/grpc|github\.com/(hashicorp/terraform-plugin-|(hashicorp|zclconf)/go-cty/|tfschemakit/tfschemakit/plantest[./]))`)
	nilAssertionPattern = regexp.MustCompile(`^interface conversion: .* is nil, not (.*)`)
	// A config or a state contains values of these types. A client has another type.
	valueTypePattern = regexp.MustCompile(`^(\[\]|map\[string\])*(string|bool|int|int64|float64|interface \{\}|json\.Number|\*schema\.Set|basetypes\.\w+)$`)
	// traceFramePattern captures the function, file and line of a frame in a printed stack trace.
	traceFramePattern = regexp.MustCompile(`(?m)^(\S+)\(.*\)\r?\n\s+(.+\.go):(\d+)`)
	// The name of a closure has a number, and each function that it was inlined into.
	closurePattern = regexp.MustCompile(`^([^.]+\.)(?:.*?\.)??([^.]+)(?:\.(?:func)?\d+)+$`)
)

// CatchPanic calls f, and describes its panic if it has one.
func CatchPanic(f func()) (p *Panic) {
	defer func() {
		if value := recover(); value != nil {
			p = describePanic(fmt.Sprint(value), captureFrames())
		}
	}()
	f()
	return nil
}

// Panics is CatchPanic for callers that need no description, which is slow to build.
func Panics(f func()) (panicked bool) {
	defer func() { panicked = recover() != nil }()
	f()
	return false
}

// captureFrames returns the current stack, innermost first.
func captureFrames() (frames []runtime.Frame) {
	callers := make([]uintptr, 64)
	iterator := runtime.CallersFrames(callers[:runtime.Callers(0, callers)])
	for more := true; more; {
		var frame runtime.Frame
		frame, more = iterator.Next()
		frames = append(frames, frame)
	}
	return frames
}

// parsePanic describes the panic in output, which a crashed plugin wrote to standard error.
func parsePanic(output string) *Panic {
	_, output, _ = strings.Cut(output, "panic: ")
	message, trace, _ := strings.Cut(output, "\n")
	var frames []runtime.Frame
	for _, match := range traceFramePattern.FindAllStringSubmatch(trace, -1) {
		line, _ := strconv.Atoi(match[3]) // the pattern matches only digits
		frames = append(frames, runtime.Frame{Function: match[1], File: match[2], Line: line})
	}
	p := describePanic(strings.TrimSpace(message), frames)
	p.IsRemote = true
	return p
}

func describePanic(message string, frames []runtime.Frame) *Panic {
	p := &Panic{Message: message}
	frame, found := findProviderFrame(frames)
	if found {
		p.Location = FormatLocation(frame.Function, frame.File, frame.Line)
	}
	switch assertion := nilAssertionPattern.FindStringSubmatch(message); {
	case assertion != nil:
		p.NeedsClient = !valueTypePattern.MatchString(assertion[1])
	case strings.Contains(message, "nil pointer"):
		p.NeedsClient = found && !dereferencesOnlyRequest(frame.File, frame.Line)
	default:
		p.NeedsClient = clientErrorPattern.MatchString(message)
	}
	return p
}

// findProviderFrame returns the innermost frame of the provider's own code.
func findProviderFrame(frames []runtime.Frame) (runtime.Frame, bool) {
	for _, frame := range frames {
		if !isStandardLibrary(frame) && !libraryFramePattern.MatchString(frame.Function) {
			return frame, true
		}
	}
	return runtime.Frame{}, false
}

// isStandardLibrary reports whether frame is in the standard library. A module
// whose path has no dot looks the same by name, so the file decides.
func isStandardLibrary(frame runtime.Frame) bool {
	directory, name := path.Split(frame.Function)
	name, _, _ = strings.Cut(name, ".")
	importPath := directory + name
	firstElement, _, _ := strings.Cut(importPath, "/")
	switch {
	case frame.Function == "panic":
		return true
	case strings.Contains(firstElement, "."), strings.HasPrefix(getTestedPackage()+"/", firstElement+"/"):
		return false
	}
	// Under -trimpath the file is relative to GOROOT/src.
	return strings.HasSuffix("/src/"+path.Dir(frame.File), "/src/"+importPath)
}

// mayNeedClient reports whether a missing client could explain the panic. It
// cannot explain an index out of range, or a failed assertion of a non-nil value.
func (p *Panic) mayNeedClient() bool {
	switch {
	case p.NeedsClient, nilAssertionPattern.MatchString(p.Message):
		return true
	case strings.HasPrefix(p.Message, "runtime error: "), strings.HasPrefix(p.Message, "interface conversion: "):
		return false
	}
	return true
}

// FormatLocation returns a function's short name with its file and line.
func FormatLocation(function, file string, line int) string {
	name := closurePattern.ReplaceAllString(path.Base(function), "$1$2")
	return fmt.Sprintf("%s (%s/%s:%d)", name, path.Base(path.Dir(file)), path.Base(file), line)
}
