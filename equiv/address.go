package equiv

import (
	"errors"
	"net"
	"net/netip"

	"github.com/tfschemakit/tfschemakit/internal/parse"
)

var (
	errIP   = errors.New("not an IP address")
	errCIDR = errors.New("not an IP address with an optional prefix length")
	errMAC  = errors.New("not a MAC address")
)

// IP compares IPv4 and IPv6 addresses. A zone is significant, as written. An IPv4 address
// with a leading zero, which some systems read as octal, does not parse.
//
//	equal:     "2001:DB8:0:0:0:0:0:1" and "2001:db8::1"
//	different: "::ffff:192.0.2.1" and "192.0.2.1"; "fe80::1%eth0" and "fe80::1"; "192.0.2.010" and "192.0.2.10"
func IP(s string) (string, error) {
	addr, err := netip.ParseAddr(parse.TrimSpace(s))
	if err != nil {
		return "", errIP
	}
	return addr.String(), nil
}

// CIDR compares addresses with a prefix length. Host bits are significant (see
// [MaskedCIDR]), and an address without a length is one host.
//
//	equal:     "2001:0db8:0::/48" and "2001:db8::/48"; "192.0.2.7" and "192.0.2.7/32"
//	different: "192.0.2.5/24" and "192.0.2.0/24"; "0.0.0.0/0" and "::/0"
func CIDR(s string) (string, error) {
	prefix, err := parsePrefix(s)
	if err != nil {
		return "", err
	}
	return prefix.String(), nil
}

// MaskedCIDR is [CIDR] for an API that stores only the network: it clears the host bits.
// Do not use it for an interface's address, where they identify the host.
//
//	equal:     "192.0.2.5/24" and "192.0.2.0/24"
//	different: "192.0.2.5/24" and "192.0.2.5/25"; "192.0.2.5" and "192.0.2.6"
func MaskedCIDR(s string) (string, error) {
	prefix, err := parsePrefix(s)
	if err != nil {
		return "", err
	}
	return prefix.Masked().String(), nil
}

func parsePrefix(s string) (netip.Prefix, error) {
	s = parse.TrimSpace(s)
	if prefix, err := netip.ParsePrefix(s); err == nil {
		return prefix, nil
	}
	addr, err := netip.ParseAddr(s)
	if err != nil || addr.Zone() != "" { // a prefix would drop the zone
		return netip.Prefix{}, errCIDR
	}
	return netip.PrefixFrom(addr, addr.BitLen()), nil
}

// MAC compares hardware addresses of 6, 8 or 20 bytes, written with colons,
// hyphens, dots or nothing. The canonical string has colons and lower case.
//
//	equal:     "02-00-5E-AB-0C-01", "0200.5eab.0c01", "02005EAB0C01" and "02:00:5e:ab:0c:01"
//	different: a 6-byte address and the 8-byte address made from it
func MAC(s string) (string, error) {
	addr, err := net.ParseMAC(parse.TrimSpace(s))
	if err != nil {
		return "", errMAC
	}
	return addr.String(), nil
}
