package provider

import (
	"fmt"
	"strings"
	"testing"

	"github.com/tfschemakit/tfschemakit/customizediff"
)

func TestAttachRefusesTheUnfixedSchema(t *testing.T) {
	t.Parallel()
	defer func() {
		message := fmt.Sprint(recover())
		if !strings.Contains(message, "operating_system") || !strings.Contains(message, "ForceNew") {
			t.Errorf("want a panic that names operating_system and its ForceNew, got %s", message)
		}
	}()
	customizediff.Attach(Unfixed(nil).ResourcesMap["example_machine"], reinstall)
}
