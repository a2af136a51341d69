package equiv_test

import (
	"slices"
	"strings"
	"testing"

	"github.com/tfschemakit/tfschemakit/equiv"
	"github.com/tfschemakit/tfschemakit/internal/testkit/formtest"
)

var pemPairs = []formtest.Pair{
	same("final newline", strings.TrimSpace(leaf), leaf),
	same("CRLF", leaf, crlf(leaf)),
	same("line width", leaf, block("CERTIFICATE", leafBody, 76)),
	same("unwrapped body", block("CERTIFICATE", leafBody, 436), leaf),
	same("surrounding blank lines", leaf, "\n"+leaf+"\n\n"),
	same("CRLF in state", crlf(issuer), issuer),
	same("files saved on Windows and joined", leaf+issuer, "\ufeff"+crlf(leaf)+"\ufeff"+crlf(issuer)),
	same("indented heredoc", leaf, strings.ReplaceAll(leaf, "\n", "\n    ")),
	same("same text between blocks", "# Leaf\n"+leaf, crlf("# Leaf\n\n"+leaf)),
	same("same headers", withHeader("DEK-Info: A"), crlf(withHeader("DEK-Info: A"))),
	same("CR alone", leaf, strings.ReplaceAll(leaf, "\n", "\r")),
	same("blanks in the body", leaf, strings.Replace(leaf, "MIIB", "MI \tIB", 1)),
	differ("chain order", leaf+issuer, issuer+leaf),
	differ("chain extended", leaf, leaf+issuer),
	differ("second certificate differs", leaf+issuer, leaf+otherIssuer),
	differ("block label", leaf, block("PUBLIC KEY", leafBody, 64)),
	differ("truncated second block", leaf, leaf+issuer[:150]),
	differ("both unparseable", "not pem one", "not pem two"),
	differ("header changed", withHeader("DEK-Info: A"), withHeader("DEK-Info: B")),
	differ("text before", leaf, "alias: web\n"+leaf),
	differ("text after", leaf, leaf+"alias: web"),
	differ("damaged first block", issuer, strings.Replace(leaf, "MII", "M!I", 1)+issuer),
	differ("end label", leaf, strings.Replace(leaf, "END CERTIFICATE", "END KEY", 1)),
	differ("no line break between blocks", leaf+issuer, strings.TrimSpace(leaf)+issuer),
}

func TestPEM(t *testing.T) { formtest.Form(t, equiv.PEM, pemPairs) }

func FuzzPEM(f *testing.F) { formtest.Fuzz(f, equiv.PEM, pemPairs) }

const (
	leafBody        = "MIIBQjCB6aADAgECAhRb3MKHDYW1oH6PUSiyPGYF4uSZizAKBggqhkjOPQQDAjAVMRMwEQYDVQQDDApFeGFtcGxlIENBMCAXDTI2MDEwMTAwMDAwMFoYDzIxMjYwMTAxMDAwMDAwWjAaMRgwFgYDVQQDDA93d3cuZXhhbXBsZS5jb20wWTATBgcqhkjOPQIBBggqhkjOPQMBBwNCAAReVH0gOLgkfrqtRQhKzAzgErnGa/zbqE2Yv9TtLTYqN//sHttNAuH9kePwN5AMdDktuCi2pU/MyAoYCIrUSE/OoxAwDjAMBgNVHRMBAf8EAjAAMAoGCCqGSM49BAMCA0gAMEUCIQCKAS+jws4U+yZfuWzIWIcaZBTgW61kgsn/qqUY9LyQPwIgZpI0Sy8wcbXu1WE06CSniKe8KNssZHJfg8+nNyR2/Cs="
	issuerBody      = "MIIBQDCB56ADAgECAhQldcrLzIY8cK+Q/ZY+3Qrfuz9x3TAKBggqhkjOPQQDAjAVMRMwEQYDVQQDDApFeGFtcGxlIENBMCAXDTI2MDEwMTAwMDAwMFoYDzIxMjYwMTAxMDAwMDAwWjAVMRMwEQYDVQQDDApFeGFtcGxlIENBMFkwEwYHKoZIzj0CAQYIKoZIzj0DAQcDQgAEUyB8YM2ZpCOVCqITzQnRy1kfm3yCqh0vAFhthNoBSB6ae0zJgWTdnCnnHEHl1NcvK1ZjhRTvjElBlctmeFAdrKMTMBEwDwYDVR0TAQH/BAUwAwEB/zAKBggqhkjOPQQDAgNIADBFAiEAlwbtYpSsfafdkRv8ku3KqZy/u3JY2Bc12Dfg084Ac08CICE+eP5TH3Y4WqSgyPS0g1Vf+gwAOK2iZFVSGUQ3ScXb"
	otherIssuerBody = "MIIBOzCB46ADAgECAhQ5grGplCGvzNJHNpSWYsNZ13BnWDAKBggqhkjOPQQDAjATMREwDwYDVQQDDAhPdGhlciBDQTAgFw0yNjAxMDEwMDAwMDBaGA8yMTI2MDEwMTAwMDAwMFowEzERMA8GA1UEAwwIT3RoZXIgQ0EwWTATBgcqhkjOPQIBBggqhkjOPQMBBwNCAAQjL192/ZdfrcnqTdqo2OUZ0ulfLl2rJ+Nxe7i0t6nROPJG3RGwGNTwgxcJ59z0WQnM6Z/9PwaGqqh/fI1z5jehoxMwETAPBgNVHRMBAf8EBTADAQH/MAoGCCqGSM49BAMCA0cAMEQCIDDRAXbD1XYYvitxjL01V+xKvEt/25t19e3o9Hm2Nuf6AiBl90e4kayDN/Biq89ryZQhieN8g5OcbkeYXr2wJzxoaw=="
)

var (
	leaf        = block("CERTIFICATE", leafBody, 64)
	issuer      = block("CERTIFICATE", issuerBody, 64)
	otherIssuer = block("CERTIFICATE", otherIssuerBody, 64)
)

func block(label, body string, width int) string {
	lines := []string{"-----BEGIN " + label + "-----"}
	for line := range slices.Chunk([]byte(body), width) {
		lines = append(lines, string(line))
	}
	return strings.Join(lines, "\n") + "\n-----END " + label + "-----\n"
}

func withHeader(header string) string {
	return strings.Replace(leaf, "\n", "\n"+header+"\n\n", 1)
}

func crlf(s string) string {
	return strings.ReplaceAll(s, "\n", "\r\n")
}
