package equiv

import "strings"

// NameOrPath is the Match for a reference that the API returns in a longer form.
// Config must be the last whole segments of remote's path, and remote may be a link.
//
// A short name cannot say where the object is. If users may shorten a config from
// another project's path to a local name, use it in Read, with [KeepMatching].
//
//	matches:  "data" or "zones/z1/disks/data", and "https://api.example.com/v1/zones/z1/disks/data"
//	does not: "data" and "disks/old-data"; "zones/z2/disks/data" and "zones/z1/disks/data"; "disks/data" and "data"
func NameOrPath(config, remote string) bool {
	if config == remote {
		return true
	}
	if config == "" || strings.ContainsAny(remote, "?#") {
		return false
	}
	path := withoutHost(remote)
	before, ok := strings.CutSuffix(path, config)
	return ok && (before == "" || strings.HasSuffix(before, "/"))
}

// IgnoreParents compares a name, a path or a link by its last segment alone. Unlike
// [NameOrPath] it is a Form, so it can hash a set of references.
//
// It suppresses a change from one parent to another, and a set keeps only one of two
// references with the same name. Use it only where the API allows a single parent,
// such as the resource's own project. A string that has a query or a fragment, or ends in
// "/", is unchanged.
//
//	equal:     "data", "zones/z1/disks/data" and "https://api.example.com/v1/zones/z2/disks/data"
//	different: "data" and "old-data"; "data" and "Data"
func IgnoreParents(s string) (string, error) {
	path := withoutHost(s)
	if name := path[strings.LastIndexByte(path, '/')+1:]; name != "" && !strings.ContainsAny(s, "?#") {
		return name, nil
	}
	return s, nil
}

// PathFrom returns the Form that compares a path or a link from its first segment
// named anchor, such as "projects/". What comes before, the host and the API's
// version included, is ignored. A string without the anchor is unchanged. It
// panics if anchor is empty.
//
//	equal:     "https://api.example.com/v1/projects/p1/disks/a" and "projects/p1/disks/a"
//	different: "projects/p1/disks/a" and "projects/p2/disks/a"; "projects/p1/disks/a" and "a"
func PathFrom(anchor string) Form {
	if anchor = strings.Trim(anchor, "/"); anchor == "" {
		panic(`equiv.PathFrom: the anchor is empty; give a segment such as "projects/"`)
	}
	anchor = "/" + anchor + "/"
	return func(s string) (string, error) {
		path := "/" + withoutHost(s)
		i := strings.Index(path, anchor)
		if i < 0 || strings.ContainsAny(s[:len(s)-len(path[i+1:])], "?#") {
			return s, nil
		}
		return path[i+1:], nil
	}
}

// withoutHost returns the path of scheme://host/path or //host/path, and any other
// text whole.
func withoutHost(s string) string {
	scheme, rest, ok := strings.Cut(s, "//")
	if !ok || scheme != "" && (!strings.HasSuffix(scheme, ":") || strings.Contains(scheme, "/")) {
		return s
	}
	if i := strings.IndexByte(rest, '/'); i >= 0 {
		return rest[i:]
	}
	return ""
}
