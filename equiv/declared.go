package equiv

import (
	"fmt"
	"maps"
	"slices"
	"strings"

	"github.com/tfschemakit/tfschemakit/internal/errlist"
)

// EmptyAs returns f, except that "" means serverDefault, the value that the API sets when the
// argument is omitted. Omitting it then plans no change while the remote value is that
// default. EmptyAs panics if f is nil or cannot parse serverDefault.
//
//	with "30s" and Duration: "" equals "30s" and "0.5m", but not "0s"
func EmptyAs(serverDefault string, f Form) Form {
	requireForms("equiv.EmptyAs", f)
	serverDefault, err := f(serverDefault)
	if err != nil {
		panic("equiv.EmptyAs: the default does not parse: " + err.Error())
	}
	return func(s string) (string, error) {
		if s == "" {
			return serverDefault, nil
		}
		s, err := f(s)
		if err == nil && s == "" {
			return serverDefault, nil
		}
		return s, err
	}
}

// Aliases returns the Form that reads each key of names as its value, and leaves
// any other string unchanged. It panics, listing every error, if a name is empty (see
// [EmptyAs]) or stands for one that is itself an alias.
//
//	with {"6": "tcp", "17": "udp"}: "6" equals "tcp", but not "udp" or "TCP"
func Aliases(names map[string]string) Form {
	names = maps.Clone(names)
	var wrong errlist.List
	for _, alias := range slices.Sorted(maps.Keys(names)) {
		name := names[alias]
		if strings.TrimSpace(alias) == "" || strings.TrimSpace(name) == "" {
			wrong.Addf("%q: %q has an empty side; declare a default with equiv.EmptyAs", alias, name)
		}
		if further, ok := names[name]; ok && further != name {
			wrong.Addf("%q stands for %q, which itself stands for %q", alias, name, further)
		}
	}
	wrong.Panic("equiv.Aliases")
	return func(s string) (string, error) {
		if name, ok := names[s]; ok {
			return name, nil
		}
		return s, nil
	}
}

// OptionalPrefix returns the Form under which prefix may be left out. The canonical
// string has it, unless the input is empty.
//
//	with "roles/": "viewer" equals "roles/viewer", but not "roles/roles/viewer"; "" is not "roles/"
func OptionalPrefix(prefix string) Form {
	return func(s string) (string, error) {
		if s == "" || strings.HasPrefix(s, prefix) {
			return s, nil
		}
		return prefix + s, nil
	}
}

// OptionalSuffix returns the Form under which suffix may be left out. The canonical
// string has it, unless the input is empty.
//
//	with "/": "logs" equals "logs/", but not "logs//"; "" is not "/"
func OptionalSuffix(suffix string) Form {
	return func(s string) (string, error) {
		if s == "" || strings.HasSuffix(s, suffix) {
			return s, nil
		}
		return s + suffix, nil
	}
}

// Replace returns the Form that reads every from in the input as to. A string does not
// parse if the result is empty, or still contains from. Replace panics if from is empty
// or is a part of to.
//
//	with "_" and "-": "us_east_1" equals "us-east-1"
//	with " " and "":  "West Europe" equals "WestEurope"
func Replace(from, to string) Form {
	if strings.Contains(to, from) {
		panic(fmt.Sprintf("equiv.Replace: %q is empty or is a part of its replacement %q", from, to))
	}
	return func(s string) (string, error) {
		switch replaced := strings.ReplaceAll(s, from, to); {
		case replaced == "" && s != "":
			return "", errBecomesEmpty
		case strings.Contains(replaced, from):
			return "", fmt.Errorf("replacing %q leaves another one", from)
		default:
			return replaced, nil
		}
	}
}
