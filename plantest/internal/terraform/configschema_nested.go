package terraform

import "github.com/zclconf/go-cty/cty"

// ListObjects returns each block or object in v, the value of n.
func (n NestedBlock) ListObjects(v cty.Value) []Element {
	if !n.IsSingle() {
		return ListElements(v)
	}
	if !IsKnownNonNull(v) {
		return nil
	}
	return []Element{{Value: v}}
}

// CollectBlocks returns the value of n that contains blocks. It is the inverse of ListObjects.
func (n NestedBlock) CollectBlocks(blocks []Element) cty.Value {
	switch {
	case n.hasDynamicType() || len(blocks) > 0:
		return n.buildValue(blocks, n.hasDynamicType())
	case n.Nesting == NestingList:
		return cty.ListValEmpty(n.Type)
	case n.Nesting == NestingSet:
		return cty.SetValEmpty(n.Type)
	case n.Nesting == NestingMap:
		return cty.MapValEmpty(n.Type)
	case n.Nesting == NestingGroup:
		return n.NormalizeBlocks(cty.NullVal(n.Type))
	}
	return cty.NullVal(n.Type)
}

func (n NestedBlock) buildValue(elements []Element, dynamic bool) cty.Value {
	if n.Nesting == NestingMap {
		byLabel := make(map[string]cty.Value, len(elements))
		for _, element := range elements {
			byLabel[element.Step.Name] = element.Value
		}
		if dynamic {
			return cty.ObjectVal(byLabel)
		}
		return cty.MapVal(byLabel)
	}
	values := make([]cty.Value, len(elements))
	for i, element := range elements {
		values[i] = element.Value
	}
	switch {
	case dynamic:
		return cty.TupleVal(values)
	case n.Nesting == NestingList:
		return cty.ListVal(values)
	case n.Nesting == NestingSet:
		return cty.SetVal(values)
	}
	return values[0]
}

// TransformObjects returns v, the value of n, with each object in it replaced by what f
// returns. A null object stays null.
func (n NestedBlock) TransformObjects(v cty.Value, f func(Element) cty.Value) cty.Value {
	elements := n.ListObjects(v)
	if len(elements) == 0 {
		return v
	}
	for i, element := range elements {
		if !element.Value.IsNull() {
			elements[i].Value = f(element)
		}
	}
	return n.buildValue(elements, !n.IsSingle() && !v.Type().IsCollectionType())
}

// TransformAttributes returns object with f applied to each attribute at any depth, the
// inner ones first. A null collection of blocks becomes empty, as in a config.
func (b *Block) TransformAttributes(object cty.Value, f func(Attribute, cty.Value) cty.Value) cty.Value {
	transformNested := func(n *NestedBlock, v cty.Value) cty.Value {
		return n.TransformObjects(v, func(element Element) cty.Value {
			if !element.Value.IsKnown() {
				return element.Value
			}
			return n.TransformAttributes(element.Value, f)
		})
	}
	fields := make(map[string]cty.Value, len(b.Attributes)+len(b.Nested))
	for _, a := range b.Attributes {
		value := GetField(object, a.Name)
		if a.Object != nil {
			value = transformNested(a.Object, value)
		}
		fields[a.Name] = f(a, value)
	}
	for _, n := range b.Nested {
		if value := GetField(object, n.Name); value.IsNull() {
			fields[n.Name] = n.CollectBlocks(nil)
		} else {
			fields[n.Name] = transformNested(&n, value)
		}
	}
	return cty.ObjectVal(fields)
}

// NormalizeBlocks returns object with each null collection of blocks made empty.
func (b *Block) NormalizeBlocks(object cty.Value) cty.Value {
	return b.TransformAttributes(object, func(_ Attribute, v cty.Value) cty.Value { return v })
}
