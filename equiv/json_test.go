package equiv_test

import (
	"testing"

	"github.com/tfschemakit/tfschemakit/equiv"
	"github.com/tfschemakit/tfschemakit/internal/testkit/formtest"
)

var jsonPairs = []formtest.Pair{
	same("key order", `{"a":1,"b":2}`, `{"b":2,"a":1}`),
	same("blank after colon", `{"teams":["ops"]}`, `{"teams": ["ops"]}`),
	same("array at the root", `[{"to":"x","from":"y"}]`, `[{"from":"y","to":"x"}]`),
	same("pretty-printed, CRLF", `{"a":{"b":[1,2]}}`, "{\r\n  \"a\": {\r\n    \"b\": [1, 2]\r\n  }\r\n}\r\n"),
	same("exponent", `{"n":3.6e+06}`, `{"n":3600000}`),
	same("jsonencode escapes", `{"q":"a<b&c"}`, `{"q":"a\u003cb\u0026c"}`),
	same("surrogate pair", `{"s":"\ud83d\ude80"}`, `{"s":"🚀"}`),
	same("same big integer", `{"id":9007199254740995}`, `{ "id": 9007199254740995 }`),
	same("scalar at the root", `"on"`, " \"on\"\n"),
	same("empty array", "[]", "[ ]"),
	same("file saved on Windows, with a byte order mark", `{"a":1}`, "\ufeff{\r\n \"a\": 1\r\n}\r\n"),
	same("escaped slash", `"a/b"`, `"a\/b"`),
	same("escaped key", `{"\u0062":1,"a":2}`, `{"a":2,"b":1}`),
	same("control character", `"\n\u001F\""`, `"\u000a\u001f\u0022"`),
	same("zeros", "[0,0,10,1.5]", "[-0,-0.0e5,10.00,1.50]"),
	same("huge exponent", "1e999999999", "10e999999998"),
	same("long integer against exponent", "1e50", "100000000000000000000000000000000000000000000000000"),
	differ("integers above 2^53", `{"id":9007199254740996}`, `{"id":9007199254740995}`),
	differ("duplicate key; parsers disagree", `{"a":2}`, `{"a":1,"a":2}`),
	differ("array order", "[1,2]", "[2,1]"),
	differ("number against string", `{"a":1}`, `{"a":"1"}`),
	differ("key case", `{"a":1}`, `{"A":1}`),
	differ("stray closing brace", `{"a":1}`, `{"a":1}}`),
	differ("key removed", `{"a":1,"b":2}`, `{"a":1}`),
	differ("both unparseable", `{"a":`, `{"b":`),
	differ("lone surrogates, both decoded to U+FFFD by Go", `{"s":"\ud800"}`, `{"s":"\ud801"}`),
	differ("first set", "", `{"a":1}`),
	differ("escaped backslash before u", `"\\u0041"`, `"\u0041"`),
	differ("duplicate key, escaped", `{"a":1,"\u0061":1}`, `{"a":1, "a":1}`),
	differ("null against absent", `{"a":null}`, "{}"),
	differ("empty text against empty object", "", "{}"),
	differ("empty text against null", "", "null"),
	differ("array against object", "[]", "{}"),
	differ("second value", "1", "1 2"),
	differ("trailing comma", "[1]", "[1,]"),
	differ("invalid bytes", "\"\xff\"", "\"\xfe\""),
	differ("beyond float64", "0.1", "0.10000000000000000001"),
	differ("exponent that would wrap", "1e18446744073709551616", "1"),
}

func TestJSON(t *testing.T) { formtest.Form(t, equiv.JSON, jsonPairs) }

func FuzzJSON(f *testing.F) { formtest.Fuzz(f, equiv.JSON, jsonPairs) }

var jsonSubsetPairs = []formtest.Pair{
	same("server adds key", `{"name":"n","etag":"7f"}`, `{"name":"n"}`),
	same("nested added key", `{"log":{"on":true,"stream":"s-1"}}`, `{"log":{"on":true}}`),
	same("formatting only", `{"b":2,"a":1}`, `{ "a": 1, "b": 2 }`),
	same("array at the root", `[{"k":"a","id":1},{"k":"b","id":2}]`, `[{"k":"a"},{"k":"b"}]`),
	same("number spelling and added key", `{"n":2.0,"rev":4}`, `{"n":2}`),
	same("empty object filled by server", `{"opts":{"retry":3}}`, `{"opts":{}}`),
	same("additions at two depths", `{"a":{"b":{"c":1,"d":2},"e":3}}`, `{"a":{"b":{"c":1}}}`),
	same("names that are prefixes of each other", `{"a":1,"a b":2,"a!":3,"ab":4}`, `{"ab":4,"a b":2}`),
	differ("config adds key", `{"name":"n"}`, `{"name":"n","size":3}`),
	differ("array element removed", `{"ports":[80,443]}`, `{"ports":[80]}`),
	differ("array order", `{"steps":[{"k":"a"},{"k":"b"}]}`, `{"steps":[{"k":"b"},{"k":"a"}]}`),
	differ("explicit false", `{"on":true,"rev":4}`, `{"on":false}`),
	differ("explicit zero", `{"max":9,"rev":4}`, `{"max":0}`),
	differ("integers above 2^53", `{"id":9007199254740996,"rev":4}`, `{"id":9007199254740995}`),
	differ("null against absent", "{}", `{"a":null}`),
	differ("object against array", "[]", "{}"),
	differ("object against scalar", `{"a":1}`, `{"a":{}}`),
	differ("remote does not parse", `{"a":1`, "{}"),
	differ("config does not parse", `{"a":1}`, `{"a":1,}`),
	differ("array emptied", "[1]", "[]"),
}

func TestJSONSubset(t *testing.T) { formtest.Match(t, equiv.JSONSubset, jsonSubsetPairs) }

func FuzzJSONSubset(f *testing.F) { fuzzMatch(f, equiv.JSONSubset, jsonSubsetPairs) }
