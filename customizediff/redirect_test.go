package customizediff_test

import (
	"testing"

	"github.com/tfschemakit/tfschemakit/customizediff"
	"github.com/tfschemakit/tfschemakit/diffsuppress"
	st "github.com/tfschemakit/tfschemakit/internal/testkit/schematest"
	"github.com/tfschemakit/tfschemakit/plantest"
)

func TestRenamed_HelperConditionReadsEitherName(t *testing.T) {
	t.Parallel()
	fields := st.Fields{"type": st.String(), "kind": st.String(), "iops": st.Int(st.Suppress(diffsuppress.IgnoreUnless("kind", "io1")))}
	st.Run(t, attach(fields, customizediff.Renamed{From: "type", To: "kind"}), []st.Row{
		{Reason: "the new name", State: `{"kind":"io1","iops":1}`, Config: `kind = "io1"; iops = 2`, Want: plantest.Update("iops")},
		{Reason: "the old name", State: `{"type":"io1","iops":1}`, Config: `type = "io1"; iops = 2`, Want: plantest.Update("iops")},
		{Reason: "another value", State: `{"type":"gp2","iops":1}`, Config: `type = "gp2"; iops = 2`, Want: plantest.NoChange()},
	})
}

func TestDefaultLabels_ForceNewIgnoresLabelThatObjectHas(t *testing.T) {
	t.Parallel()
	labels := customizediff.DefaultLabels{Labels: "labels", All: "all", Defaults: func(any) (map[string]string, bool) { return map[string]string{"env": "a"}, true }}
	st.Run(t, attach(st.Fields{"labels": st.Map(st.ForceNew), "all": st.Map(st.ComputedOnly)}, labels), []st.Row{
		{Reason: "the same value", State: `{"all":{"env":"a"}}`, Config: `labels = {env = "a"}`, Want: plantest.Update("labels")},
		{Reason: "another value", State: `{"all":{"env":"a"}}`, Config: `labels = {env = "b"}`, Want: plantest.Replace()},
	})
}
