package diffsuppress

import (
	"strings"
	"unicode/utf8"

	"github.com/hashicorp/terraform-plugin-sdk/v2/helper/schema"

	"github.com/tfschemakit/tfschemakit/equiv"
	"github.com/tfschemakit/tfschemakit/internal/decision"
	"github.com/tfschemakit/tfschemakit/internal/declare"
	"github.com/tfschemakit/tfschemakit/internal/errlist"
	"github.com/tfschemakit/tfschemakit/internal/jsondoc"
	"github.com/tfschemakit/tfschemakit/internal/model"
	"github.com/tfschemakit/tfschemakit/internal/sdkv2"
)

// By suppresses a change between two strings that the normalization function f makes equal.
// Under By(equiv.Duration), "120s" equals "2m", but "1m" does not equal "1ms".
//
// Assign it to a string, or to a collection to compare each of its strings. In
// or on a set it needs customizediff.Attach. It also works under
// DiffSuppressOnRefresh, and with a nil ResourceData in a unit test.
func By(f equiv.Form) schema.SchemaDiffSuppressFunc {
	if f == nil {
		panic("diffsuppress.By: the form is nil")
	}
	return newSuppressor(sdkv2.Part{Source: decision.NewSource("diffsuppress.By", f), Form: model.Form{Normalize: f}})
}

// Matching suppresses a change while the prior value satisfies the configured
// one. Under Matching(equiv.NameOrPath), a prior "zones/a/disks/data" satisfies a
// configured "data", but not "old-data" or "zones/b/disks/data".
//
// Assign it as you would [By]. m is not called for an omitted or empty argument, which
// is always a change. Under a StateFunc, m receives the string as it is configured.
func Matching(m equiv.Match) schema.SchemaDiffSuppressFunc {
	if m == nil {
		panic("diffsuppress.Matching: the match is nil")
	}
	return newSuppressor(sdkv2.Part{Source: decision.NewSource("diffsuppress.Matching", m), Match: m})
}

// MatchingWith is [Matching] for a match that also needs the planned value of a
// sibling string. MatchingWith("zone", equiv.NameInZone) lets a prior
// "www.example.com." satisfy a configured "www" while zone is "example.com".
//
// The sibling's path starts in the block around the attribute. While the sibling
// is unknown, nothing is suppressed.
func MatchingWith(sibling string, match func(config, remote, sibling string) bool) schema.SchemaDiffSuppressFunc {
	const name = "diffsuppress.MatchingWith"
	var errs errlist.List
	declare.CheckSibling(sibling, &errs)
	if match == nil {
		errs.Addf("the match is nil")
	}
	errs.Panic(name)
	return newSuppressor(sdkv2.Part{Source: decision.NewSource(name, sibling), Declare: declare.MatchingWith(sibling, match), ComparesEachString: true})
}

// ByJoined is for a list of strings that the API stores as one string, joined by
// sep, and may split differently. It compares the joined strings under f. With "\n" and
// equiv.CollapseSpace, ["a\n", "b"] equals ["a", "", "b"] and ["a\nb"], but not
// ["b", "a"].
//
// Assign it to the list, which is suppressed entirely or not at all.
func ByJoined(sep string, f equiv.Form) schema.SchemaDiffSuppressFunc {
	if f == nil {
		panic("diffsuppress.ByJoined: the form is nil")
	}
	return newSuppressor(sdkv2.Part{Source: decision.NewSource("diffsuppress.ByJoined", f), Declare: declare.Joined(sep, f)})
}

// TrimSpace is [By] with [equiv.TrimSpace]: "note" equals "note\r\n", but "a b"
// does not equal "ab".
func TrimSpace(k, oldValue, newValue string, d *schema.ResourceData) bool {
	return trimSpace.Suppress(k, oldValue, newValue, d)
}

// FoldCase is [By] with [equiv.FoldCase]: "École" equals "ÉCOLE", but not "ecole".
func FoldCase(k, oldValue, newValue string, d *schema.ResourceData) bool {
	return foldCase.Suppress(k, oldValue, newValue, d)
}

// JSON is [By] with [equiv.JSON]: {"a":1,"b":2} equals { "b": 2.0, "a": 1 },
// but [1,2] does not equal [2,1].
func JSON(k, oldValue, newValue string, d *schema.ResourceData) bool {
	return json.Suppress(k, oldValue, newValue, d)
}

var (
	trimSpace = sdkv2.NewHelper(sdkv2.Part{Source: decision.NewSource("diffsuppress.TrimSpace"), Form: model.Form{Normalize: equiv.TrimSpace}})
	foldCase  = sdkv2.NewHelper(sdkv2.Part{Source: decision.NewSource("diffsuppress.FoldCase"), Form: model.Form{Normalize: equiv.FoldCase, Equal: equalFold}})
	json      = sdkv2.NewHelper(sdkv2.Part{Source: decision.NewSource("diffsuppress.JSON"), Form: model.Form{Normalize: equiv.JSON, Equal: jsondoc.Equal}})
)

// equalFold does not allocate, as the form does. EqualFold alone takes all invalid bytes for one.
func equalFold(a, b string) bool {
	return strings.EqualFold(a, b) && utf8.ValidString(a) && utf8.ValidString(b)
}
