package equiv

import (
	"strings"

	"github.com/tfschemakit/tfschemakit/internal/parse"
)

// NameInZone reports whether config and remote name the same DNS record in zone.
// Names compare as in [DNSName]. Each of the two is read like this:
//
//   - "@" is the zone itself.
//   - A name that ends in a dot, or in the zone's name, is absolute.
//   - Any other name is relative to the zone.
//
// An empty name equals only itself. So does every name if zone is not a DNS name.
//
//	in "example.com":
//	equal:     "www", "WWW.example.com" and "www.example.com."; "@" and "example.com"
//	different: "www" and "www."; "www" and "www.example.org"; "@" and ""
func NameInZone(config, remote, zone string) bool {
	zone, err := DNSName(zone)
	if err != nil {
		return config == remote
	}
	return Equal(func(name string) (string, error) { return absoluteName(name, zone) }, config, remote)
}

func absoluteName(written, zone string) (string, error) {
	if written = parse.TrimSpace(written); written == "@" {
		return zone, nil
	}
	name, err := DNSName(written)
	if err != nil || strings.HasSuffix(written, ".") || strings.HasSuffix("."+name, "."+zone) {
		return name, err
	}
	return DNSName(name + "." + zone)
}
