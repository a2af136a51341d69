package customizediff_test

import (
	"testing"

	"github.com/tfschemakit/tfschemakit/customizediff"
	st "github.com/tfschemakit/tfschemakit/internal/testkit/schematest"
	"github.com/tfschemakit/tfschemakit/plantest"
)

func TestRequiredIf_OmittedComputedBlock(t *testing.T) {
	t.Parallel()
	check := st.Blocks(st.Fields{"protocol": st.String(st.Required), "path": st.String()}, st.Single, st.Computed)
	r := attach(st.Fields{"check": check}, customizediff.RequiredIf(customizediff.Equals("check.0.protocol", "http"), "HTTP needs a path", "check.0.path"))
	const state = `{"check": [{"protocol": "http", "path": "/"}]}`
	plantest.Run(t, plantest.Case{Resource: r, Steps: []plantest.Step{
		{State: state, PlanOnly: true, Want: plantest.NoChange()},
		{State: state, Config: `check { protocol = "http" }`, PlanOnly: true, Want: plantest.Error("HTTP needs a path")},
	}})
}
