package equiv_test

import (
	"encoding/xml"
	"errors"
	"fmt"
	"io"
	"runtime"
	"slices"
	"strings"
	"testing"

	"github.com/tfschemakit/tfschemakit/equiv"
	"github.com/tfschemakit/tfschemakit/internal/testkit/formtest"
)

var xmlPairs = []formtest.Pair{
	same("quotes and CRLF", "<r>\r\n\t<a k=\"v\"/>\r\n</r>", "<r>\n\t<a k='v'/>\n</r>"),
	same("attribute order", `<a x="1" y="2"/>`, `<a y="2" x="1"/>`),
	same("empty element", "<r><a /></r>", "<r><a></a></r>"),
	same("character reference", "<a>x &amp; y</a>", "<a>x &#38; y</a>"),
	same("default declaration", "<?xml version=\"1.0\" encoding=\"UTF-8\"?>\n<a>1</a>", "<a>1</a>"),
	same("indented element content", "<r><a>1</a></r>", "<r>\n  <a>1</a>\n</r>"),
	same("blanks inside the tag", `<a k="v"/>`, "<a\n   k = \"v\" />"),
	same("saved on Windows", "<r><a>x\ny</a></r>", "\ufeff<?xml version=\"1.0\" encoding=\"utf-8\" standalone=\"no\"?>\r\n<r>\r\n  <a>x\r\ny</a>\r\n</r>\r\n"),
	same("CDATA", "<a>x &lt; y</a>", "<a>x <![CDATA[<]]> y</a>"),
	same("line break in an attribute", `<a k="x y"/>`, "<a k=\"x\ny\"/>"),
	same("comment reindented", "<r><a/> <!-- c --><b/></r>", "<r>\n <a/> <!-- c -->\n <b/>\n</r>"),
	same("other declaration respelled", "<?xml version='1.1' encoding='UTF-8' standalone='yes'?><a/>", "<?xml version=\"1.1\" standalone=\"yes\"?>\n<a></a>"),
	same("same DOCTYPE and instruction", "<!DOCTYPE a><?p x?><a/>", "<!DOCTYPE a>\n<?p x?>\n<a/>"),
	same("prefixed attributes reordered", `<p:a xmlns:p="u" p:k="1" k="2"/>`, `<p:a k="2" p:k="1" xmlns:p="u"/>`),
	same("standalone with no DOCTYPE", `<?xml version="1.0" encoding="UTF-8" standalone="yes"?><r/>`, "<r/>"),
	same("ASCII text written by .NET", `<?xml version="1.0" encoding="utf-16"?><r>x</r>`, `<?xml version="1.0" encoding="utf-8"?><r>x</r>`),
	same("ASCII text in Latin-1", `<?xml version="1.0" encoding="ISO-8859-1"?><r>&#233;</r>`, "<r>é</r>"),
	same("accent under the same encoding", "<?xml version='1.0' encoding='utf-16'?><r>\r\n <n>Zoë&#xe9;</n>\r\n</r>", "<?xml version='1.0' encoding='utf-16'?><r><n>Zoë&#233;</n></r>"),
	same("indented comment alone", "<r>\n  <in>\n    <!-- none -->\n  </in>\n</r>", "<r>\n\t<in>\n\t\t<!-- none -->\n\t</in>\n</r>"),
	same("names beyond ASCII", "<größe 名='1'/>", `<größe 名="1"></größe >`),
	same("replacement character by reference", "<a k='&#xfffd;'>&#65533;</a>", "<a k='\ufffd'>\ufffd</a>"),
	same("quotes and references in attributes", `<a y='"é&#10;' x="'&lt;>"/>`, `<a x='&apos;&#60;&gt;' y="&quot;&#233;&#xA;"/>`),
	same("indentation beside mixed content", "<r>\n<p>x\n<b/>\n</p>\n<q>\n</q>\n</r>", "<r><p>x\n<b/>\n</p><q>\n</q></r>"),
	differ("surrogate in an attribute", `<a k="&#xD800;"/>`, "<a k='\ufffd'/>"),
	differ("attribute's reference under another encoding", `<?xml version="1.0" encoding="latin1"?><a k="&#233;"/>`, `<?xml version="1.0" encoding="latin1"?><a k="é"/>`),
	differ("directive that is no DOCTYPE", "<!ELEMENT a ANY><a/>", "<!ELEMENT a ANY><a></a>"),
	differ("name with two colons", "<a:b:c/>", "<a:b:c></a:b:c>"),
	differ("name in a newer script", "<ሀ/>", "<ሀ></ሀ>"),
	differ("blank in attribute", `<a k="x y"/>`, `<a k="xy"/>`),
	differ("namespace", `<a xmlns="urn:one"/>`, `<a xmlns="urn:two"/>`),
	differ("nesting", "<r><a/><b/></r>", "<r><a><b/></a></r>"),
	differ("text against markup", "<a>&lt;b/&gt;</a>", "<a><b/></a>"),
	differ("preserved space", `<a xml:space="preserve"> x</a>`, `<a xml:space="preserve">x</a>`),
	differ("both unparseable", "<a>1", "<a>2"),
	differ("element order", "<r><a/><b/></r>", "<r><b/><a/></r>"),
	differ("padded text", "<a>x</a>", "<a> x </a>"),
	differ("blank text", "<a/>", "<a>\n</a>"),
	differ("blank between words", "<p><b>x</b> <i>y</i></p>", "<p><b>x</b><i>y</i></p>"),
	differ("line break in mixed content", "<p><b>x</b>\n<i>y</i>.</p>", "<p><b>x</b><i>y</i>.</p>"),
	differ("line break below mixed content", "<p><q><b/>\n<i/></q>.</p>", "<p><q><b/><i/></q>.</p>"),
	differ("preserved indentation", "<r xml:space=\"preserve\"><a>\n<b/></a></r>", `<r xml:space="preserve"><a><b/></a></r>`),
	differ("line break by reference", "<r>&#10;<a/></r>", "<r><a/></r>"),
	differ("attribute line break by reference", `<a k="x&#10;y"/>`, "<a k=\"x\ny\"/>"),
	differ("carriage return by reference", "<a>&#13;</a>", "<a>\r</a>"),
	differ("comment", "<a><!-- x --></a>", "<a><!-- y --></a>"),
	differ("instruction", "<?style a?><a/>", "<?style b?><a/>"),
	differ("DOCTYPE", `<!DOCTYPE a SYSTEM "x"><a/>`, `<!DOCTYPE a SYSTEM "y"><a/>`),
	differ("defined entity", `<!DOCTYPE a [<!ENTITY e "x">]><a>&e;</a>`, `<!DOCTYPE a [<!ENTITY e "x">]><a>x</a>`),
	differ("prefix", `<p:a xmlns:p="u"/>`, `<q:a xmlns:q="u"/>`),
	differ("duplicate attribute", `<a k="1" k="2"/>`, `<a k="2" k="1"/>`),
	differ("surrogate references", "<a>&#xD800;</a>", "<a>&#xD801;</a>"),
	differ("encoding of text beyond ASCII", `<?xml version="1.0" encoding="ISO-8859-1"?><a>é</a>`, "<a>é</a>"),
	differ("encoding that changes ASCII", `<?xml version="1.0" encoding="UTF-7"?><a>+AOk-</a>`, "<a>+AOk-</a>"),
	differ("line end of version 1.1", "<?xml version='1.1'?><a>\u2028</a>", "<?xml version='1.1'?><a>&#x2028;</a>"),
	differ("standalone with a DOCTYPE", `<?xml version="1.0" standalone="yes"?><!DOCTYPE a><a/>`, "<!DOCTYPE a><a/>"),
	differ("space preserved by the DOCTYPE", "<!DOCTYPE r [<!ATTLIST r xml:space (preserve) 'preserve'>]><r>\n<i/></r>", "<!DOCTYPE r [<!ATTLIST r xml:space (preserve) 'preserve'>]><r><i/></r>"),
	differ("DOCTYPE with a parameter entity", "<!DOCTYPE r [<!ENTITY % e SYSTEM 'e'>%e;]><r>\n<i/></r>", "<!DOCTYPE r [<!ENTITY % e SYSTEM 'e'>%e;]><r><i/></r>"),
	differ("DOCTYPE after the root", "<a/><!DOCTYPE a>", "<a></a><!DOCTYPE a>"),
	differ("two DOCTYPEs", "<!DOCTYPE a><!DOCTYPE a><a/>", "<!DOCTYPE a><!DOCTYPE a><a></a>"),
	differ("line break beside CDATA", "<a>\n<![CDATA[x]]><b/></a>", "<a><![CDATA[x]]><b/></a>"),
	differ("reference in CDATA", "<a><![CDATA[&lt;]]></a>", "<a>&lt;</a>"),
	differ("CDATA outside the root", "<![CDATA[]]><a/>", "<a/>"),
	differ("end of CDATA in text", "<a>]]></a>", "<a>]]&gt;</a>"),
	differ("bare ampersand", "<a>&amp</a>", "<a>&amp;</a>"),
	differ("bracket in an attribute", `<a k="<"/>`, `<a k="&lt;"/>`),
	differ("unquoted attribute", `<a k=1x1/>`, `<a k="x"/>`),
	differ("invalid UTF-8", "<a>\xff</a>", "<a>\ufffd</a>"),
	differ("late declaration", "<a/><?xml version='1.0'?>", "<a></a><?xml version='1.0'?>"),
	differ("end tag with no name", "<a/></>", "<a/></ >"),
	differ("two hyphens in a comment", "<a><!-- x --y</a>", "<a><!-- x -->y</a>"),
	differ("instruction with no target", "<? ?><a/>", "<? ?><a></a>"),
	differ("not a character", "<a>&#xFFFE;</a>", "<a>&#65534;</a>"),
	differ("attribute with no name", `<a ="1"/>`, `<a ='1'/>`),
	differ("mismatched quotes in the declaration", `<?xml version="1.0'?><a/>`, "<a/>"),
	differ("root left open", "<a>", "<a >"),
	differ("reference under another encoding", `<?xml version="1.0" encoding="ISO-8859-1"?><a>&#233;</a>`, `<?xml version="1.0" encoding="ISO-8859-1"?><a>é</a>`),
	differ("mismatched end", "<a></b>", "<a></a>"),
	differ("stray end", "<a/></a>", "<a/>"),
	differ("text after the root", "<a/>x", "<a/>"),
	differ("two roots", "<a/><b/>", "<a/>\n<b/>"),
	differ("cut short after the root", "<a/><", "<a/>"),
}

