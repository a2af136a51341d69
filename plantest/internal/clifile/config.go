// Package clifile writes and reads the files through which a CLI is told about
// one resource: its configuration, its state and its plan.
package clifile

import (
	"fmt"

	"github.com/tfschemakit/tfschemakit/plantest/internal/config"
)

const (
	// Source is the provider's address. Nothing is ever fetched from it.
	Source = "plantest.invalid/plantest/plantest"
	// Name is the second label of the resource block.
	Name = "test"
)

const module = `terraform {
  required_providers {
    plantest = { source = %q }
  }
}

provider "plantest" {
%s}

resource %q %q {
provider = plantest
%s}
`

// The output of this is unknown in any plan in which its input has changed.
const unknownZero = `
resource "terraform_data" "unknown" {
  input = { zero = 0, serial = %d }
}
`

// Module is what a CLI is to plan.
type Module struct {
	Type               string
	Provider, Resource *config.Body
	// Dir is where relative file names start.
	Dir string
	// Serial must be new to the state, for unknown(x) to be unknown.
	Serial int
	// ProviderKnown makes unknown(x) known in the provider block.
	ProviderKnown bool
}

// String returns the module's one file.
func (m Module) String() string {
	const later = "terraform_data.unknown.output.zero"
	providerZero := later
	if m.ProviderKnown {
		providerZero = "0"
	}
	text := fmt.Sprintf(module, Source, m.Provider.ForCLI(providerZero, m.Dir, "plantest"), m.Type, Name, m.Resource.ForCLI(later, m.Dir, "plantest"))
	if m.Resource.HasUnknowns() || m.Provider.HasUnknowns() {
		text += fmt.Sprintf(unknownZero, m.Serial)
	}
	return text
}
