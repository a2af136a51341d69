package diffsuppress_test

import (
	"encoding/json"
	"fmt"
	"slices"
	"strings"
	"testing"

	"pgregory.net/rapid"

	st "github.com/tfschemakit/tfschemakit/internal/testkit/schematest"
	"github.com/tfschemakit/tfschemakit/plantest"
)

type grant struct {
	Group string   `json:"group"`
	Roles []string `json:"roles"`
}

func grantsHCL(grants []grant) string {
	var b strings.Builder
	for _, g := range grants {
		roles, _ := json.Marshal(g.Roles)
		fmt.Fprintf(&b, "grant {\ngroup = %q\nroles = %s\n}\n", g.Group, roles)
	}
	return b.String()
}

// sorted is the oracle: two lists are the same in any order if they sort alike.
func sorted(grants []grant) []string {
	lines := make([]string, len(grants))
	for i, g := range grants {
		lines[i] = fmt.Sprintf("%q %q", g.Group, slices.Sorted(slices.Values(g.Roles)))
	}
	return slices.Sorted(slices.Values(lines))
}

func TestOnlyAPermutationIsSuppressed(t *testing.T) {
	t.Parallel()
	r := resource(st.Fields{"grant": st.Blocks(st.Fields{"group": st.String(), "roles": st.Strings(anyOrder)}, anyOrder)})
	// Few and overlapping words, so that repeats and near misses are common.
	word := rapid.SampledFrom([]string{"a", "b", "ab", "a.0", "1"})
	one := rapid.Custom(func(t *rapid.T) grant {
		return grant{word.Draw(t, "group"), rapid.SliceOfN(word, 0, 3).Draw(t, "roles")}
	})
	rapid.Check(t, func(t *rapid.T) {
		stored := rapid.SliceOfN(one, 1, 4).Draw(t, "stored")
		configured := rapid.Permutation(stored).Draw(t, "configured")
		for i, g := range configured {
			configured[i].Roles = append([]string{}, rapid.Permutation(g.Roles).Draw(t, "roles")...)
		}
		i, j := rapid.IntRange(0, len(stored)-1).Draw(t, "i"), rapid.IntRange(0, len(stored)-1).Draw(t, "j")
		switch rapid.IntRange(0, 5).Draw(t, "edit") {
		case 1:
			configured[i].Roles, configured[j].Roles = configured[j].Roles, configured[i].Roles
		case 2:
			configured[i] = configured[j]
		case 3:
			configured = slices.Delete(configured, i, i+1)
		case 4:
			configured[i].Roles = append(configured[i].Roles, word.Draw(t, "role"))
		}
		want := plantest.Update("grant")
		if slices.Equal(sorted(stored), sorted(configured)) {
			want = plantest.NoChange()
		}
		state, _ := json.Marshal(map[string][]grant{"grant": stored})
		// An apply that gave Update anything but the config would leave a diff, which Play reports.
		steps := []plantest.Step{{State: string(state), Config: grantsHCL(configured), Want: want}}
		if _, err := plantest.Play(t.Context(), plantest.Case{Resource: r, Engine: plantest.Builtin, Steps: steps}); err != nil {
			t.Fatal(err)
		}
	})
}
