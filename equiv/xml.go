package equiv

import (
	"regexp"
	"strings"
	"unicode"

	"github.com/tfschemakit/tfschemakit/internal/parse"
)

var (
	xmlDeclaration = regexp.MustCompile(`^<\?xml` + xmlSetting("version", `1\.\d`) +
		xmlSetting("encoding", `[-\w]+`) + `?` + xmlSetting("standalone", `(?:yes|no)`) + `?\s*\?>`)

	// A Terraform string is already decoded, so ASCII text is the same under all of these.
	keepsASCII = regexp.MustCompile(`^(?:UTF-(?:16|32)(?:[BL]E)?|(?:US-)?ASCII|ISO-8859-\d+|WINDOWS-125\d)$`)
)

// xmlSetting matches name="value" with either kind of quotes, and captures the value in one of two groups.
func xmlSetting(name, value string) string {
	return `(?:\s+` + name + `\s*=\s*(?:"(` + value + `)"|'(` + value + `)'))`
}

// XML compares XML documents. It ignores:
//
//   - The order and quoting of attributes.
//   - The representation of characters and of empty elements, and line endings.
//   - The parts of the XML declaration that have no effect on the document.
//   - Indentation, which is whitespace with a line break beside a child element or a
//     comment. It is significant under xml:space="preserve", and in an element that contains text.
//
// Comments, processing instructions, the DOCTYPE and namespace prefixes are compared as
// written. A document does not parse if it is larger than 8 MiB, uses an entity that
// its DOCTYPE defines, or has a name that encoding/xml rejects. There is no limit on depth.
//
//	equal:     <a y='2' x="1"></a> and <a x="1" y="2"/>; &amp;, &#38; and <![CDATA[&]]>
//	different: <a> x</a> and <a>x</a>; <a/><b/> and <b/><a/>; <b>x</b> <i>y</i> and <b>x</b><i>y</i>
func XML(s string) (string, error) {
	if err := parse.CheckSize(s, parse.MaxDocumentBytes); err != nil {
		return "", err
	}
	s = parse.NormalizeLineEndings(parse.TrimSpace(s))
	version, encoding, standalone := "1.0", "", ""
	if match := xmlDeclaration.FindStringSubmatch(s); match != nil {
		version, encoding, standalone, s = match[1]+match[2], strings.ToUpper(match[3]+match[4]), match[5]+match[6], s[len(match[0]):]
	}
	var settings string
	beyondASCII := func(r rune) bool { return r > unicode.MaxASCII }
	if encoding != "" && encoding != "UTF-8" && (!keepsASCII.MatchString(encoding) || strings.ContainsFunc(s, beyondASCII)) {
		settings = ` encoding="` + encoding + `"`
	}
	// Under another encoding or version, a character and its reference may differ.
	document, hasDoctype, err := rewriteXML(s, version != "1.0" || settings != "")
	if err != nil {
		return "", err
	}
	if standalone == "yes" && hasDoctype {
		settings += ` standalone="yes"`
	}
	if version == "1.0" && settings == "" {
		return document, nil
	}
	return `<?xml version="` + version + `"` + settings + `?>` + document, nil
}
