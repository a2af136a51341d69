package equiv

import (
	"errors"
	"regexp"

	"github.com/tfschemakit/tfschemakit/internal/parse"
)

var (
	errVersion     = errors.New("not a version such as 1.4.2, v1.20 or 2.0.0-rc.1")
	versionPattern = regexp.MustCompile(`^[vV]?(\d+(?:\.\d+)*(?:[-+_A-Za-z][-+_.0-9A-Za-z]*|\.[A-Za-z][-+_.0-9A-Za-z]*)?)$`)
)

// Version ignores a v before a version. All else is significant, because APIs read "1.2" as
// the newest 1.2.x (see [PartialVersion]), and build metadata names another artifact.
//
//	equal:     "v1.4.2" and "1.4.2"
//	different: "1.2" and "1.2.0"; "1.02" and "1.2"; "1.4.0-rc.1" and "1.4.0"; "1.4.0+k3s1" and "1.4.0+k3s2"
func Version(s string) (string, error) {
	match := versionPattern.FindStringSubmatch(parse.TrimSpace(s))
	if match == nil {
		return "", errVersion
	}
	return match[1], nil
}
