package audit

import (
	"cmp"
	"strings"

	"github.com/tfschemakit/tfschemakit/internal/sdkv2"
)

// checkMisplacedHelpers reports each helper of this library that has no effect where
// it is. The schema alone shows that, so the config only sets the argument.
func (a *auditor) checkMisplacedHelpers() {
	for _, misplaced := range sdkv2.Misplaced(a.sdk.original) {
		n := a.Root
		for name := range strings.SplitSeq(misplaced.Path, ".") {
			n = cmp.Or(n.GetChild(name), n) // an index or a * is no node
		}
		a.report(Finding{
			Path: n.Path.String(), Check: MisplacedHelper, Cause: a.typeName + " is not passed to customizediff.Attach",
			Detail: misplaced.Problem + ".", Fix: fixAttach, Config: a.Root.FormatConfig(a.GetConfig(n)),
		})
	}
}
