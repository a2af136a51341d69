package fw

import (
	"context"
	"reflect"
	"runtime"
	"strings"
	"sync"

	"github.com/hashicorp/terraform-plugin-framework/attr"
	"github.com/hashicorp/terraform-plugin-framework/diag"
	"github.com/hashicorp/terraform-plugin-framework/path"

	"github.com/tfschemakit/tfschemakit/internal/model"
)

// The framework has a struct for each kind of attribute, and an interface for
// each of twelve types of modifier and default. They differ only in their type
// names, so this file accesses their fields and methods by reflection.

// fieldIndexes caches reflect.Type.FieldByName, which is a linear search.
var fieldIndexes sync.Map // reflect.Type to map[string][]int

// getField returns a field of a struct or of a pointer to one, or the zero Value if there is none.
func getField(value any, name string) reflect.Value {
	return getFieldOfValue(reflect.Indirect(reflect.ValueOf(value)), name)
}

func getFieldOfValue(v reflect.Value, name string) reflect.Value {
	if v.Kind() != reflect.Struct {
		return reflect.Value{}
	}
	indexes, ok := fieldIndexes.Load(v.Type())
	if !ok {
		byName := make(map[string][]int)
		for _, field := range reflect.VisibleFields(v.Type()) {
			byName[field.Name] = field.Index
		}
		indexes, _ = fieldIndexes.LoadOrStore(v.Type(), byName)
	}
	if index := indexes.(map[string][]int)[name]; index != nil {
		return v.FieldByIndex(index)
	}
	return reflect.Value{}
}

// hook is a custom plan modifier or a default.
type hook struct {
	method reflect.Value
	// toBaseValue converts an attr.Value to the type that the method takes, such as types.String.
	toBaseValue string
}

// newHook takes a value whose static type is an interface such as planmodifier.String.
func newHook(value reflect.Value, methodPrefix string) hook {
	typeName := value.Type().Name()
	return hook{value.MethodByName(methodPrefix + typeName), "To" + typeName + "Value"}
}

// call calls the hook with the request and response that initialize has filled.
// It returns the planned value, which is unknown after an error, and the response.
func (h hook) call(ctx context.Context, n *model.Node, diags *diag.Diagnostics, initialize func(req, resp reflect.Value)) (model.Value, reflect.Value) {
	req, resp := reflect.New(h.method.Type().In(1)).Elem(), reflect.New(h.method.Type().In(2).Elem()).Elem()
	initialize(req, resp)
	h.method.Call([]reflect.Value{reflect.ValueOf(ctx), req, resp.Addr()})
	diags.Append(getFieldOfValue(resp, "Diagnostics").Interface().(diag.Diagnostics)...)
	if diags.HasError() {
		return model.UnknownValue, resp
	}
	return toModelValue(ctx, n, getFieldOfValue(resp, "PlanValue").Interface().(attr.Value), diags), resp
}

func setField(target reflect.Value, name string, value any) {
	getFieldOfValue(target, name).Set(reflect.ValueOf(value))
}

// setValueField sets a field such as PlanValue, whose type is never a custom one.
func (h hook) setValueField(ctx context.Context, target reflect.Value, name string, value attr.Value, diags *diag.Diagnostics) {
	field, converted := getFieldOfValue(target, name), reflect.ValueOf(value)
	if converted.Type() != field.Type() {
		results := converted.MethodByName(h.toBaseValue).Call([]reflect.Value{reflect.ValueOf(ctx)})
		diags.Append(results[1].Interface().(diag.Diagnostics)...)
		converted = results[0]
	}
	field.Set(converted)
}

// callDefault returns the default of n, which must have one.
func callDefault(ctx context.Context, n *model.Node, at path.Path, diags *diag.Diagnostics) model.Value {
	h := getOrigin(n).defaultHook
	if h == nil { // the default comes from OmittedIs
		return n.Default()
	}
	value, _ := h.call(ctx, n, diags, func(req, _ reflect.Value) { setField(req, "Path", at) })
	return value
}

// isStockRequiresReplace reports whether modifier is the framework's
// RequiresReplace: a RequiresReplaceIf whose function the framework defines.
// Such a modifier is still called like any other.
func isStockRequiresReplace(modifier any) bool {
	condition := getField(modifier, "ifFunc")
	if condition.Kind() != reflect.Func || condition.IsNil() {
		return false
	}
	file, _ := runtime.FuncForPC(condition.Pointer()).FileLine(condition.Pointer())
	return strings.Contains(file, "terraform-plugin-framework") && strings.HasSuffix(file, "planmodifier/requires_replace.go")
}