func TestXML(t *testing.T) { formtest.Form(t, equiv.XML, xmlPairs) }

// A tag with very many short attributes takes more, since encoding/xml grows a slice of them.
func TestXMLAllocatesLittle(t *testing.T) { // not parallel, since the count is the whole process's
	for _, item := range []string{"<a/>", "<a>", "<a>\n", "<a/>\r", `<a/>"`, `"`, "<", "=", `<a b='"'/>`, "<rule id='1'>\n  <name>web</name>\n</rule>\n"} {
		text := "<r>" + strings.Repeat(item, 100_000) + "</r>"
		var before, after runtime.MemStats
		runtime.ReadMemStats(&before)
		_, _ = equiv.XML(text)
		runtime.ReadMemStats(&after)
		if perByte := (after.TotalAlloc - before.TotalAlloc) / uint64(len(text)); perByte >= 30 {
			t.Errorf("%q: %d bytes allocated for each byte read", item, perByte)
		}
	}
}

func FuzzXML(f *testing.F) { formtest.Fuzz(f, equiv.XML, xmlPairs, keepsXMLContent) }

// keepsXMLContent checks that only white space and spelling were changed.
func keepsXMLContent(t *testing.T, s, canonical string) {
	if got, want := xmlContent(canonical), xmlContent(s); want != "" && got != want {
		t.Errorf("%q holds %q, but %q holds %q", s, want, canonical, got)
	}
}

// xmlContent returns what encoding/xml reads in s, less white space, or "".
func xmlContent(s string) string {
	var out strings.Builder
	for decoder := xml.NewDecoder(strings.NewReader(strings.TrimPrefix(s, "\ufeff"))); ; {
		token, err := decoder.RawToken()
		if errors.Is(err, io.EOF) {
			return strings.Join(strings.Fields(out.String()), "")
		} else if err != nil {
			return ""
		}
		switch token := token.(type) {
		case xml.StartElement:
			var attributes []string
			for _, a := range token.Attr {
				attributes = append(attributes, fmt.Sprint(a))
			}
			slices.Sort(attributes)
			fmt.Fprint(&out, token.Name, attributes)
		case xml.EndElement:
			fmt.Fprint(&out, token)
		case xml.CharData:
			out.Write(token)
		}
	}
}
