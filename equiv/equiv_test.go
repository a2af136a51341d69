package equiv_test

import (
	"crypto/sha256"
	"fmt"
	"strings"
	"testing"
	"time"

	"github.com/tfschemakit/tfschemakit/equiv"
	"github.com/tfschemakit/tfschemakit/equiv/sshform"
	"github.com/tfschemakit/tfschemakit/internal/testkit/formtest"
)

var same, differ = formtest.Same, formtest.Differ

func fuzzMatch(f *testing.F, m equiv.Match, pairs []formtest.Pair) {
	for _, p := range pairs {
		f.Add(p.Config, p.State)
	}
	f.Fuzz(func(t *testing.T, config, remote string) {
		formtest.MatchLaws(t, m, config)
		if m(config, remote) && (config == "") != (remote == "") {
			t.Errorf("%q matches %q", config, remote)
		}
	})
}

func TestKeep(t *testing.T) {
	t.Parallel()
	for _, test := range []struct{ reason, prior, remote, want string }{
		{"respelled", `{ "a": 1 }`, `{"a":1}`, `{ "a": 1 }`},
		{"drifted", `{ "a": 1 }`, `{"a":2}`, `{"a":2}`},
		{"imported", "", `{}`, `{}`},
		{"cleared", `{}`, "", ""},
		{"remote does not parse", `{}`, `{`, `{`},
	} {
		if got := equiv.Keep(equiv.JSON, test.prior, test.remote); got != test.want {
			t.Errorf("%s: Keep gave %q, want %q", test.reason, got, test.want)
		}
		if got := equiv.KeepMatching(equiv.JSONSubset, test.prior, test.remote); got != test.want {
			t.Errorf("%s: KeepMatching gave %q, want %q", test.reason, got, test.want)
		}
	}
}

// A failed form returns "", which must not pass for the canonical text of a blank.
func TestTextThatDoesNotParseIsNotEmpty(t *testing.T) {
	t.Parallel()
	if equiv.Equal(equiv.FoldCase, "\xff", "") || equiv.Equal(equiv.FoldCase, "", "\xff") {
		t.Error("it equals the empty text")
	}
	if equiv.Digest(sha256.New, equiv.JSON)("{", fmt.Sprintf("%x", sha256.Sum256(nil))) {
		t.Error("it matches the digest of the empty text")
	}
}

func TestChain(t *testing.T) {
	formtest.Form(t, equiv.Chain(equiv.TrimSpace, equiv.FoldCase, equiv.OptionalPrefix("sha256:")), []formtest.Pair{
		same("each form in turn", " SHA256:AB\n", "ab"),
		differ("value", "ab", "ac"),
		differ("one form fails", "\xff", "\xff "),
	})
}

func TestMatchUnder(t *testing.T) {
	formtest.Match(t, equiv.MatchUnder(equiv.Chain(equiv.TrimSpace, equiv.FoldCase), equiv.NameOrPath), []formtest.Pair{
		same("both sides are normalized", "zones/z1/disks/DATA", " Data"),
		differ("the match fails", "zones/z1/disks/data", "Logs"),
		differ("the match keeps its direction", "data", "disks/data"),
		differ("remote does not parse", "\xff/data", "data"),
		differ("config does not parse", " ", "\xff"),
		differ("whitespace against an empty string", " ", ""),
	})
}

