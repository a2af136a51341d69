package diffsuppress_test

import (
	"strings"
	"testing"

	"github.com/hashicorp/terraform-plugin-sdk/v2/helper/schema"

	"github.com/tfschemakit/tfschemakit/diffsuppress"
	"github.com/tfschemakit/tfschemakit/equiv"
	st "github.com/tfschemakit/tfschemakit/internal/testkit/schematest"
)

func TestAnAuthorsMistakePanics(t *testing.T) {
	t.Parallel()
	block := &schema.Resource{Schema: st.Fields{
		"name":  st.String(),
		"etag":  st.String(st.ComputedOnly),
		"days":  st.Int(),
		"roles": st.Strings(),
		"inner": st.Blocks(st.Fields{"name": st.String(), "on": st.Bool()}),
	}}
	order := func(how diffsuppress.Blocks) func() { return func() { diffsuppress.IgnoreBlockOrder(block, how) } }
	tests := []struct {
		build func()
		want  []string
	}{
		{order(diffsuppress.Blocks{
			Key:       "nane",
			Forms:     map[string]equiv.Form{"days": equiv.Number, "roles.1": equiv.IP, "etag": equiv.IP},
			Unordered: []string{"name"},
		}), []string{"4 errors", `nearest is "name"`, `"days" is not a string`, "never compared", `"name" is not a list`}},
		{order(diffsuppress.Blocks{Key: "inner.0.name"}), []string{"a field of the block itself"}},
		{order(diffsuppress.Blocks{IgnoreExtra: serverOwned}), []string{"needs a Key"}},
		{
			func() {
				diffsuppress.OmittedBlockIs(block, map[string]any{"days": "7", "roles.*": "a", "nope": 1, "name": nil})
			},
			[]string{"4 errors", "does not fit", "must name a field"},
		},
		{func() { diffsuppress.IgnoreDisabledBlock(block, "days") }, []string{"does not fit"}},
		{func() { diffsuppress.IgnoreDisabledBlock(block, "inner.0.on") }, []string{"the block itself"}},
		{func() { diffsuppress.IgnoreWhile[string]("a.*") }, []string{"no values", "must name one value"}},
		{func() { diffsuppress.IgnoreWhileSet("a..b") }, []string{"a name is missing"}},
		{func() { diffsuppress.IgnoreKeyPrefixes("") }, []string{"empty prefix"}},
		{func() { diffsuppress.IgnoreKeysFunc(nil) }, []string{"nil"}},
		{func() { diffsuppress.By(nil) }, []string{"nil"}},
		{func() { diffsuppress.Matching(nil) }, []string{"nil"}},
		{func() { diffsuppress.IgnoreOrderBy(nil) }, []string{"nil"}},
		{func() { diffsuppress.IgnoreExtra(nil) }, []string{"nil"}},
		{func() { diffsuppress.IgnoreOrderAndExtra(nil, nil) }, []string{"nil"}},
		{func() { diffsuppress.ByJoined(",", nil) }, []string{"nil"}},
		{func() { diffsuppress.Any(nil) }, []string{"nil"}},
	}
	for _, test := range tests {
		got := st.PanicText(test.build)
		for _, want := range test.want {
			if !strings.Contains(got, want) {
				t.Errorf("the panic lacks %q:\n%s", want, got)
			}
		}
	}
}
