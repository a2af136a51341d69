package customizediff_test

import (
	"fmt"
	"strings"
	"testing"

	"github.com/hashicorp/terraform-plugin-sdk/v2/helper/schema"

	"github.com/tfschemakit/tfschemakit/customizediff"
	"github.com/tfschemakit/tfschemakit/diffsuppress"
	st "github.com/tfschemakit/tfschemakit/internal/testkit/schematest"
	"github.com/tfschemakit/tfschemakit/plantest"
)

func attachUsers(options ...st.Option) *schema.Resource {
	user := st.Fields{"name": st.String(st.Required), "role": st.String(st.Suppress(diffsuppress.OmittedKeeps))}
	return customizediff.Attach(&schema.Resource{
		Schema:               st.Fields{"v": st.Blocks(user, options...)},
		UpdateWithoutTimeout: schema.NoopContext,
	}, customizediff.PairBy("v", "name", nil))
}

func TestOmittedKeeps_ValueMovesWithItsBlock(t *testing.T) {
	t.Parallel()
	st.Play(t, attachUsers(),
		st.Step(`v {; name = "ann"; role = "admin"; }`, plantest.Create(), ""),
		st.Step(`v { name = "eve" }; v { name = "ann" }`, plantest.Update("v"), `{"v":[{"name":"eve","role":""},{"name":"ann","role":"admin"}]}`),
	)
}

func TestOmittedKeeps_InSetPanics(t *testing.T) {
	t.Parallel()
	defer func() {
		if message := fmt.Sprint(recover()); !strings.Contains(message, "cannot preserve a value inside a set") {
			t.Errorf("got %s", message)
		}
	}()
	attachUsers(st.AsSet)
}
