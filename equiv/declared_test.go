package equiv_test

import (
	"crypto/sha256"
	"testing"

	"github.com/tfschemakit/tfschemakit/equiv"
	"github.com/tfschemakit/tfschemakit/internal/testkit/formtest"
)

func TestEmptyAs(t *testing.T) {
	formtest.Form(t, equiv.EmptyAs("30s", equiv.Duration), []formtest.Pair{
		same("omitted", "30s", ""),
		same("omitted, default respelled", "0.5m", ""),
		differ("omitted, other value stored", "60s", ""),
		differ("explicit zero", "", "0s"),
		differ("unparseable", "", "never"),
	})
}

func TestEmptyAsTakesWhatTheFormEmpties(t *testing.T) {
	formtest.Form(t, equiv.EmptyAs("fast", equiv.TrimSpace), []formtest.Pair{same("blank", "fast", " \n")})
}

func TestAliases(t *testing.T) {
	formtest.Form(t, equiv.Aliases(map[string]string{"6": "tcp", "TCP": "tcp", "tcp": "tcp", "17": "udp"}), []formtest.Pair{
		same("alias against name", "tcp", "6"),
		same("two aliases", "TCP", "6"),
		differ("other name", "udp", "6"),
		differ("both unlisted", "47", "50"),
	})
}

func TestOptionalPrefix(t *testing.T) {
	formtest.Form(t, equiv.OptionalPrefix("roles/"), []formtest.Pair{
		same("left out", "roles/viewer", "viewer"),
		differ("twice", "roles/roles/viewer", "viewer"),
		differ("alone against empty", "roles/", ""),
		differ("other prefix", "groups/viewer", "viewer"),
	})
}

func TestOptionalSuffix(t *testing.T) {
	formtest.Form(t, equiv.OptionalSuffix("/"), []formtest.Pair{
		same("left out", "logs/", "logs"),
		differ("twice", "logs//", "logs"),
		differ("alone against empty", "/", ""),
	})
}

func TestDigest(t *testing.T) {
	const abc = "ba7816bf8f01cfea414140de5dae2223b00361a396177a9cb410ff61f20015ad"
	formtest.Match(t, equiv.Digest(sha256.New, equiv.TrimSpace), []formtest.Pair{
		same("hex", abc, "abc"),
		same("upper-case hex", "BA7816BF8F01CFEA414140DE5DAE2223B00361A396177A9CB410FF61F20015AD", "abc"),
		same("base64, of the canonical text", "ungWv48Bz+pBQUDeXa4iI7ADYaOWF3qctBD/YfIAFa0=", "abc\n"),
		differ("other text", abc, "abd"),
		differ("digest cut short", abc[:32], "abc"),
		differ("the wrong way round", "abc", abc),
		differ("removed", "e3b0c44298fc1c149afbf4c8996fb92427ae41e4649b934ca495991b7852b855", ""),
	})
}

func TestReplace(t *testing.T) {
	formtest.Form(t, equiv.Chain(equiv.Replace(" ", ""), equiv.Replace("__", "_")), []formtest.Pair{
		same("blanks dropped", "WestEurope", "West Europe"),
		same("each occurrence", "a_b_c", "a__b__c"),
		differ("other text", "westeurope", "West Europe"),
		differ("nothing left", "", "  "),
		differ("replacing leaves another", "a___b", "a_ __b"),
	})
}

func TestByPrefix(t *testing.T) {
	formtest.Form(t, equiv.ByPrefix(map[string]equiv.Form{"serviceAccount:": equiv.FoldCase, "ip:": equiv.CIDR, "ip:name:": equiv.Exact, "": equiv.TrimSpace}), []formtest.Pair{
		same("the prefix keeps its case", "serviceAccount:ci@example.com", "serviceAccount:CI@Example.com"),
		same("another form", "ip:192.0.2.7/32", "ip:192.0.2.7"),
		same("all other text", "allUsers", "allUsers\n"),
		differ("the prefix's case", "serviceaccount:ci", "serviceAccount:ci"),
		differ("the longest prefix wins", "ip:name:a", "ip:name:a "),
		differ("the rest does not parse", "ip:a", "ip:b"),
		differ("a form uncovers a prefix", " ip:192.0.2.7/32", "ip:192.0.2.7/32"),
	})
}
