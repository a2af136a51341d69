package sdkv2

import (
	"math"

	"github.com/hashicorp/terraform-plugin-sdk/v2/helper/schema"

	"github.com/tfschemakit/tfschemakit/equiv"
	"github.com/tfschemakit/tfschemakit/internal/decision"
	"github.com/tfschemakit/tfschemakit/internal/declare"
	"github.com/tfschemakit/tfschemakit/internal/model"
)

// Hasher is one of the library's Set functions.
type Hasher struct {
	source decision.Source
	// declaration applies to the set. It is nil if Attach has installed the hash.
	declaration declare.Declaration
	elem        *model.Node
	// hasSuppressor means that the set also has a suppressor, which decides what the hash cannot.
	hasSuppressor bool
}

// Hash returns the Set function for strings that have form.
func Hash(form equiv.Form) schema.SchemaSetFunc {
	forms := []model.Form{{Normalize: form}}
	elem := &model.Node{Kind: model.Dynamic, Equality: model.Equality{Forms: forms}}
	return (&Hasher{source: decision.NewSource("setutil.Hash", form), declaration: declare.EveryString(forms[0]), elem: elem}).hash
}

// HashBlock returns the Set function for block. It panics if forms is invalid for block.
func HashBlock(block *schema.Resource, forms map[string]equiv.Form) schema.SchemaSetFunc {
	h := &Hasher{source: decision.NewSource("setutil.HashBlock"), declaration: declare.PathOptions{}.Forms(forms), elem: NewBlockNode(block)}
	declare.Check(h.source.Name(), h.elem, h.declaration)
	h.elem.Finish()
	return h.hash
}

// HashExact returns the same key only for identical values.
func HashExact(value any) uint64 { return digestValue(&exactNode, value) }

var exactNode = model.Node{Kind: model.Dynamic}

// hasherProbe finds the Hasher behind a Set function.
type hasherProbe struct{ hasher *Hasher }

func (h *Hasher) hash(value any) int {
	if probe, ok := value.(*hasherProbe); ok {
		probe.hasher = h
		return 0
	}
	sum := digestValue(h.elem, value)
	// Under the code of the prior block, each key of an empty block would be a removal, and the SDK would drop it.
	if h.hasSuppressor && h.elem.Kind == model.Object && isEmptyBlock(h.elem, value) {
		sum = mixDigests(tagNull, sum)
	}
	// The SDK negates a negative code, which leaves the lowest int negative.
	return int(sum & math.MaxInt)
}

// isEmptyBlock reports whether a configured block is empty, or contains only empty blocks. The SDK passes nil for one.
func isEmptyBlock(block *model.Node, value any) bool {
	fields, _ := value.(map[string]any)
	containsEmptyBlock := false
	for _, field := range block.Fields {
		switch fieldValue := fields[field.Name].(type) {
		case nil:
		case []any, *schema.Set:
			for _, element := range ToSlice(fieldValue) {
				if !field.IsObjectCollection() || !isEmptyBlock(field.Elem, element) {
					return false
				}
				containsEmptyBlock = true
			}
		case map[string]any:
			if len(fieldValue) > 0 {
				return false
			}
		default:
			if fieldValue != getOrigin(field).schema.Type.Zero() {
				return false
			}
		}
	}
	return containsEmptyBlock || value == nil
}

var hashCodePointer uintptr

func init() { hashCodePointer = getCodePointer(new(Hasher).hash) }

// getHasher returns nil for a custom function.
func getHasher(f schema.SchemaSetFunc) *Hasher {
	if f == nil || getCodePointer(f) != hashCodePointer {
		return nil
	}
	var probe hasherProbe
	f(&probe)
	return probe.hasher
}

func hasCustomHash(n *model.Node) bool {
	o := getOrigin(n)
	return n.Kind == model.Set && o.schema.Set != nil && o.hasher == nil
}
