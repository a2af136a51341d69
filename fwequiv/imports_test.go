package fwequiv_test

import (
	"os/exec"
	"strings"
	"testing"
)

func TestOnlyThisPackageLinksTheFrameworkAndItLinksNoSDK(t *testing.T) {
	t.Parallel()
	out, err := exec.CommandContext(t.Context(), "go", "list", "-f", "{{.ImportPath}} {{.Deps}}", "../...").Output()
	if err != nil {
		t.Fatal(err)
	}
	var linkers []string
	for line := range strings.Lines(string(out)) {
		name, deps, _ := strings.Cut(strings.TrimPrefix(line, "github.com/tfschemakit/tfschemakit/"), " ")
		if strings.Contains(deps, "terraform-plugin-framework") && !strings.HasPrefix(name, "examples/") && !strings.HasPrefix(name, "internal/testkit/") {
			linkers = append(linkers, name)
		}
		if (name == "fwequiv" || name == "rule") && strings.Contains(deps, "terraform-plugin-sdk") {
			t.Error(name, "links the SDK")
		}
	}
	if got := strings.Join(linkers, " "); got != "fwequiv internal/fw plantest/fwtest" {
		t.Errorf("the framework is linked by: %s", got)
	}
}
