package customizediff

import (
	"github.com/hashicorp/terraform-plugin-sdk/v2/helper/schema"

	"github.com/tfschemakit/tfschemakit/internal/engine"
	"github.com/tfschemakit/tfschemakit/internal/sdkv2"
	"github.com/tfschemakit/tfschemakit/rule"
)

// Reinstall is a [Rule] for a machine that its user can choose to have wiped in
// place and not destroyed. A change has one of three outcomes: replace,
// reinstall, or plain update. Changing only the flag is a plain update.
//
// While the flag, or the user's list, is unknown, the plan is an update. An
// unknown value in On replaces if the flag is known to be off.
//
// No path in On or Also may have ForceNew in the schema.
type Reinstall struct {
	// Enabled is the path of the flag. In an absent block it is off.
	Enabled string
	// On lists the paths whose change reinstalls if the flag is on, and replaces if not.
	On []string
	// Also lists paths that never replace. A change to one reinstalls if the
	// flag is on and its condition is true, and is otherwise a plain update.
	Also map[string]Condition
	// Allowed, if set, is the path of a list or set in which the user names those
	// of On and Also that may change in a plain update, whatever the flag says.
	Allowed string
	// Recompute lists the Computed attributes that a reinstall gives new values.
	Recompute []string
}

// Needed tells Update whether the plan showed a reinstall. In Create it is false.
func (r Reinstall) Needed(d *schema.ResourceData) bool {
	return sdkv2.IsReinstallPlanned(d, rule.Reinstall(r))
}

// AddTo implements [Rule].
func (r Reinstall) AddTo(c engine.Compiler) { rule.Reinstall(r).AddTo(c) }
