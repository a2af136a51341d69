package equiv_test

import (
	"strings"
	"testing"

	"github.com/tfschemakit/tfschemakit/equiv"
	"github.com/tfschemakit/tfschemakit/internal/testkit/formtest"
	st "github.com/tfschemakit/tfschemakit/internal/testkit/schematest"
)

func TestPEMBody(t *testing.T) {
	formtest.Form(t, equiv.PEMBody("CERTIFICATE"), []formtest.Pair{
		same("without the BEGIN and END lines", leaf, leafBody),
		same("saved on Windows", "\ufeff"+crlf(leaf), leafBody),
		same("CR alone", strings.ReplaceAll(leaf, "\n", "\r"), leafBody),
		same("indented heredoc", "\n  "+strings.ReplaceAll(leaf, "\n", "\n  "), leafBody),
		same("on one line", strings.ReplaceAll(leaf, "\n", " "), leafBody),
		same("a wrapped body", leafBody[:64]+"\n"+leafBody[64:]+"\n", leafBody),
		differ("another certificate", issuer, leafBody),
		differ("another label", block("PUBLIC KEY", leafBody, 64), leafBody),
		differ("a chain", leaf+issuer, leafBody),
		differ("no END line", "-----BEGIN CERTIFICATE-----\n"+leafBody, leafBody),
		differ("no BEGIN line", leafBody+"\n-----END CERTIFICATE-----", leafBody),
		differ("headers", withHeader("DEK-Info: A"), leafBody),
		differ("text around it", "# Leaf\n"+leaf, leafBody),
		differ("an empty block", block("CERTIFICATE", "", 64), ""),
	})
	for _, label := range []string{"", "-----BEGIN CERTIFICATE-----"} {
		if got := st.PanicText(func() { equiv.PEMBody(label) }); !strings.Contains(got, "give only the label") {
			t.Errorf("PEMBody(%q) panics with %q", label, got)
		}
	}
}
