package attrpath

import (
	"testing"

	"github.com/google/go-cmp/cmp"
)

func TestParse(t *testing.T) {
	t.Parallel()
	tests := map[string]Path{
		"name":                    {{Name: "name"}},
		"reinstall.0.enabled":     {{Name: "reinstall"}, {Kind: Index}, {Name: "enabled"}},
		"disk.*.size":             {{Name: "disk"}, {Kind: Every}, {Name: "size"}},
		`metadata["app.io/name"]`: {{Name: "metadata"}, {Kind: Key, Name: "app.io/name"}},
		`a.12["x\"]"].b`:          {{Name: "a"}, {Kind: Index, Index: 12}, {Kind: Key, Name: `x"]`}, {Name: "b"}},
		`["*"]`:                   {{Kind: Key, Name: "*"}},
	}
	for text, want := range tests {
		got, err := Parse(text)
		if diff := cmp.Diff(want, got); err != nil || diff != "" {
			t.Errorf("Parse(%q): error %v, (-want +got):\n%s", text, err, diff)
		}
		if got.String() != text {
			t.Errorf("Parse(%q).String() = %q", text, got)
		}
	}
}

func TestParseRefuses(t *testing.T) {
	t.Parallel()
	for _, text := range []string{"", ".", "a.", ".a", "a..b", "a[0]", `a["b"`, `a["b"]c`, "a.b*", "a b", "a.99999999999999999999"} {
		if got, err := Parse(text); err == nil {
			t.Errorf("Parse(%q) = %v, want an error", text, got)
		}
	}
}

func FuzzParse(f *testing.F) {
	f.Add(`disk.*.labels["a.b"].0`)
	f.Fuzz(func(t *testing.T, text string) {
		path, err := Parse(text)
		if err != nil {
			return
		}
		again, err := Parse(path.String())
		if diff := cmp.Diff(path, again); err != nil || diff != "" {
			t.Errorf("%q does not read back: error %v\n%s", text, err, diff)
		}
	})
}
