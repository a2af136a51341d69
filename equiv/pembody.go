package equiv

import (
	"errors"
	"strings"

	"github.com/tfschemakit/tfschemakit/internal/parse"
)

var errNotOneBlock = errors.New("not a single PEM block with the expected label")

// PEMBody returns the Form for an API that stores one certificate or key without
// its BEGIN and END lines. A PEM block with that label equals its own base64. The
// canonical string is the base64, on one line.
//
// A string does not parse if it has another label, headers, a second block, or any
// text around the block. PEMBody panics if label is empty or has dashes at an end.
//
//	with "CERTIFICATE":
//	equal:     "-----BEGIN CERTIFICATE-----\nTUlJ\nQg==\n-----END CERTIFICATE-----\n" and "TUlJQg=="
//	different: a chain and its leaf; a certificate and the same bytes as a "PUBLIC KEY"
func PEMBody(label string) Form {
	if label == "" || label != strings.Trim(label, "-") {
		panic(`equiv.PEMBody: give only the label, such as "CERTIFICATE"`)
	}
	begin, end := pemDashes+"BEGIN "+label+pemDashes, pemDashes+"END "+label+pemDashes
	return func(s string) (string, error) {
		body, begins := strings.CutPrefix(strings.TrimSpace(parse.TrimBOM(s)), begin)
		body, ends := strings.CutSuffix(body, end)
		if begins != ends || strings.Contains(body, pemDashes) {
			return "", errNotOneBlock
		}
		return Base64(withoutBlanks.Replace(parse.NormalizeLineEndings(body)))
	}
}
