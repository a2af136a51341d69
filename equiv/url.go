package equiv

import (
	"errors"
	"net/url"
	"regexp"
	"strconv"
	"strings"

	"github.com/tfschemakit/tfschemakit/internal/parse"
)

var (
	errURL = errors.New("not a URL of the form scheme://host/path")

	// The parts are cut from the text, because url.URL respells some as it prints.
	urlStart   = regexp.MustCompile(`^([^:/?#]+)://([^/?#]*@)?(\[[^/?#]*\]|[^:/?#]*)([^/?#]*)`)
	asciiHost  = regexp.MustCompile(`^[-_.*0-9A-Za-z]+$`)
	unreserved = regexp.MustCompile(`[-_~0-9A-Za-z]`) // but for the dot: %2E%2E is not always ..

	// In other schemes the host may be a bucket and the path a literal key, so case and escapes count.
	defaultPorts = map[string]string{
		"http": ":80", "https": ":443", "ws": ":80", "wss": ":443",
		"ftp": ":21", "ssh": ":22", "sftp": ":22", "ldap": ":389", "ldaps": ":636",
	}
)

// URL compares absolute URLs. It always ignores the case of the scheme. For http(s),
// ws(s), ftp, ssh, sftp and ldap(s) it also ignores:
//
//   - The case of the host, and whether it is in Unicode or punycode.
//   - A port that is empty or the default.
//   - The case of escapes, and needless escapes of letters, digits, -, _ and ~.
//   - For http(s) and ws(s), whether an empty path is written "/".
//
// All else is significant: user, path, dot segments, query with its order, and fragment.
//
//	equal:     "HTTPS://Example.com:443" and "https://example.com/"; "/%7Eteam" and "/~team"
//	different: "/hook" and "/hook/"; "/a%2Fb" and "/a/b"; "/a/../b" and "/b"; "?a=1&b=2" and "?b=2&a=1"
func URL(s string) (string, error) {
	s = parse.TrimSpace(s)
	parts := urlStart.FindStringSubmatch(s)
	if _, err := url.Parse(s); err != nil || parts == nil {
		return "", errURL
	}
	scheme, user, host, port := strings.ToLower(parts[1]), parts[2], parts[3], parts[4]
	defaultPort, known := defaultPorts[scheme]
	if !known {
		return scheme + s[len(scheme):], nil
	}
	rest, ok := canonicalEscapes(s[len(parts[0]):])
	if host = canonicalHost(host); !ok || host == "" {
		return "", errURL
	}
	if port == defaultPort || port == ":" {
		port = ""
	}
	if web := defaultPort == ":80" || defaultPort == ":443"; web && !strings.HasPrefix(rest, "/") {
		rest = "/" + rest
	}
	return scheme + "://" + user + host + port + rest, nil
}

func canonicalHost(host string) string {
	if asciiHost.MatchString(host) {
		return strings.ToLower(host)
	}
	if inside, ok := strings.CutPrefix(host, "["); ok {
		if ip, err := IP(strings.TrimSuffix(inside, "]")); err == nil {
			return "[" + ip + "]"
		}
	}
	if name, err := DNSName(host); err == nil {
		return name + host[len(strings.TrimSuffix(host, ".")):] // a final dot counts in a URL
	}
	return host
}

func canonicalEscapes(s string) (canonical string, ok bool) {
	var out strings.Builder
	for {
		before, after, found := strings.Cut(s, "%")
		out.WriteString(before)
		if !found {
			return out.String(), true
		}
		if len(after) < 2 {
			return "", false
		}
		c, err := strconv.ParseUint(after[:2], 16, 8)
		switch {
		case err != nil:
			return "", false
		case unreserved.Match([]byte{byte(c)}):
			out.WriteByte(byte(c))
		default:
			out.WriteString("%" + strings.ToUpper(after[:2]))
		}
		s = after[2:]
	}
}
