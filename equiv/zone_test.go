package equiv_test

import (
	"testing"

	"github.com/tfschemakit/tfschemakit/equiv"
	"github.com/tfschemakit/tfschemakit/internal/testkit/formtest"
)

func inZone(zone string) equiv.Match {
	return func(config, remote string) bool { return equiv.NameInZone(config, remote, zone) }
}

func TestNameInZone(t *testing.T) {
	formtest.Match(t, inZone("Example.com."), []formtest.Pair{
		same("relative against absolute", "www.example.com.", "www"),
		same("absolute against relative", "www", "www.example.com."),
		same("no final dot, and case", "www.example.com", "WWW"),
		same("two labels", "_dmarc.mail.example.com", "_dmarc.mail"),
		same("apex", "example.com", "@"),
		same("apex from the API", "@", "EXAMPLE.com."),
		same("escaped wildcard", `\052.example.com.`, "*"),
		same("Unicode", "xn--bcher-kva.example.com", "bücher\n"),
		same("another domain is relative", "example.org.example.com", "example.org"),
		differ("a final dot makes it absolute", "www.example.com", "www."),
		differ("another zone", "www.example.org.", "www"),
		differ("the zone is only a text suffix", "myexample.com.", "myexample.com"),
		differ("the zone twice", "www.example.com.example.com", "www"),
		differ("apex against a name", "www.example.com", "@"),
		differ("removed", "@", ""),
		differ("neither parses", "a..b", "a..B"),
	})
}

func TestNameInNoZone(t *testing.T) {
	formtest.Match(t, inZone(""), []formtest.Pair{differ("the zone is not set", "www.", "www")})
}
