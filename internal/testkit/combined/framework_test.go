package combined

import (
	"testing"

	"github.com/tfschemakit/tfschemakit/plantest"
)

func TestFrameworkAttributes(t *testing.T) {
	playSeeds(t, 20, GenerateForFramework, Framework(plantest.Builtin, false))
}

func TestFrameworkBlocks(t *testing.T) {
	playSeeds(t, 20, GenerateForFramework, Framework(plantest.Builtin, true))
}

func TestFrameworkSampleUnderCLIs(t *testing.T) {
	for i, engine := range plantest.CLIs(t) {
		t.Run(string(engine), func(t *testing.T) {
			t.Parallel()
			playSeeds(t, 2, GenerateForFramework, Framework(engine, i == 0))
		})
	}
}
