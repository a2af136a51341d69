package equiv_test

import (
	"testing"

	"github.com/tfschemakit/tfschemakit/equiv"
	"github.com/tfschemakit/tfschemakit/internal/testkit/formtest"
)

var urlPairs = []formtest.Pair{
	same("empty path", "https://cdn.example.com", "https://cdn.example.com/"),
	same("server adds root slash", "https://desk.example.com/", "https://desk.example.com"),
	same("scheme and host case", "https://example.com/A", "HTTPS://EXAMPLE.com/A"),
	same("default http port", "http://example.com/a", "http://example.com:80/a"),
	same("unreserved escape", "https://example.com/~team", "https://example.com/%7Eteam"),
	same("IPv6 host", "https://[2001:db8::a]/", "https://[2001:DB8::A]:443/"),
	same("same explicit port", "https://example.com:8443/a", "https://Example.com:8443/a"),
	same("escape case", "https://example.com/a%2fb?q=%c3%a9", "https://example.com/a%2Fb?q=%C3%A9"),
	same("query on an empty path", "https://example.com?a=1", "https://example.com/?a=1"),
	same("Unicode host", "https://xn--bcher-kva.example/", "https://Bücher.Example/"),
	same("empty port", "http://example.com/", "http://example.com:/"),
	same("any scheme's case", "s3://logs/100%25", "S3://logs/100%25"),
	differ("Unicode host with a final dot", "https://bücher.example./", "https://bücher.example/"),
	differ("escape in an object key", "s3://logs/day%2D1", "s3://logs/day-1"),
	differ("escape's case in an object key", "s3://logs/a%2f", "s3://logs/a%2F"),
	differ("path case", "https://example.com/hook", "https://example.com/Hook"),
	differ("escaped slash", "https://example.com/a/b", "https://example.com/a%2Fb"),
	differ("query case", "https://example.com/?t=abc", "https://example.com/?t=ABC"),
	differ("escaped ampersand", "https://example.com/?a=1&b=2", "https://example.com/?a=1%26b=2"),
	differ("query that Go drops when parsing", "https://example.com/?a=1;b=2", "https://example.com/?a=1;b=3"),
	differ("both unparseable", "http://[one", "http://[two"),
	differ("password case", "https://u:pw@example.com/", "https://u:PW@example.com/"),
	differ("user removed", "https://u@example.com/", "https://example.com/"),
	differ("fragment", "https://example.com/#a", "https://example.com/#b"),
	differ("empty query", "https://example.com/?", "https://example.com/"),
	differ("final slash", "https://example.com/a", "https://example.com/a/"),
	differ("dot segments", "https://example.com/a/../b", "https://example.com/b"),
	differ("escaped dots", "https://example.com/%2E%2E/b", "https://example.com/../b"),
	differ("query order", "https://example.com/?a=1&b=2", "https://example.com/?b=2&a=1"),
	differ("plus against blank", "https://example.com/?q=a+b", "https://example.com/?q=a%20b"),
	differ("the other scheme's port", "https://example.com:80/", "https://example.com/"),
	differ("scheme", "http://example.com/", "https://example.com/"),
	differ("bucket case", "s3://Logs/a", "s3://logs/a"),
	differ("zone case", "http://[fe80::1%25eth0]/", "http://[fe80::1%25ETH0]/"),
	differ("broken escape", "https://example.com/?%%34%31", "https://example.com/?%41"),
	differ("escape cut short", "https://example.com/?%4", "https://example.com:443/?%4"),
	differ("no scheme", "Example.com/a", "example.com/a"),
}

func TestURL(t *testing.T) { formtest.Form(t, equiv.URL, urlPairs) }

func FuzzURL(f *testing.F) { formtest.Fuzz(f, equiv.URL, urlPairs) }
