// Package decision reports why a helper or rule changed a plan, or left it
// unchanged: to the provider's debug log, and to a recorder in tests.
//
// A record never contains an attribute's value or a key of a sensitive map.
package decision

import (
	"context"
	"log"
	"os"
	"strings"

	"github.com/hashicorp/terraform-plugin-log/tflog"
)

// Record is one decision.
type Record struct {
	// Path is the attribute path, such as disk.0.size.
	Path string
	// Effect is one of the constants below.
	Effect string
	// Source reads like the declaration, such as ForceNewOn(Decreased).
	Source string
	// Location is the file:line of the declaration, or empty if it is not recorded.
	Location string
}

// The effects of a decision.
const (
	Suppressed = "suppressed"
	Preserved  = "preserved"
	// Recorded is for a semantically equal value that is planned anyway, so that state has it.
	Recorded = "recorded"
	Replaced = "replaced"
	Planned  = "planned"

	ValueUnknown     = "not suppressed: the value is unknown"
	ValueInvalid     = "not suppressed: the value does not parse"
	ValueDiffers     = "not suppressed: the values differ"
	ConditionFalse   = "not suppressed: the condition is false"
	ConditionUnknown = "not suppressed: the condition is unknown"
	ElementUnmatched = "not suppressed: the element did not match"
	NeedsAttach      = "not suppressed: a helper in or on a set needs Attach"
)

const logMessage = "tfschemakit decision"

// IsEnabled reports whether anything receives the records for ctx. It does not
// allocate, so callers build a Record only if it returns true.
func IsEnabled(ctx context.Context) bool {
	return getRecorder(ctx) != nil || isLogEnabled()
}

// Report sends record to the debug log and to the recorder of ctx.
func Report(ctx context.Context, record Record) {
	if recorder := getRecorder(ctx); recorder != nil {
		recorder(record)
	}
	if !isLogEnabled() {
		return
	}
	fields := map[string]any{"path": record.Path, "effect": record.Effect, "source": record.Source}
	if record.Location != "" {
		fields["declared_at"] = record.Location
	}
	tflog.Debug(ctx, logMessage, fields)
}

// MayBeEnabled is false if no request in this process records decisions. It is
// cheaper than [IsEnabledWithoutContext] in a test.
func MayBeEnabled() bool { return recorderCount.Load() > 0 || isLogEnabled() }

// IsEnabledWithoutContext is [IsEnabled] for a DiffSuppressFunc, which has no context.
func IsEnabledWithoutContext() bool {
	return getGoroutineRecorder() != nil || isLogEnabled()
}

// ReportWithoutContext is [Report] for a DiffSuppressFunc. It writes to the
// standard logger, which the SDK forwards to Terraform.
func ReportWithoutContext(record Record) {
	if recorder := getGoroutineRecorder(); recorder != nil {
		recorder(record)
	}
	if isLogEnabled() {
		log.Printf("[DEBUG] %s: path=%q effect=%q source=%q declared_at=%q", logMessage, record.Path, record.Effect, record.Source, record.Location)
	}
}

// isLogEnabled reports whether Terraform shows a provider's debug entries. The
// provider's own logger accepts every level, so only the environment tells.
func isLogEnabled() bool {
	level := os.Getenv("TF_LOG_PROVIDER")
	if level == "" {
		level = os.Getenv("TF_LOG")
	}
	for _, disabled := range [...]string{"", "off", "error", "warn", "info"} {
		if strings.EqualFold(level, disabled) {
			return false
		}
	}
	// Terraform reads any other value as TRACE.
	return true
}
