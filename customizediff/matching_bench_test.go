package customizediff_test

import (
	"fmt"
	"slices"
	"testing"

	"github.com/hashicorp/terraform-plugin-sdk/v2/helper/schema"

	"github.com/tfschemakit/tfschemakit/customizediff"
	"github.com/tfschemakit/tfschemakit/diffsuppress"
	"github.com/tfschemakit/tfschemakit/internal/testkit/planbench"
	st "github.com/tfschemakit/tfschemakit/internal/testkit/schematest"
)

// BenchmarkPlanUnkeyedMatching reverses blocks that have no key, and that are equal only under the helper of one field.
func BenchmarkPlanUnkeyedMatching(b *testing.B) {
	for _, shape := range []struct {
		name   string
		helper schema.SchemaDiffSuppressFunc
		kind   any
	}{
		{"When", diffsuppress.When(customizediff.IsSet("v.*.name"), diffsuppress.FoldCase), "NET"},
		{"OmittedIs", diffsuppress.OmittedIs("net"), nil},
	} {
		for _, blockCount := range []int{100, 1000, 10000} {
			b.Run(fmt.Sprintf("%s/%d", shape.name, blockCount), func(b *testing.B) {
				prior, config := make([]any, blockCount), make([]any, blockCount)
				for i := range prior {
					name := fmt.Sprint("item-", i)
					prior[i], config[i] = object{"name": name, "kind": "net"}, object{"name": name, "kind": shape.kind}
				}
				slices.Reverse(config)
				declared := st.Blocks(st.Fields{"name": st.String(), "kind": st.String(st.Suppress(shape.helper))}, unordered)
				reference := st.Blocks(st.Fields{"name": st.String(), "kind": st.String()}, st.Suppress(suppressAll))
				planbench.Compare(b,
					planbench.New(b, attach(st.Fields{"v": declared}), object{"v": prior}, object{"v": config}),
					planbench.New(b, resource(st.Fields{"v": reference}), object{"v": prior}, object{"v": config}), false)
			})
		}
	}
}
