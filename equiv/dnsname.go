package equiv

import (
	"errors"
	"regexp"
	"strings"
	"unicode/utf8"

	"golang.org/x/net/idna"

	"github.com/tfschemakit/tfschemakit/internal/parse"
)

const (
	maxNameBytes  = 253
	maxLabelBytes = 63
)

var (
	errDNSName = errors.New("not a DNS name")
	asciiLabel = regexp.MustCompile(`^[-_*/0-9A-Za-z]+$`)
	idna2008   = idna.New(idna.MapForLookup(), idna.Transitional(false), idna.BidiRule())

	// Route 53 returns these two characters as octal escapes.
	octalEscapes = strings.NewReplacer(`\052`, "*", `\057`, "/")
)

// DNSName compares domain names, ignoring case and the final dot. It takes every
// name as absolute, so do not use it where "www" is relative to a zone and "www."
// is not. The canonical string is lower-case ASCII with no final dot, or "." for the
// root. The limits are those of DNS: 63 bytes a label and 253 a name.
//
//	equal:     "WWW.Example.com." and "www.example.com"; "bücher.example" and "xn--bcher-kva.example"; `\052.example` and "*.example"
//	different: "." and ""; "example.com.." and "example.com"; "faß.example" and "fass.example"
func DNSName(s string) (string, error) {
	if s = parse.TrimSpace(s); s == "." {
		return s, nil
	}
	if len(s) > utf8.UTFMax*maxNameBytes {
		return "", errDNSName
	}
	labels := strings.Split(strings.TrimSuffix(s, "."), ".")
	for i, label := range labels {
		if labels[i] = canonicalLabel(label); labels[i] == "" || len(labels[i]) > maxLabelBytes {
			return "", errDNSName
		}
	}
	if s = strings.Join(labels, "."); len(s) > maxNameBytes {
		return "", errDNSName
	}
	return s, nil
}

// canonicalLabel returns "" for what is not a label.
func canonicalLabel(label string) string {
	if plain := octalEscapes.Replace(label); asciiLabel.MatchString(plain) {
		return strings.ToLower(plain)
	}
	ascii, err := idna2008.ToASCII(label)
	if err != nil || !utf8.ValidString(label) {
		return ""
	}
	// IDNA also drops invisible characters and maps look-alikes, which APIs may not.
	if back, err := idna2008.ToUnicode(ascii); err != nil || !strings.EqualFold(back, label) {
		return ""
	}
	return ascii
}
