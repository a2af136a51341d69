package generate

import (
	"runtime"
	"strings"
	"testing"
)

const plantestPath = "github.com/tfschemakit/tfschemakit/plantest/"

// These are the names that the runtime gives to files under -trimpath.
func TestReadSource_TrimmedPaths(t *testing.T) {
	t.Parallel()
	for file, expected := range map[string]string{
		plantestPath + "internal/generate/source.go": "package generate",
		plantestPath + "finding.go":                  "package plantest",
		"example.com/client@v1.0.0/source.go":        "",
	} {
		if actual, _, _ := strings.Cut(readSource(file), "\n"); actual != expected {
			t.Errorf("%s: expected the first line %q, got %q", file, expected, actual)
		}
	}
}

func TestIsStandardLibrary(t *testing.T) {
	t.Parallel()
	for _, c := range []struct {
		function, file string
		expected       bool
	}{
		{"net/url.(*URL).String", "/usr/lib/go/src/net/url/url.go", true},
		{"net/url.(*URL).String", "net/url/url.go", true},
		{"main.planDisk", "/home/user/provider/main.go", false},
		{"provider/internal/disk.plan", "/home/user/provider/internal/disk/plan.go", false},
		{"example.com/provider.plan", "example.com/provider/plan.go", false},
	} {
		if actual := isStandardLibrary(runtime.Frame{Function: c.function, File: c.file}); actual != c.expected {
			t.Errorf("%s in %s: expected %t, got %t", c.function, c.file, c.expected, actual)
		}
	}
}
