package statemigrate

import (
	"fmt"
	"slices"

	"github.com/tfschemakit/tfschemakit/internal/attrpath"
)

// failure is why a step stopped. It learns its path and its step's name on the
// way out, so an upgrade that succeeds pays nothing for them.
type failure struct {
	step  string
	path  attrpath.Path
	cause error
}

func (f *failure) Error() string {
	if len(f.path) == 0 {
		return fmt.Sprintf("%s: %v", f.step, f.cause)
	}
	return fmt.Sprintf("%s at %s: %v", f.step, f.path, f.cause)
}

func (f *failure) Unwrap() error { return f.cause }

func asFailure(err error) *failure {
	if f, ok := err.(*failure); ok { //nolint:errorlint // one that an author's error wraps is complete
		return f
	}
	return &failure{cause: err}
}

// wrapErrorWithPath prepends path, which is relative to the caller's value, to the path of err.
func wrapErrorWithPath(err error, path ...attrpath.Step) error {
	f := asFailure(err)
	f.path = slices.Concat(path, f.path)
	return f
}

func inStep(name string, err error) error {
	f := asFailure(err)
	if f.step == "" {
		f.step = name
	}
	return f
}

func newKindError(expected string, actual any) error {
	return fmt.Errorf("expected %s, got %s", expected, kindOf(actual))
}
