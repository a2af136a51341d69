package unbound

import (
	"runtime"
	"slices"
	"strings"
)

// IsApply reports whether the running suppressor is called during an apply. The SDK does
// not say so, but only there does it compute the diff with schema.DiffFromValues.
func IsApply() bool {
	var callers [128]uintptr
	return slices.ContainsFunc(callers[:runtime.Callers(2, callers[:])], func(pc uintptr) bool {
		// DiffFromValues only calls diffFromValues, so the compiler may inline it.
		name := runtime.FuncForPC(pc - 1).Name()
		return strings.HasSuffix(name, "/schema.DiffFromValues") || strings.HasSuffix(name, "/schema.diffFromValues")
	})
}
