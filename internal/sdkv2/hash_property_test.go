package sdkv2

import (
	"math/rand/v2"
	"testing"

	"github.com/hashicorp/terraform-plugin-sdk/v2/helper/schema"

	"github.com/tfschemakit/tfschemakit/equiv"
	"github.com/tfschemakit/tfschemakit/internal/declare"
	"github.com/tfschemakit/tfschemakit/internal/model"
)

// generator builds blocks whose declarations are all transitive, and pairs of values for them.
type generator struct{ *rand.Rand }

func choose[T any](g generator, options ...T) T { return options[g.IntN(len(options))] }

func (g generator) newBlock(depth int) *schema.Resource {
	block := &schema.Resource{Schema: map[string]*schema.Schema{}}
	for _, name := range []string{"a", "b", "c"}[:1+g.IntN(3)] {
		block.Schema[name] = g.newSchema(depth)
		block.Schema[name].Optional = true
	}
	return block
}

func (g generator) newSchema(depth int) *schema.Schema {
	text := &schema.Schema{Type: schema.TypeString}
	if form := choose[equiv.Form](g, nil, equiv.FoldCase, equiv.Duration); form != nil {
		text.DiffSuppressFunc = NewHelper(Part{Form: model.Form{Normalize: form}}).Func()
	}
	switch kind := g.IntN(6); {
	case kind == 0:
		return &schema.Schema{Type: choose(g, schema.TypeInt, schema.TypeFloat, schema.TypeBool)}
	case kind == 1:
		return &schema.Schema{Type: schema.TypeMap, Elem: &schema.Schema{Type: schema.TypeString}, DiffSuppressFunc: text.DiffSuppressFunc}
	case kind < 4 || depth == 0:
		return text
	}
	collection := &schema.Schema{Type: choose(g, schema.TypeList, schema.TypeSet), Elem: choose[any](g, text, g.newBlock(depth-1))}
	if collection.Type == schema.TypeList && g.IntN(2) == 0 {
		collection.DiffSuppressFunc = NewHelper(Part{Declare: declare.Unordered}).Func()
	}
	return collection
}

// newValue draws from few values, so that two draws are often equal.
func (g generator) newValue(n *model.Node) model.Value {
	var items []model.Value
	switch n.Kind {
	case model.String:
		return model.NewPrimitive(choose(g, "1m", "1M", "60s", "x", ""))
	case model.Number:
		return model.NewPrimitive(choose(g, "0", "1"))
	case model.Bool:
		return model.NewPrimitive(choose(g, "false", "true"))
	case model.Object:
		for _, field := range n.Fields {
			items = append(items, g.newValue(field))
		}
	case model.Map:
		for _, key := range []string{"k", "l"}[:g.IntN(3)] {
			items = append(items, g.newValue(n.Elem).WithKey(key))
		}
	default:
		for range g.IntN(3) {
			items = append(items, g.newValue(n.Elem))
		}
	}
	return model.NewComposite(items)
}

// mutate returns a value that is close to value: reordered, and with some primitives drawn again.
func (g generator) mutate(n *model.Node, value model.Value) model.Value {
	if g.IntN(6) == 0 {
		return g.newValue(n).WithKey(value.Key)
	}
	items := make([]model.Value, len(value.Items))
	for i, item := range value.Items {
		items[i] = g.mutate(n.ChildAt(i), item)
	}
	if n.IsListOrSet() {
		g.Shuffle(len(items), func(i, j int) { items[i], items[j] = items[j], items[i] })
	}
	value.Items = items
	return value
}

func TestComparisonFingerprintAndHash_Agree(t *testing.T) {
	t.Parallel()
	// The hash under test applies only to the outer set, so nested sets keep every element.
	newSet := func(*model.Node) *schema.Set {
		return &schema.Set{F: func(v any) int { return int(HashExact(v) >> 33) }}
	}
	equivalentCount := 0
	for seed := range uint64(5000) {
		g := generator{rand.New(rand.NewPCG(seed, 0))}
		block := g.newBlock(2)
		n, hash := NewBlockNode(block), HashBlock(block, nil)
		n.Finish()
		// The round trip removes the identical elements of a set, as Terraform does.
		a := fromSDK(n, toSDK(n, g.newValue(n), newSet))
		b := fromSDK(n, toSDK(n, g.mutate(n, a), newSet))

		isEqual := new(model.View).NewChange(n, a, b).Differs() == model.False
		fingerprintA, _ := n.Fingerprint(a)
		fingerprintB, _ := n.Fingerprint(b)
		isHashEqual := hash(toSDK(n, a, newSet)) == hash(toSDK(n, b, newSet))
		if isEqual != (fingerprintA == fingerprintB) || isEqual != isHashEqual {
			t.Fatalf("seed %d: equal by comparison %t, by fingerprint %t, by hash %t:\n%v\n%v",
				seed, isEqual, fingerprintA == fingerprintB, isHashEqual, toSDK(n, a, newSet), toSDK(n, b, newSet))
		}
		if isEqual && !model.Identical(a, b) {
			equivalentCount++
		}
	}
	if equivalentCount < 100 {
		t.Errorf("only %d pairs were equal but not identical, expected at least 100", equivalentCount)
	}
}
