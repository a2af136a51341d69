package sdkv2

import (
	"sync"
	"sync/atomic"

	"github.com/hashicorp/terraform-plugin-sdk/v2/helper/schema"
)

// A suppressor of this library tells an audit which real differences it ignores on purpose.
// It is a plain function and may be wrapped in others, so only the call itself can carry
// that information. Outside an audit the cost is one atomic load.

// Exemption is a set of the effects that a suppressor has on purpose.
type Exemption uint8

const (
	// ExemptDeletion preserves a value that the config omits.
	ExemptDeletion Exemption = 1 << iota
	// ExemptAddition drops a configured value for which the prior state has none.
	ExemptAddition
	// ExemptUnknown plans an unknown value as no change.
	ExemptUnknown
	// ExemptAnyChange preserves the prior value whichever other value is configured.
	ExemptAnyChange

	// ExemptAll is the exemption of a suppressor that ignores an attribute.
	ExemptAll = ExemptDeletion | ExemptAddition | ExemptUnknown | ExemptAnyChange
)

// Observation is what the library's suppressors did during one call.
type Observation struct {
	// Exemption is the union for the suppressors that returned true.
	Exemption Exemption
	// ReadsData is true if one decided from the whole config and state, so that other attributes can matter.
	ReadsData bool
}

var (
	observerCount atomic.Int32
	observations  sync.Map // from *schema.ResourceData to *Observation
)

// DeclareExemption returns f, a suppressor that reads its ResourceData, reporting each call to [ObserveSuppressors].
func DeclareExemption(exemption Exemption, f schema.SchemaDiffSuppressFunc) schema.SchemaDiffSuppressFunc {
	return func(k, oldValue, newValue string, d *schema.ResourceData) bool {
		suppressed := f(k, oldValue, newValue, d)
		if observerCount.Load() == 0 {
			return suppressed
		}
		if entry, ok := observations.Load(d); ok {
			observation := entry.(*Observation)
			observation.ReadsData = true
			if suppressed {
				observation.Exemption |= exemption
			}
		}
		return suppressed
	}
}

// ObserveSuppressors returns what the declared suppressors did with d during call.
func ObserveSuppressors(d *schema.ResourceData, call func()) (observation Observation) {
	observerCount.Add(1)
	observations.Store(d, &observation)
	defer func() {
		observations.Delete(d)
		observerCount.Add(-1)
	}()
	call()
	return observation
}
