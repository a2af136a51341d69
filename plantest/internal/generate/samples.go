package generate

import (
	"strings"

	"github.com/zclconf/go-cty/cty"
)

// Pair is two primitives of one format. They differ in meaning unless Trivial is set.
type Pair struct {
	A, B cty.Value
	// Trivial is true if A is empty, as "{}" is, or is another representation of B.
	// To suppress such a change is no fault; to panic on it is.
	Trivial bool
}

// Swap returns the pair with A and B exchanged.
func (p Pair) Swap() Pair { return Pair{A: p.B, B: p.A} }

func (p Pair) markTrivial() Pair {
	p.Trivial = true
	return p
}

func newStringPair(a, b string) Pair { return Pair{A: cty.StringVal(a), B: cty.StringVal(b)} }

func newNumberPair(a, b float64) Pair {
	return Pair{A: cty.NumberFloatVal(a), B: cty.NumberFloatVal(b)}
}

// fallbackStrings are tried only if a validator rejects every sample.
var fallbackStrings = []string{
	"17 4 * * *", "42 8 * * *", "04:17", "08:42", "04:17:00", "08:42:00", "Europe/Berlin", "America/Chicago", "monday", "friday",
	"2031-03-17T04:00:00Z", "2042-08-09T10:00:00Z",
	"#17a1fa", "#42b7a4", "17a1fa", "42b7a4", "+15555550117", "+15555550142", "0644", "0755", "17s", "42s", "17%", "42%",
	"alpha/bravo", "bravo/alpha", "alpha:bravo", "bravo:alpha", "alpha_17", "bravo_42", "ALPHA", "BRAVO", "US", "DE",
}

// Samples contains a pair for each format of value, the most common formats first.
var Samples = map[PrimitiveType][]Pair{
	Bool: {{A: cty.True, B: cty.False}, {A: cty.False, B: cty.True, Trivial: true}},
	Int: {
		newNumberPair(17, 42), newNumberPair(1, 2), newNumberPair(3600, 86400), newNumberPair(-1, -2), newNumberPair(100, 512),
		newNumberPair(0, 1).markTrivial(),
	},
	Float: {
		newNumberPair(17.5, 42.5), newNumberPair(1, 2), newNumberPair(0.75, 0.25), newNumberPair(-1, -2),
		newNumberPair(0, 1).markTrivial(),
	},
	String: {
		newStringPair("alpha", "bravo"),
		newStringPair(`{"name":"alpha"}`, `{"name":"bravo"}`),
		newStringPair("192.0.2.17", "198.51.100.42"),

		newStringPair("Alpha Team", "Bravo Crew"),
		newStringPair("ALPHA_1", "BRAVO_2"),
		newStringPair("alpha-17", "bravo-42"),
		newStringPair(" alpha\r\nline\n", " bravo\r\nline\n"),
		newStringPair("a", "b"),
		newStringPair(strings.Repeat("alpha", 13), strings.Repeat("bravo", 13)),
		newStringPair("alpha,bravo", "charlie,delta"),
		newStringPair(`["alpha"]`, `["bravo"]`),
		newStringPair(`{"Version":"2012-10-17","Statement":[{"Effect":"Allow","Action":"s3:GetObject","Resource":"*"}]}`, `{"Version":"2012-10-17","Statement":[{"Effect":"Deny","Action":"s3:PutObject","Resource":"*"}]}`),
		newStringPair("name: alpha\n", "name: bravo\n"),
		newStringPair("<name>alpha</name>", "<name>bravo</name>"),
		newStringPair("2001:db8::17", "2001:db8::42"),
		newStringPair("192.0.2.0/24", "198.51.100.0/24"),
		newStringPair("2001:db8:17::/48", "2001:db8:42::/48"),
		newStringPair("00:00:5e:00:53:17", "00:00:5e:00:53:42"),
		newStringPair("alpha.example.com", "bravo.example.com"),
		newStringPair("alpha.example.com.", "bravo.example.com."),
		newStringPair("https://example.com/alpha/", "https://example.com/bravo/"),
		newStringPair("alpha@example.com", "bravo@example.com"),
		newStringPair("arn:aws:iam::123456789012:role/alpha", "arn:aws:iam::123456789012:role/bravo"),
		newStringPair("projects/example/zones/east/items/alpha", "projects/example/zones/east/items/bravo"),
		newStringPair("/example/alpha", "/example/bravo"),
		newStringPair("17m", "42h"),
		newStringPair("PT17M", "PT42H"),
		newStringPair("2031-03-17T04:05:06Z", "2042-08-09T10:11:12Z"),
		newStringPair("2031-03-17", "2042-08-09"),
		newStringPair("17", "42"),
		newStringPair("1.7", "4.2"),
		newStringPair("1.7.3", "4.2.9"),
		newStringPair("17Gi", "42Gi"),
		newStringPair("17a1fa00-0000-4000-8000-000000000017", "42b7a400-0000-4000-8000-000000000042"),
		newStringPair("YWxwaGE=", "YnJhdm8="),
		newStringPair("-----BEGIN DATA-----\nYWxwaGE=\n-----END DATA-----\n", "-----BEGIN DATA-----\nYnJhdm8=\n-----END DATA-----\n"),
		newStringPair("default", "auto"),
		newStringPair("auto", "latest"),
		newStringPair("latest", "true"),
		newStringPair("true", "default"),

		newStringPair("", "alpha").markTrivial(),
		newStringPair(" ", "alpha").markTrivial(),
		newStringPair("{}", `{"name":"alpha"}`).markTrivial(),
		newStringPair("[]", `["alpha"]`).markTrivial(),
		newStringPair("null", `{"name":"alpha"}`).markTrivial(),
		newStringPair("0", "17").markTrivial(),
		newStringPair("alpha", "ALPHA").markTrivial(),
		newStringPair("alpha", "alpha\n").markTrivial(),
		newStringPair(`{"name":"alpha"}`, `{ "name": "alpha" }`).markTrivial(),
	},
}

// EquivalentStrings contains pairs that a provider may treat as semantically
// equal, the most common first.
var EquivalentStrings = []Pair{
	newStringPair(`{"name":"alpha","size":1}`, `{ "size": 1, "name": "alpha" }`),
	newStringPair("alpha.example.com", "alpha.example.com."),
	newStringPair("60m", "1h"),
	newStringPair("name: alpha\nsize: 1\n", "size: 1\nname: alpha\n"),
	newStringPair("2001:db8::17", "2001:DB8:0::17"),
	newStringPair("2001:db8:17::/48", "2001:DB8:17:0::/48"),
	newStringPair("192.0.2.17/32", "192.0.2.17"),
	newStringPair("https://example.com/alpha", "https://example.com/alpha/"),
	newStringPair("projects/example/zones/east/items/alpha", "alpha"),
	newStringPair("2031-03-17T04:05:06Z", "2031-03-17T05:05:06+01:00"),
	newStringPair("1Gi", "1024Mi"),
	newStringPair("1.7.3", "1.7"),
	newStringPair("1", "1.0"),
	newStringPair("alpha,bravo", "bravo,alpha"),
}

// ListCaseAndWhitespacePairs pairs the string value with its variations of case and whitespace.
func ListCaseAndWhitespacePairs(value cty.Value) []Pair {
	s := value.AsString()
	return []Pair{newStringPair(s, strings.ToUpper(s)), newStringPair(s, strings.ToLower(s)), newStringPair(s, s+"\n")}
}
