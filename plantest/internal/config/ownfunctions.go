package config

import (
	"encoding/base64"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"unicode/utf8"

	"github.com/zclconf/go-cty/cty"
	"github.com/zclconf/go-cty/cty/convert"
	"github.com/zclconf/go-cty/cty/function"
	"github.com/zclconf/go-cty/cty/function/stdlib"
)

// go-cty lacks these functions, or has one that differs from Terraform's.

var (
	base64Encode = ofText(func(s string) ([]byte, error) { return base64.StdEncoding.AppendEncode(nil, []byte(s)), nil })
	base64Decode = ofText(base64.StdEncoding.DecodeString)
	file         = ofText(readFile)
)

func readFile(name string) ([]byte, error) {
	if inHome, ok := strings.CutPrefix(name, "~/"); ok {
		home, err := os.UserHomeDir()
		if err != nil {
			return nil, err
		}
		name = filepath.Join(home, inHome)
	}
	return os.ReadFile(name)
}

func ofText(f func(string) ([]byte, error)) function.Function {
	return function.New(&function.Spec{
		Params:       []function.Parameter{{Name: "text", Type: cty.String}},
		Type:         function.StaticReturnType(cty.String),
		RefineResult: (*cty.RefinementBuilder).NotNull,
		Impl: func(args []cty.Value, _ cty.Type) (cty.Value, error) {
			result, err := f(args[0].AsString())
			if err == nil && !utf8.Valid(result) {
				err = errors.New("the result is not valid UTF-8")
			}
			return cty.StringVal(string(result)), err
		},
	})
}

// length also counts the characters of a string and the fields of an object.
var length = function.New(&function.Spec{
	Params:       []function.Parameter{{Name: "value", Type: cty.DynamicPseudoType, AllowUnknown: true, AllowDynamicType: true}},
	Type:         function.StaticReturnType(cty.Number),
	RefineResult: (*cty.RefinementBuilder).NotNull,
	Impl: func(args []cty.Value, _ cty.Type) (cty.Value, error) {
		switch ty := args[0].Type(); {
		case ty == cty.String:
			return stdlib.Strlen(args[0])
		case ty.IsObjectType():
			return cty.NumberIntVal(int64(len(ty.AttributeTypes()))), nil
		}
		return stdlib.Length(args[0])
	},
})

// lookup takes a null default, or none.
var lookup = function.New(&function.Spec{
	Params:   []function.Parameter{{Name: "map", Type: cty.DynamicPseudoType}, {Name: "key", Type: cty.String}},
	VarParam: &anyValue,
	Type:     function.StaticReturnType(cty.DynamicPseudoType),
	Impl: func(args []cty.Value, _ cty.Type) (cty.Value, error) {
		ty, key := args[0].Type(), args[1].AsString()
		hasKeys := ty.IsMapType() || ty.IsObjectType()
		if len(args) > 3 || !hasKeys {
			return cty.NilVal, errors.New("the arguments are a map, a key and a default")
		}
		switch value, found := args[0].AsValueMap()[key]; {
		case found:
			return value, nil
		case len(args) < 3:
			return cty.NilVal, fmt.Errorf("there is no key %q and no default", key)
		case ty.IsMapType():
			return convert.Convert(args[2], ty.ElementType())
		}
		return args[2], nil
	},
})

// replace reads a pattern between slashes as a regular expression.
var replace = function.New(&function.Spec{
	Params:       stdlib.ReplaceFunc.Params(),
	Type:         function.StaticReturnType(cty.String),
	RefineResult: (*cty.RefinementBuilder).NotNull,
	Impl: func(args []cty.Value, _ cty.Type) (cty.Value, error) {
		if p := args[1].AsString(); len(p) > 1 && strings.HasPrefix(p, "/") && strings.HasSuffix(p, "/") {
			return stdlib.RegexReplace(args[0], cty.StringVal(p[1:len(p)-1]), args[2])
		}
		return stdlib.ReplaceFunc.Call(args)
	},
})

// coalesce skips an empty string as well as a null.
var coalesce = function.New(&function.Spec{
	VarParam:     &anyValue,
	Type:         stdlib.CoalesceFunc.ReturnTypeForValues,
	RefineResult: (*cty.RefinementBuilder).NotNull,
	Impl: func(args []cty.Value, ty cty.Type) (cty.Value, error) {
		for _, arg := range args {
			if !arg.IsNull() && !arg.RawEquals(cty.StringVal("")) {
				return convert.Convert(arg, ty)
			}
		}
		return cty.NilVal, errors.New("no non-null, non-empty-string arguments")
	},
})
