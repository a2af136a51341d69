package equiv_test

import (
	"encoding/base64"
	"strings"
	"testing"

	"github.com/tfschemakit/tfschemakit/equiv"
	"github.com/tfschemakit/tfschemakit/internal/testkit/formtest"
)

var base64Pairs = []formtest.Pair{
	same("final newline", "aGVsbG8=", "aGVsbG8=\n"),
	same("wrapped at 76", "ZWNobyBwcm92aXNpb25pbmcgc3RlcAplY2hvIHByb3Zpc2lvbmluZyBzdGVwCmVjaG8gcHJvdmlzaW9uaW5nIHN0ZXAKZWNobyBwcm92aXNpb25pbmcgc3RlcAplY2hvIHByb3Zpc2lvbmluZyBzdGVwCmVjaG8gcHJvdmlzaW9uaW5nIHN0ZXAK", "ZWNobyBwcm92aXNpb25pbmcgc3RlcAplY2hvIHByb3Zpc2lvbmluZyBzdGVwCmVjaG8gcHJvdmlz\naW9uaW5nIHN0ZXAKZWNobyBwcm92aXNpb25pbmcgc3RlcAplY2hvIHByb3Zpc2lvbmluZyBzdGVw\nCmVjaG8gcHJvdmlzaW9uaW5nIHN0ZXAK\n"),
	same("padding omitted", "cmVhZHkhIQ==", "cmVhZHkhIQ"),
	same("indented, saved on Windows", "aGVsbG8=", "\ufeff  aGVs\r\n  bG8=\r\n"),
	differ("case", "YWJj", "ywjj"),
	differ("decoded bytes differ by newline", "aGVsbG8=", "aGVsbG8K"),
	differ("both invalid after a shared prefix", "YWJj!one", "YWJj!two"),
	differ("URL-safe alphabet", "+/8=", "-_8="),
	differ("stray low bits", "YQ==", "YR=="),
	differ("half the padding", "YQ==", "YQ="),
	differ("padding alone", "", "="),
}

func TestBase64(t *testing.T) { formtest.Form(t, equiv.Base64, base64Pairs) }

func FuzzBase64(f *testing.F) { formtest.Fuzz(f, equiv.Base64, base64Pairs) }

var uuidPairs = []formtest.Pair{
	same("no hyphens", "6f1c2ab4-93de-4c07-8a51-e2d9b07c3f68", "6f1c2ab493de4c078a51e2d9b07c3f68"),
	same("braces", "6f1c2ab4-93de-4c07-8a51-e2d9b07c3f68", "{6F1C2AB4-93DE-4C07-8A51-E2D9B07C3F68}"),
	same("URN form", "6f1c2ab4-93de-4c07-8a51-e2d9b07c3f68", "urn:uuid:6f1c2ab4-93de-4c07-8a51-e2d9b07c3f68"),
	differ("parse failure is not the nil UUID", "00000000-0000-0000-0000-000000000000", "default"),
	differ("both unparseable", "id-one", "id-two"),
	differ("misplaced hyphen", "6f1c2ab4-93de-4c07-8a51-e2d9b07c3f68", "6f1c2ab49-3de-4c07-8a51-e2d9b07c3f68"),
	differ("one brace", "6f1c2ab493de4c078a51e2d9b07c3f68", "{6f1c2ab493de4c078a51e2d9b07c3f68"),
}

func TestUUID(t *testing.T) { formtest.Form(t, equiv.UUID, uuidPairs) }

func FuzzUUID(f *testing.F) { formtest.Fuzz(f, equiv.UUID, uuidPairs) }

func TestInBase64(t *testing.T) {
	encode := func(s string) string { return base64.StdEncoding.EncodeToString([]byte(s)) }
	formtest.Form(t, equiv.InBase64(equiv.Chain(equiv.TrimSpace, equiv.ByPrefix(map[string]equiv.Form{"pem:": equiv.PEM}))), []formtest.Pair{
		same("a file saved on Windows", encode("pem:"+leaf), encode("pem:"+crlf(leaf))+"\n"),
		same("a final newline inside", encode("run"), encode("run\n")),
		differ("another certificate", encode("pem:"+leaf), encode("pem:"+issuer)),
		differ("not encoded", encode("run it!"), "run it!"),
		differ("neither parses inside", encode("pem:a"), encode("pem:b")),
		differ("only blanks inside", "", encode("\n")),
	})
}

var txtPairs = []formtest.Pair{
	same("chunks", `"v=spf1 " "-all"`, `"v=spf1 -all"`),
	same("no quotes", `"v=spf1 -all"`, "v=spf1 -all\n"),
	same("a long key", `"`+strings.Repeat("k", 255)+`""kk"`, strings.Repeat("k", 257)),
	same("chunks on lines", `"ab"`, "\ufeff  \"a\"\r\n  \"b\"\r\n"),
	same("escapes", `"a\;b\059\195\169"`, "a;b;é"),
	same("quotes inside", `"say \"hi\""`, `say "hi"`),
	differ("the gap between chunks is no blank", `"a" "b"`, "a b"),
	differ("a final blank", `"a"`, "a "),
	differ("case", `"Key"`, `"key"`),
	differ("empty record against none", `""`, ""),
	differ("backslash without quotes", `"a\\;b"`, `a\;b`),
	differ("text outside the quotes", `"a" b`, `"a"`),
	differ("quote left open", `"a`, `"a"`),
	differ("escape beyond a byte", `"\300"`, `","`),
	differ("short escape", `"\65"`, `"A"`),
}

func TestTXT(t *testing.T) { formtest.Form(t, equiv.TXT, txtPairs) }

func FuzzTXT(f *testing.F) { formtest.Fuzz(f, equiv.TXT, txtPairs) }

func TestOctalTXT(t *testing.T) {
	formtest.Form(t, equiv.OctalTXT, []formtest.Pair{
		same("octal escape", `"a\073b"`, "a;b"),
		same("UTF-8 across chunks", `"caf\303" "\251"`, "café"),
		same("escaped quote", `"a\042"`, `"a\""`),
		differ("decimal escape", `"a\059b"`, "a;b"),
		differ("escape beyond one byte", `"\400"`, `"\000"`),
	})
}
