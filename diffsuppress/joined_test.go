package diffsuppress_test

import (
	"testing"

	"github.com/tfschemakit/tfschemakit/diffsuppress"
	"github.com/tfschemakit/tfschemakit/equiv"
	st "github.com/tfschemakit/tfschemakit/internal/testkit/schematest"
	"github.com/tfschemakit/tfschemakit/plantest"
)

func TestByJoined(t *testing.T) {
	t.Parallel()
	joined := st.Suppress(diffsuppress.ByJoined("\n", equiv.CollapseSpace))
	runBoth(t, st.Fields{"v": st.Strings(joined), "ports": st.List(st.Int(), joined)}, []st.Row{
		{Reason: "split at a final newline", State: `{"v":["a","","b"]}`, Config: `v = ["a\n", "b"]`, Want: plantest.NoChange()},
		{
			Reason: "in one element, beside a real change",
			State:  `{"v":["a","b"]}`,
			Config: `v = ["a\nb"]; other = "x"`,
			Want:   plantest.Update("other"),
			After:  `{"v":["a","b"]}`,
		},
		{Reason: "reordered", State: `{"v":["a","b"]}`, Config: `v = ["b", "a"]`, Want: plantest.Update("v")},
		{Reason: "one more in the same element", State: `{"v":["a"]}`, Config: `v = ["a\nb"]`, Want: plantest.Update("v")},
		{Reason: "not strings", State: `{"ports":[1]}`, Config: `ports = [1, 2]`, Want: plantest.Update("ports")},
	}, "ports")
}
