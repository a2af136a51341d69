package clifile

import (
	"encoding/json"
	"errors"
	"fmt"
	"strconv"

	tfjson "github.com/hashicorp/terraform-json"
	"github.com/zclconf/go-cty/cty"
	"github.com/zclconf/go-cty/cty/convert"

	"github.com/tfschemakit/tfschemakit/internal/attrpath"
	"github.com/tfschemakit/tfschemakit/plantest/internal/terraform"
)

// ReadPlan finds what a CLI's plan does to r.
func ReadPlan(r *terraform.Resource, plan *tfjson.Plan) (terraform.Change, error) {
	for _, rc := range plan.ResourceChanges {
		if rc.Type != r.Type || rc.DeposedKey != "" {
			continue
		}
		before, errBefore := convert.Convert(untyped(rc.Change.Before, nil), r.Schema.Type)
		after, errAfter := convert.Convert(untyped(rc.Change.After, rc.Change.AfterUnknown), r.Schema.Type)
		if err := errors.Join(errBefore, errAfter); err != nil {
			return terraform.Change{}, fmt.Errorf("reading the CLI's plan: %w", err)
		}
		c := terraform.Change{
			Action: action(rc.Change.Actions), Before: before, After: after,
			CreateBeforeDestroy: rc.Change.Actions.CreateBeforeDestroy(),
		}
		for _, steps := range rc.Change.ReplacePaths {
			steps, _ := steps.([]any)
			c.RequiresReplace = append(c.RequiresReplace, path(r.Schema.Type, steps))
		}
		c.RequiresReplace = terraform.SortPaths(c.RequiresReplace)
		c.Tainted = c.Action == terraform.Replace && len(c.RequiresReplace) == 0 // a lone resource has no other reason
		return c, nil
	}
	return terraform.Change{Action: terraform.NoChange, Before: r.Null(), After: r.Null()}, nil
}

func action(a tfjson.Actions) terraform.Action {
	switch {
	case a.Create():
		return terraform.Create
	case a.Update():
		return terraform.Update
	case a.Replace():
		return terraform.Replace
	case a.Delete():
		return terraform.Delete
	}
	return terraform.NoChange
}

// untyped joins a value with the tree of the same shape that says where it is unknown.
func untyped(value, unknown any) cty.Value {
	if unknown == true {
		return cty.DynamicVal
	}
	switch value := value.(type) {
	case string:
		return cty.StringVal(value)
	case bool:
		return cty.BoolVal(value)
	case json.Number:
		return cty.MustParseNumberVal(value.String())
	case []any:
		unknowns, _ := unknown.([]any)
		unknowns = append(unknowns, make([]any, len(value))...)
		elements := make([]cty.Value, len(value))
		for i := range value {
			elements[i] = untyped(value[i], unknowns[i])
		}
		return cty.TupleVal(elements)
	case map[string]any:
		unknowns, _ := unknown.(map[string]any)
		fields := map[string]cty.Value{}
		for _, names := range []map[string]any{value, unknowns} {
			for name := range names {
				fields[name] = untyped(value[name], unknowns[name])
			}
		}
		return cty.ObjectVal(fields)
	}
	return terraform.Absent
}

// path reads steps that do not tell a map key from a name; the type does.
func path(ty cty.Type, steps []any) (path attrpath.Path) {
	for _, step := range steps {
		name, named := step.(string)
		switch {
		case named && ty.IsObjectType():
			path, ty = append(path, terraform.AttributeStep(name)), ty.AttributeType(name)
			continue
		case named:
			path = append(path, attrpath.Step{Kind: attrpath.Key, Name: name})
		default:
			index, _ := strconv.Atoi(fmt.Sprint(step))
			path = append(path, attrpath.Step{Kind: attrpath.Index, Index: index})
		}
		if ty.IsCollectionType() {
			ty = ty.ElementType()
		}
	}
	return path
}