func TestCanonicalText(t *testing.T) {
	t.Parallel()
	for _, test := range []struct {
		form       equiv.Form
		text, want string
	}{
		{equiv.FoldCase, "ΟΔΟΣ Éµ", "οδοσ éμ"},
		{equiv.UpperCase, "tcp é ß ı ς", "TCP É ß ı Σ"},
		{equiv.TXT, strings.Repeat("a", 255) + `"é`, `"` + strings.Repeat("a", 255) + `" "\"\195\169"`},
		{equiv.InBase64(equiv.JSON), "eyAiYSI6IDEgfQ", "eyJhIjoxfQ=="},
		{equiv.Template("/Orgs/{org}/{kind:A|AAAA}"), "/orgs/acMe/aaaa", "/Orgs/acMe/AAAA"},
		{equiv.XML, `<a a:z="1" xmlns:a="u" b="2"/>`, `<a b="2" a:z="1" xmlns:a="u"></a>`},
		{equiv.JSON, `{ "b": 1e3, "a b": "\u00e9\/", "a": [1.50] }`, `{"a":[1.5],"a b":"é/","b":1000}`},
		{equiv.Policy, `{"Statement":{"Action":"a"}}`, `{"Statement":[{"Action":["a"]}]}`},
		{equiv.XML, "<r b='2' a='1'>\n <c/>\n</r>", `<r a="1" b="2"><c></c></r>`},
		{equiv.Duration, "1h30m", "5400s"},
		{equiv.Duration, "P1Y1WT1M", "P12M7DT60S"},
		{equiv.Time, "2031-05-06T09:08:09.50+02:00", "2031-05-06T07:08:09.5Z"},
		{equiv.CIDR, "2001:DB8::0", "2001:db8::/128"},
		{equiv.MAC, "02005EAB0C01", "02:00:5e:ab:0c:01"},
		{equiv.DNSName, "Bücher.Example.", "xn--bcher-kva.example"},
		{equiv.URL, "HTTP://Example.com:80?%7e", "http://example.com/?~"},
		{equiv.PEM, crlf(block("CERTIFICATE", leafBody, 76)), leaf},
		{equiv.Base64, "YQ\n", "YQ=="},
		{equiv.Number, "4.32e+07", "43200000"},
		{equiv.Quantity, "1.5Ki", "1536"},
		{equiv.Float32, "0.0010000000474974513", "0.001"},
		{equiv.MaskedCIDR, "192.0.2.5/24", "192.0.2.0/24"},
		{equiv.OctalTXT, "é", `"\303\251"`},
		{durationUnits, "168h", "1w"},
		{durationUnits, "0.5s", "0.5s"},
		{equiv.TimeIn(time.UTC, "15:04"), "4:00", "04:00"},
		{equiv.TimeIn(time.UTC, time.DateOnly), "2031-05-06T02:00:00+02:00", "2031-05-06"},
		{equiv.TimeIn(time.UTC, time.DateOnly), "2031-05-06T02:00:00+01:00", "2031-05-06T01:00:00Z"},
		{equiv.Policy, principal("AWS", `"111122223333"`, "*"), `{"Statement":[{"Principal":{"AWS":["arn:aws:iam::111122223333:root"]},"Resource":["*"]}]}`},
		{equiv.Bool, "T", "true"},
		{equiv.Version, "v1.2", "1.2"},
		{equiv.UUID, "6F1C2AB493DE4C078A51E2D9B07C3F68", "6f1c2ab4-93de-4c07-8a51-e2d9b07c3f68"},
	} {
		if got, err := test.form(test.text); got != test.want || err != nil {
			t.Errorf("%q gave %q and error %v, want %q", test.text, got, err, test.want)
		}
	}
}

func TestLimits(t *testing.T) {
	t.Parallel()
	nested := func(open, end string, depth int) string {
		return strings.Repeat(open, depth) + "0" + strings.Repeat(end, depth)
	}
	padded := func(text string, size int) string { return text + strings.Repeat(" ", size-len(text)) }
	for _, test := range []struct {
		reason string
		form   equiv.Form
		text   string
		parses bool
	}{
		{"JSON at the limit", equiv.JSON, nested(`{"b":1,"a":`, "}", 10_000), true},
		{"JSON past it", equiv.JSON, nested("[", "]", 10_001), false},
		{"JSON far past it", equiv.JSON, strings.Repeat("[", 1_000_000), false},
		{"a policy at the limit", equiv.Policy, nested("[", "]", 10_000), true},
		{"a policy that wrapping takes past it", equiv.Policy, `{"Statement":` + nested(`{"a":`, "}", 9999) + "}", false},
		{"JSON of the largest size", equiv.JSON, padded("1", 8<<20), true},
		{"larger JSON", equiv.JSON, padded("1", 8<<20+1), false},
		{"a larger policy", equiv.Policy, padded("1", 8<<20+1), false},
		{"XML of the largest size", equiv.XML, padded("<a/>", 8<<20), true},
		{"larger XML", equiv.XML, padded("<a/>", 8<<20+1), false},
		{"larger PEM", equiv.PEM, padded(leaf, 8<<20+1), false},
		{"larger SSH keys", sshform.PublicKey, padded("ssh-ed25519 AAAAC3NzaC1lZDI1NTE5AAAAIDtqJ7zOtqQtYqOo0CpvDXNlMhV3HeJDpjrASKGLWdop", 8<<20+1), false},
		{"deep XML", equiv.XML, nested("<a>", "</a>", 50_000), true},
		{"exponent at the limit", equiv.Number, "1e1000000000000000", true},
		{"exponent past it", equiv.Number, "10e1000000000000000", false},
		{"a million digits", equiv.Quantity, strings.Repeat("7", 1_000_000) + "Ei", true},
		{"duration at the limit", equiv.Duration, strings.Repeat("1s", 50), true},
		{"duration past it", equiv.Duration, strings.Repeat("1s", 51), false},
		{"duration whose seconds pass it", equiv.Duration, strings.Repeat("9", 99) + "h", false},
		{"a huge Unicode label", equiv.DNSName, strings.Repeat("ü", 100_000), false},
	} {
		if _, err := test.form(test.text); (err == nil) != test.parses {
			t.Errorf("%s: got error %v", test.reason, err)
		}
	}
}

