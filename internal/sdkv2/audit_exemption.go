package sdkv2

import (
	"github.com/tfschemakit/tfschemakit/internal/model"
)

// getAuditExemption returns the real differences that the declarations at or in n
// suppress on purpose. n must have all its conditional declarations applied.
func getAuditExemption(n *model.Node) (exemption Exemption) {
	if n.Ignored {
		return ExemptAll
	}
	if n.IgnoredWhileUnset {
		exemption |= ExemptAddition | ExemptUnknown
	}
	if n.PreservesOmitted || !n.ServerDefault.IsNull() || len(n.ServerManaged) > 0 {
		exemption |= ExemptDeletion
	}
	if len(n.AbsentBlockTests) > 0 {
		exemption |= ExemptDeletion | ExemptAddition
	}
	for _, child := range n.Children() {
		exemption |= getAuditExemption(child)
	}
	return exemption
}
