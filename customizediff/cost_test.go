package customizediff_test

import (
	"fmt"
	"testing"

	"github.com/hashicorp/terraform-plugin-sdk/v2/helper/schema"

	"github.com/tfschemakit/tfschemakit/customizediff"
	"github.com/tfschemakit/tfschemakit/diffsuppress"
	"github.com/tfschemakit/tfschemakit/internal/testkit/planbench"
	st "github.com/tfschemakit/tfschemakit/internal/testkit/schematest"
)

// costCase is a schema, and a state and config that plan a change.
type costCase struct {
	fields        st.Fields
	state, config object
}

func newConditionalAnyCase(size int) costCase {
	helpers, state := make([]schema.SchemaDiffSuppressFunc, size), object{"edited": "a"}
	for i := range helpers {
		key := fmt.Sprint("key", i)
		helpers[i], state[key] = diffsuppress.AtKey(key, diffsuppress.OmittedIs("default")), "default"
	}
	fields := st.Fields{"v": st.Map(st.Suppress(diffsuppress.When(flagOn, diffsuppress.Any(helpers...))))}
	return costCase{fields, object{"flag": true, "v": state}, object{"flag": true, "v": object{"edited": "b"}}}
}

func newManyConditionsCase(size int) costCase {
	c := costCase{st.Fields{}, object{"v": "a"}, object{"v": "b"}}
	helpers := make([]schema.SchemaDiffSuppressFunc, size)
	for i := range helpers {
		name := fmt.Sprint("flag", i)
		c.fields[name], c.state[name], c.config[name] = st.Bool(), true, true
		helpers[i] = diffsuppress.When(customizediff.Equals(name, true), diffsuppress.FoldCase)
	}
	c.fields["v"] = st.String(st.Suppress(diffsuppress.Any(helpers...)))
	return c
}

func newNestedListsCase(size int) costCase {
	fields := st.Fields{"managed": st.Bool(), "count": st.Int(st.Suppress(diffsuppress.IgnoreWhile("managed", true)))}
	c := costCase{fields, object{"count": 1}, object{"count": 2}}
	for range size {
		c = costCase{st.Fields{"v": st.Blocks(c.fields, unordered)}, object{"v": []any{c.state}}, object{"v": []any{c.config}}}
	}
	return c
}

func newMutualConditionsCase(size int) costCase {
	c := costCase{st.Fields{}, object{}, object{}}
	for i := range size {
		var conditions []customizediff.Condition
		for j := 1; j < size; j++ {
			conditions = append(conditions, customizediff.Equals(fmt.Sprint("v", (i+j)%size), "b"))
		}
		name := fmt.Sprint("v", i)
		c.fields[name] = st.String(st.Suppress(diffsuppress.When(customizediff.And(conditions...), diffsuppress.FoldCase)))
		c.state[name], c.config[name] = "a", "b"
	}
	return c
}

func newUnknownConditionsCase(size int) costCase {
	c := costCase{st.Fields{"count": st.Int()}, object{"count": 1}, object{"count": 2}}
	for range size {
		fields := st.Fields{"mode": st.String(), "v": st.Blocks(c.fields, st.Suppress(diffsuppress.When(customizediff.Equals("mode", "a"), diffsuppress.IgnoreOrder)))}
		c = costCase{fields, object{"mode": "a", "v": []any{c.state}}, object{"mode": planbench.Unknown, "v": []any{c.config}}}
	}
	return c
}

// It is not parallel, because it counts the allocations of the process.
func TestCost_IsPolynomial(t *testing.T) {
	for name, newCase := range map[string]func(size int) costCase{
		"When around Any": newConditionalAnyCase, "Any around When": newManyConditionsCase,
		"nested unordered lists": newNestedListsCase, "mutual conditions": newMutualConditionsCase,
		"nested unknown conditions": newUnknownConditionsCase,
	} {
		countAllocations := func(size int) float64 {
			c := newCase(size)
			return testing.AllocsPerRun(1, func() { planbench.New(t, attach(c.fields), c.state, c.config).Run(t, true) })
		}
		// At a cubic cost, twice the size allocates 8 times as much.
		if small, large := countAllocations(6), countAllocations(12); large > 8*small {
			t.Errorf("%s: %.0f allocations at size 6, and %.0f at size 12", name, small, large)
		}
	}
}