func TestInvalidArgumentsPanicAtConstruction(t *testing.T) {
	t.Parallel()
	options := func(o equiv.JSONOptions) func() { return func() { equiv.JSONWith(o) } }
	for want, build := range map[string]func(){
		"Chain: a form is nil":    func() { equiv.Chain(equiv.JSON, nil) },
		"separator is empty":      func() { equiv.Delimited("", equiv.Exact) },
		"default does not parse":  func() { equiv.EmptyAs("soon", equiv.Duration) },
		"Aliases: 2 errors":       func() { equiv.Aliases(map[string]string{"a": "b", "b": "c", "none": ""}) },
		"InBase64: a form is nil": func() { equiv.InBase64(nil) },
		"ByPrefix: a form is nil": func() { equiv.ByPrefix(map[string]equiv.Form{"a": nil}) },
		"part of its replacement": func() { equiv.Replace("-", "--") },
		"QualifierAfter: the sep": func() { equiv.QualifierAfter("") },
		"Template: 4 errors":      func() { equiv.Template("{a}{a}/{}/{") },
		"NewIDFormat: 3 errors":   func() { equiv.NewIDFormat("{a:x|}", "{a...:x}", "") },
		"not valid UTF-8":         func() { equiv.Template("\xff/{a}") },
		"TimeIn: 2 errors":        func() { equiv.TimeIn(nil, "YYYY-MM-DD") },
		"multipliers is empty":    func() { equiv.Units(nil) },
		"Units: 3 errors":         func() { equiv.Units(map[string]int64{"d": 0, "m2": 1, "s+": 1}) },
		"the match is nil":        func() { equiv.MatchUnder(equiv.Exact, nil) },
		"JSONAt: path":            func() { equiv.JSONAt("a..b") },
		"JSONSubsetWith: path":    func() { equiv.JSONSubsetWith(equiv.JSONOptions{Ignore: []string{"a..b"}}) },
		`the form for "a" is nil`: options(equiv.JSONOptions{Forms: map[string]equiv.Form{"a": nil}}),
		"two forms":               options(equiv.JSONOptions{Forms: map[string]equiv.Form{"a": equiv.Exact, "*": equiv.Exact}}),
		"anchor is empty":         func() { equiv.PathFrom("/") },
		"must be positive":        func() { equiv.TimeTo(0) },
		"newHash is nil":          func() { equiv.Digest(nil, equiv.Exact) },
		"Digest: a form is nil":   func() { equiv.Digest(sha256.New, nil) },
		"JSONWith: 2 errors":      options(equiv.JSONOptions{Ignore: []string{"a..b", ""}}),
		"must end in a key":       options(equiv.JSONOptions{Ignore: []string{"a.0"}}),
		"string needs its quotes": options(equiv.JSONOptions{Defaults: map[string]string{"mode": "fast"}}),
		"two defaults":            options(equiv.JSONOptions{Defaults: map[string]string{"a.b": "1", "*.b": "2"}}),
		"picks an index":          options(equiv.JSONOptions{Unordered: []string{"a"}, Ignore: []string{"a.0.id"}}),
	} {
		t.Run(want, func(t *testing.T) {
			t.Parallel()
			defer func() {
				if got := fmt.Sprint(recover()); !strings.Contains(got, want) {
					t.Errorf("got panic %q", got)
				}
			}()
			build()
		})
	}
}
