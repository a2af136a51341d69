package diffsuppress_test

import (
	"testing"

	"github.com/tfschemakit/tfschemakit/diffsuppress"
	"github.com/tfschemakit/tfschemakit/equiv"
	st "github.com/tfschemakit/tfschemakit/internal/testkit/schematest"
	"github.com/tfschemakit/tfschemakit/plantest"
)

func TestAStoredValueStaysWithItsBlock(t *testing.T) {
	t.Parallel()
	secret := st.String(st.Suppress(diffsuppress.IgnoreAfterCreate))
	link := st.Suppress(diffsuppress.Matching(equiv.NameOrPath))
	runBoth(t, st.Fields{
		"linked":   st.Blocks(st.Fields{"source": st.String(link), "secret": secret}),
		"numbered": st.Blocks(st.Fields{"slot": st.Int(), "secret": secret}),
		"disk":     st.Blocks(st.Fields{"label": st.String(), "type": st.String(), "image": st.String(link, st.ForceNew)}),
		"named":    st.Blocks(st.Fields{"name": st.String(), "type": st.String(), "image": st.String(link, st.ForceNew)}),
	}, []st.Row{
		{
			Reason: "known by a name that is stored as a path",
			State:  `{"linked":[{"source":"disks/a","secret":"A"},{"source":"disks/b","secret":"B"}]}`,
			Config: `linked {; source = "b"; secret = "B"; }`,
			Want:   plantest.Update("linked"),
			After:  `{"linked":[{"source":"b","secret":"B"}]}`,
		},
		{
			Reason: "known by a number",
			State:  `{"numbered":[{"slot":1,"secret":"A"},{"slot":2,"secret":"B"}]}`,
			Config: `numbered {; slot = 2; secret = "B"; }`,
			Want:   plantest.Update("numbered"),
			After:  `{"numbered":[{"slot":2,"secret":"B"}]}`,
		},
		{
			Reason: "a value passes between blocks that both stay",
			State:  `{"disk":[{"label":"a","type":"ssd","image":"i/x"},{"label":"b","type":"hdd","image":"i/x"}]}`,
			Config: `disk {; label = "a"; type = "nvme"; image = "x"; }; disk {; label = "b"; type = "ssd"; image = "x"; }`,
			Want:   plantest.Update("disk.0.type", "disk.1.type"),
		},
		{
			Reason: "a value passes from a named block to a new one",
			State:  `{"named":[{"name":"a","type":"ssd","image":"i/x"}]}`,
			Config: `named {; name = "a"; type = "nvme"; image = "x"; }; named {; name = "b"; type = "ssd"; }`,
			Want:   plantest.Update("named.0.type", "named.1"),
		},
	})
}
