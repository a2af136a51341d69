package equiv

import (
	"errors"
	"regexp"
	"strings"

	"github.com/tfschemakit/tfschemakit/internal/parse"
)

var (
	errUUID     = errors.New("not a UUID")
	uuidPattern = regexp.MustCompile(`^(?:[0-9a-f]{32}|[0-9a-f]{8}(?:-[0-9a-f]{4}){3}-[0-9a-f]{12})$`)
)

// UUID compares UUIDs in either case, with all their hyphens or none, and optionally in
// braces or as a URN. The canonical string has neither, and is lower-case, with hyphens.
//
//	equal:     "{6F1C2AB4-93DE-4C07-8A51-E2D9B07C3F68}" and "6f1c2ab493de4c078a51e2d9b07c3f68"
//	different: "" and "00000000-0000-0000-0000-000000000000"
func UUID(s string) (string, error) {
	s, _ = FoldCase(parse.TrimSpace(s)) // invalid UTF-8 leaves "", which is rejected below
	if strings.HasPrefix(s, "{") && strings.HasSuffix(s, "}") {
		s = s[1 : len(s)-1]
	} else {
		s = strings.TrimPrefix(s, "urn:uuid:")
	}
	if !uuidPattern.MatchString(s) {
		return "", errUUID
	}
	s = strings.ReplaceAll(s, "-", "")
	return s[:8] + "-" + s[8:12] + "-" + s[12:16] + "-" + s[16:20] + "-" + s[20:], nil
}
