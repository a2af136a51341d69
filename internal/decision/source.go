package decision

import (
	"cmp"
	"fmt"
	"path"
	"reflect"
	"regexp"
	"runtime"
	"strings"
)

// Source identifies the helper, rule, condition or transition that made a
// decision. It is formatted only when a record needs it.
type Source struct {
	name      string
	arguments []any
	location  string
	// receiver is the source that this one is a method of, or nil.
	receiver *Source
}

// NewSource returns the source that reads name(arguments...). An argument is an
// attribute path, another Source, or a function, which is shown by its name.
// It must not be a literal that could reveal an attribute's value.
func NewSource(name string, arguments ...any) Source {
	source := Source{name: name, arguments: arguments}
	// Reading the call stack would slow the provider's start, so only the log pays for it.
	if isLogEnabled() {
		source.location = findCaller()
	}
	return source
}

// WithName returns s under another name, with the same arguments and location.
func (s Source) WithName(name string) Source {
	s.name = name
	return s
}

// WithMethod returns the source that reads s.name(arguments...).
func (s Source) WithMethod(name string, arguments ...any) Source {
	return Source{name: name, arguments: arguments, location: s.location, receiver: &s}
}

// Name returns the name without the arguments.
func (s Source) Name() string { return s.name }

// NewRecord returns the record of a decision that s made at attributePath.
func (s Source) NewRecord(attributePath, effect string) Record {
	return Record{Path: attributePath, Effect: effect, Source: s.String(), Location: s.location}
}

// String formats s as it is declared, such as diffsuppress.By(equiv.Duration).
func (s Source) String() string {
	name := cmp.Or(s.name, "a custom function")
	if s.receiver != nil {
		name = s.receiver.String() + "." + name
	}
	if len(s.arguments) == 0 {
		return name
	}
	formatted := make([]string, len(s.arguments))
	for i, argument := range s.arguments {
		formatted[i] = formatArgument(argument)
	}
	return name + "(" + strings.Join(formatted, ", ") + ")"
}

// closureSuffix matches what the compiler appends to the name of a closure, a method value or a generic function.
var closureSuffix = regexp.MustCompile(`(\.func\d+|\.\d+|-fm|\[\.\.\.\])+$`)

func formatArgument(argument any) string {
	switch argument := argument.(type) {
	case string:
		return fmt.Sprintf("%q", argument)
	case []string:
		return strings.Trim(strings.ReplaceAll(fmt.Sprintf("%q", argument), `" "`, `", "`), "[]")
	case fmt.Stringer:
		return argument.String()
	}
	name := runtime.FuncForPC(reflect.ValueOf(argument).Pointer()).Name()
	return closureSuffix.ReplaceAllString(path.Base(name), "")
}

// libraryFunction matches the functions that construct a Source for their caller.
var libraryFunction = regexp.MustCompile(`^github\.com/tfschemakit/tfschemakit/(internal/[a-z0-9]+|diffsuppress|customizediff|fwequiv|rule|setutil)\.`)

// findCaller returns the file:line of the provider's call into the library. It is
// empty for a package-level variable of the library, which the runtime initializes.
func findCaller() string {
	var callers [16]uintptr
	frames := runtime.CallersFrames(callers[:runtime.Callers(1, callers[:])])
	for {
		frame, hasMore := frames.Next()
		switch {
		case strings.HasPrefix(frame.Function, "runtime."):
			return ""
		case !libraryFunction.MatchString(frame.Function):
			return fmt.Sprintf("%s:%d", path.Base(frame.File), frame.Line)
		case !hasMore:
			return ""
		}
	}
}
