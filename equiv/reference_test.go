package equiv_test

import (
	"testing"

	"github.com/tfschemakit/tfschemakit/equiv"
	"github.com/tfschemakit/tfschemakit/internal/testkit/formtest"
)

var nameOrPathPairs = []formtest.Pair{
	same("link against name", "https://api.example.com/v1/projects/p1/zones/z1/disks/data", "data"),
	same("path against name", "projects/p1/zones/z1/disks/data", "data"),
	same("short path", "roles/viewer", "viewer"),
	same("link against partial path", "https://api.example.com/v1/projects/p1/zones/z1/disks/data", "zones/z1/disks/data"),
	same("link against absolute path", "https://api.example.com/subs/s1", "/subs/s1"),
	differ("same name, other zone", "projects/p1/zones/z1/disks/data", "projects/p1/zones/z2/disks/data"),
	differ("same name, other project", "https://api.example.com/v1/projects/p1/zones/z1/disks/data", "https://api.example.com/v1/projects/p2/zones/z1/disks/data"),
	differ("text suffix only", "projects/p1/zones/z1/disks/old-data", "data"),
	differ("config says more than state can confirm", "data", "projects/p2/disks/data"),
	differ("host is no name", "https://data", "data"),
	differ("name in the query", "https://api.example.com/v1/projects/p1/zones/z1/disks/data?from=/old", "old"),
	differ("parent of the object", "https://api.example.com/v1/projects/p1/zones/z1/disks/data", "z1"),
	differ("other host", "https://api.example.com/v1/projects/p1/zones/z1/disks/data", "https://eu.example.com/v1/projects/p1/zones/z1/disks/data"),
	differ("case", "https://api.example.com/v1/projects/p1/zones/z1/disks/data", "Data"),
}

func TestNameOrPath(t *testing.T) { formtest.Match(t, equiv.NameOrPath, nameOrPathPairs) }

func FuzzNameOrPath(f *testing.F) { fuzzMatch(f, equiv.NameOrPath, nameOrPathPairs) }

var pathFromPairs = []formtest.Pair{
	same("link against path", "https://api.example.com/v1/projects/p1/zones/z1/disks/data", "projects/p1/zones/z1/disks/data"),
	same("API version", "https://api.example.com/v1/projects/p1/zones/z1/disks/data", "https://api.example.com/beta/projects/p1/zones/z1/disks/data"),
	same("no scheme", "//api.example.com/projects/p1", "/projects/p1"),
	differ("other project", "https://api.example.com/v1/projects/p1/zones/z1/disks/data", "https://api.example.com/v1/projects/p2/zones/z1/disks/data"),
	differ("other zone", "https://api.example.com/v1/projects/p1/zones/z1/disks/data", "https://api.example.com/v1/projects/p1/zones/z2/disks/data"),
	differ("short name", "https://api.example.com/v1/projects/p1/zones/z1/disks/data", "data"),
	differ("anchor twice", "projects/p1/projects/a", "projects/p2/projects/a"),
	differ("anchor inside a segment", "subprojects/p1", "projects/p1"),
	differ("anchor as host", "https://projects/p1", "projects/p1"),
	differ("anchor in the query", "a?x=/projects/p1", "b?x=/projects/p1"),
	differ("no anchor", "folders/1/a", "folders/2/a"),
}

func TestPathFrom(t *testing.T) { formtest.Form(t, equiv.PathFrom("projects/"), pathFromPairs) }

func FuzzPathFrom(f *testing.F) { formtest.Fuzz(f, equiv.PathFrom("projects/"), pathFromPairs) }

func TestIgnoreParents(t *testing.T) {
	formtest.Form(t, equiv.IgnoreParents, []formtest.Pair{
		same("link against name", "https://api.example.com/v1/zones/z1/disks/data", "data"),
		same("another parent", "zones/z1/disks/data", "zones/z2/disks/data"),
		differ("text suffix only", "disks/old-data", "data"),
		differ("host is no name", "https://data", "data"),
		differ("name in the query", "disks/a?from=/data", "data"),
		differ("final slash", "disks/a/", "disks/b/"),
	})
}

func TestQualifierAfter(t *testing.T) {
	formtest.Match(t, equiv.QualifierAfter(":"), []formtest.Pair{
		same("the API adds it", "arn:function:resize:3", "arn:function:resize"),
		same("the API drops it", "resize", "resize:live"),
		differ("both have one", "resize:2", "resize:3"),
		differ("another name", "resize-all:2", "resize"),
		differ("empty qualifier", "resize:", "resize"),
		differ("only a qualifier", ":3", ""),
		differ("two more parts", "arn:function:resize", "arn"),
		differ("a port is no qualifier", "registry:5000/app", "registry"),
	})
}

func TestQualifierBefore(t *testing.T) {
	formtest.Match(t, equiv.QualifierBefore("/"), []formtest.Pair{
		same("the API adds it", "eu-west/7f3a", "7f3a"),
		same("the API drops it", "7f3a", "eu-west/7f3a"),
		differ("both have one", "us-east/7f3a", "eu-west/7f3a"),
		differ("text suffix only", "eu-west/07f3a", "7f3a"),
	})
}
