package equiv_test

import (
	"fmt"
	"strings"
	"testing"

	"github.com/tfschemakit/tfschemakit/equiv"
	"github.com/tfschemakit/tfschemakit/equiv/sshform"
	"github.com/tfschemakit/tfschemakit/equiv/yamlform"
)

// BenchmarkDocuments shows that cost grows with the text: MB/s should hold steady.
func BenchmarkDocuments(b *testing.B) {
	for _, c := range []struct {
		name             string
		form             equiv.Form
		start, item, end string // # in item is its number
	}{
		{"Policy", equiv.Policy, `{"Statement":[`, `{"Effect":"Allow","Action":["s:Put","s:Get"],"Resource":"box/#"},`, `{}]}`},
		{"XML", equiv.XML, "<rules>\n", "  <rule on='1' id='#'>\n    <name>web</name>\n  </rule>\n", "</rules>"},
		{"XMLAttributes", equiv.XML, "<a", " k#='v'", "/>"},
		{"YAML", yamlform.Document, "", "key#:\n  name: web\n  ports: [80, 443]\n", ""},
		{"PEM", equiv.PEM, "", leaf, ""},
		{"PublicKey", sshform.PublicKey, "", "ssh-ed25519 AAAAC3NzaC1lZDI1NTE5AAAAIDtqJ7zOtqQtYqOo0CpvDXNlMhV3HeJDpjrASKGLWdop user#\n", ""},
		{"Delimited", equiv.Delimited(",", equiv.TrimSpace), "", "item-#, ", "last"},
		{"CollapseSpace", equiv.CollapseSpace, "", "select a,\n  b from t# ", ""},
		{"URL", equiv.URL, "https://example.com/?", "k#=a%2fb&", ""},
	} {
		for _, n := range []int{10, 10_000} {
			item := func(i int) string { return strings.ReplaceAll(c.item, "#", fmt.Sprint(i)) }
			text := c.start + strings.Join(items(n, item), "") + c.end
			b.Run(fmt.Sprintf("%s/%d", c.name, n), func(b *testing.B) { canonicalize(b, c.form, text) })
		}
	}
}

func BenchmarkScalars(b *testing.B) {
	for _, c := range []struct {
		name string
		form equiv.Form
		text string
	}{
		{"CIDR", equiv.CIDR, "2001:0db8::/48"},
		{"DNSName", equiv.DNSName, "WWW.Example.com."},
		{"Duration", equiv.Duration, "1h30m0s"},
		{"FoldCase", equiv.FoldCase, "Pat@Example.com"},
		{"Quantity", equiv.Quantity, "1.5Gi"},
		{"Time", equiv.Time, "2031-05-06T09:08:09.5+02:00"},
		{"UUID", equiv.UUID, "6F1C2AB4-93DE-4C07-8A51-E2D9B07C3F68"},
		{"Version", equiv.Version, "v1.29.4"},
	} {
		b.Run(c.name, func(b *testing.B) { canonicalize(b, c.form, c.text) })
	}
}

func canonicalize(b *testing.B, f equiv.Form, text string) {
	b.SetBytes(int64(len(text)))
	b.ReportAllocs()
	for b.Loop() {
		if _, err := f(text); err != nil {
			b.Fatal(err)
		}
	}
}

func items(n int, item func(i int) string) []string {
	out := make([]string, n)
	for i := range out {
		out[i] = item(i)
	}
	return out
}
