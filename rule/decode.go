package rule

import (
	"fmt"
	"strconv"

	"github.com/hashicorp/go-cty/cty"

	"github.com/tfschemakit/tfschemakit/internal/ctyvalue"
	"github.com/tfschemakit/tfschemakit/internal/engine"
	"github.com/tfschemakit/tfschemakit/internal/model"
)

// Value lists the types in which your own functions can take an attribute. Null
// arrives as the zero value. A cty.Value, from github.com/hashicorp/go-cty, takes
// anything, blocks included. It may be null but is never unknown.
type Value interface {
	string | bool | int | int64 | float64 | []string | map[string]string | cty.Value
}

func getConstraint[T Value]() engine.Constraint {
	switch any(*new(T)).(type) {
	case string:
		return engine.String
	case bool:
		return engine.Bool
	case int, int64:
		return engine.Constraint{Name: "an int", Accepts: func(n *model.Node) bool { return n.Integer }}
	case float64:
		return engine.Number
	case []string:
		return engine.StringList
	case map[string]string:
		return engine.StringMap
	}
	return engine.Anything
}

// decode converts a wholly known value at change that satisfies getConstraint[T]. If it cannot, it fails the run.
func decode[T Value](r *engine.Run, change *model.Change, v model.Value) (result T, ok bool) {
	var err error
	switch target := any(&result).(type) {
	case *cty.Value:
		*target = ctyvalue.To(change.Node, v)
	case *[]string:
		for _, element := range v.Items {
			*target = append(*target, element.Primitive)
		}
	case *map[string]string:
		*target = v.ToStringMap()
	case *string:
		*target = v.Primitive
	case *bool:
		*target = v.Primitive == "true"
	case *int:
		*target, err = strconv.Atoi(v.Primitive)
	case *int64:
		*target, err = strconv.ParseInt(v.Primitive, 10, 64)
	case *float64:
		*target, err = strconv.ParseFloat(v.Primitive, 64)
	}
	if err != nil && !v.IsNull() {
		r.Fail(fmt.Errorf("%s: the number is out of range, or is a fraction where an integer is needed", change.RedactedPath()))
		return result, false
	}
	return result, true
}
