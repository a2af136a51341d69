package equiv_test

import (
	"testing"

	"github.com/tfschemakit/tfschemakit/equiv"
)

func TestJSONAt(t *testing.T) {
	t.Parallel()
	const document = `{"spec": {"type": "ss\u0064", "size": 1.0, "zone": null, "note": ""},
		"disks": [{"type": "b"}, {}, {"type": "a"}], "labels": {"app.io/name": "web"},
		"responses": {"404": {"code": 4}, "200": {"code": 2}}}`
	for path, expected := range map[string]string{
		"spec.type":             `"ssd"`,
		"spec.size":             `1`,
		"spec.zone":             `null`,
		"spec.note":             `""`,
		"spec":                  `{"note":"","size":1,"type":"ssd","zone":null}`,
		"disks.2.type":          `"a"`,
		"disks.*.type":          `["b","a"]`,
		`labels["app.io/name"]`: `"web"`,
		"responses.200.code":    `2`,
		"responses.*.code":      `{"200":2,"404":4}`,
		"spec.absent":           ``,
		"spec.type.inner":       ``,
		"spec.type.*":           ``,
		"disks.3":               ``,
		"disks.type":            ``,
		"disks.*.absent":        ``,
	} {
		if actual, err := equiv.JSONAt(path)(document); actual != expected || err != nil {
			t.Errorf("%s: got %q and error %v, expected %q", path, actual, err, expected)
		}
	}
	for _, invalid := range []string{"", `{"a":1`, `{"a":1,"a":2}`} {
		if actual, err := equiv.JSONAt("a")(invalid); err == nil {
			t.Errorf("%q: got %q, expected an error", invalid, actual)
		}
	}
}
