package terraform

import (
	"github.com/zclconf/go-cty/cty"

	"github.com/tfschemakit/tfschemakit/internal/attrpath"
)

// Config is a resource configuration, evaluated once for each phase.
type Config struct {
	Lifecycle
	AtPlan  cty.Value // may contain unknown values
	AtApply cty.Value // wholly known
}

// Lifecycle contains the settings of a lifecycle block that affect a single instance.
type Lifecycle struct {
	IgnoreChanges       []attrpath.Path
	IgnoreAll           bool
	CreateBeforeDestroy bool
	PreventDestroy      bool
}
