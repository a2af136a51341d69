package equiv_test

import (
	"strings"
	"testing"

	"github.com/tfschemakit/tfschemakit/equiv"
	"github.com/tfschemakit/tfschemakit/internal/testkit/formtest"
)

var ipPairs = []formtest.Pair{
	same("server expands", "2001:db8:5:0:0:0:0:1", "2001:db8:5::1"),
	same("hex case", "2001:db8::abcd", "2001:DB8::ABCD"),
	same("other zero run compressed", "2001:db8::1:0:0:1", "2001:db8:0:0:1::1"),
	same("all zeros", "::", "0:0:0:0:0:0:0:0"),
	same("long loopback form", "::1", "0:0:0:0:0:0:0:1"),
	same("trailing zero groups", "2001:db8::", "2001:db8:0::0"),
	same("final newline", "192.0.2.1", "192.0.2.1\n"),
	same("same zone", "fe80::1%eth0", "FE80::01%eth0"),
	differ("trailing zero", "2001:db8::1", "2001:db8::10"),
	differ("text prefix", "192.0.2.1", "192.0.2.10"),
	differ("address family", "0.0.0.0", "::"),
	differ("count keys, both unparseable", "1", "2"),
	differ("zone", "fe80::1%eth0", "fe80::1%eth1"),
	differ("IPv4-mapped", "::ffff:192.0.2.1", "192.0.2.1"),
	differ("leading zero may be octal", "192.0.2.010", "192.0.2.10"),
}

func TestIP(t *testing.T) { formtest.Form(t, equiv.IP, ipPairs) }

func FuzzIP(f *testing.F) { formtest.Fuzz(f, equiv.IP, ipPairs) }

var cidrPairs = []formtest.Pair{
	same("server expands", "2001:0db8:00a4:0000:0000:0000:0000:0000/48", "2001:db8:a4::/48"),
	same("server compresses", "2001:db8:10::/44", "2001:0db8:0010:0:0:0:0:0/44"),
	same("same host bits", "2001:db8::5/64", "2001:db8:0:0:0:0:0:5/64"),
	same("bare IPv4 host", "198.51.100.7", "198.51.100.7/32"),
	same("bare IPv6 host", "2001:db8::7", "2001:db8::7/128"),
	same("host route", "2001:db8::7/128", "2001:0DB8::0007/128"),
	differ("host bits differ", "192.0.2.5/24", "192.0.2.9/24"),
	differ("prefix length", "192.0.2.0/24", "192.0.2.0/25"),
	differ("address family", "0.0.0.0/0", "::/0"),
	differ("both unparseable", "192.0.2.0/33", "192.0.2.0/34"),
	differ("zone", "fe80::1%eth0", "fe80::1"),
	differ("IPv4-mapped", "::ffff:192.0.2.0/120", "192.0.2.0/24"),
	differ("bare network address", "192.0.2.0", "192.0.2.0/24"),
}

func TestCIDR(t *testing.T) { formtest.Form(t, equiv.CIDR, cidrPairs) }

func FuzzCIDR(f *testing.F) { formtest.Fuzz(f, equiv.CIDR, cidrPairs) }

var macPairs = []formtest.Pair{
	same("hyphens", "02:00:5e:ab:0c:01", "02-00-5E-AB-0C-01"),
	same("dotted groups", "0200.5eab.0c01", "02:00:5e:ab:0c:01"),
	same("no separators", "02005EAB0C01", "02:00:5e:ab:0c:01"),
	same("EUI-64", "02:00:5e:10:00:00:00:0a", "02-00-5E-10-00-00-00-0A"),
	differ("length", "02:00:5e:ab:0c:01", "02:00:5e:ab:0c:01:00:00"),
	differ("both unparseable", "02:00:5e:ab:0c:zz", "02:00:5e:ab:0c:yy"),
}

func TestMAC(t *testing.T) { formtest.Form(t, equiv.MAC, macPairs) }

func FuzzMAC(f *testing.F) { formtest.Fuzz(f, equiv.MAC, macPairs) }

var dnsNamePairs = []formtest.Pair{
	same("root dot stripped", "_t1.verify.example.net", "_t1.verify.example.net."),
	same("case", "www.example.com", "WWW.Example.COM"),
	same("wildcard, case and dot", "*.example.com", "*.Example.com."),
	same("name server", "ns2.example.org", "NS2.example.org."),
	same("punycode case", "xn--bcher-kva.example", "XN--BCHER-KVA.example."),
	same("Unicode against punycode", "xn--bcher-kva.example", "BÜcher.example."),
	same("escaped wildcard", `\052.example.com.`, "*.example.com"),
	same("classless reverse zone", "0/25.2.0.192.in-addr.arpa", "0/25.2.0.192.IN-ADDR.ARPA."),
	same("escaped slash", `64\05726.2.0.192.in-addr.arpa.`, "64/26.2.0.192.in-addr.arpa"),
	same("escaped star in a label", `a\052.example.com.`, "a*.example.com"),
	differ("escaped dot", `a\056b.example`, "a.b.example"),
	differ("empty label", "example.com", "example.com.."),
	differ("root name (null MX) against unset", "", "."),
	differ("label boundary", "a.bc.example", "ab.c.example"),
	differ("sharp s", "faß.example", "fass.example"),
	differ("invisible character", "ab.example", "a\u00adb.example"),
	differ("escaped final dot", `a\.`, `a\`),
	differ("wildcard removed", "*.example.com", "example.com"),
	differ("label too long", strings.Repeat("a", 64), strings.Repeat("A", 64)),
	differ("name too long", strings.Repeat("a.", 128), strings.Repeat("A.", 128)),
}

func TestDNSName(t *testing.T) { formtest.Form(t, equiv.DNSName, dnsNamePairs) }

func FuzzDNSName(f *testing.F) { formtest.Fuzz(f, equiv.DNSName, dnsNamePairs) }

func TestMaskedCIDR(t *testing.T) {
	formtest.Form(t, equiv.MaskedCIDR, []formtest.Pair{
		same("host bits", "192.0.2.0/24", "192.0.2.5/24"),
		same("IPv6 host bits", "2001:db8::/32", "2001:DB8::1/32\n"),
		same("single host", "192.0.2.5/32", "192.0.2.5"),
		differ("network", "192.0.2.0/25", "192.0.2.128/25"),
		differ("prefix length", "192.0.2.0/24", "192.0.2.0/25"),
		differ("address family", "192.0.2.1/0", "::1/0"),
		differ("hosts", "192.0.2.5", "192.0.2.6"),
	})
}
