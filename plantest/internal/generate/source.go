package generate

import (
	"go/ast"
	"go/parser"
	"go/token"
	"go/types"
	"os"
	"path"
	"path/filepath"
	"reflect"
	"regexp"
	"runtime"
	"runtime/debug"
	"strings"
	"sync"
)

// requestTypePattern matches the parameters through which a hook receives the config, the state or the plan.
var requestTypePattern = regexp.MustCompile(`(Request|Response)$|^\*?(schema|types|basetypes|tfsdk|cty|context)\.|^map\[string\]`)

// analyzedLines caches dereferencesOnlyRequest, because one hook may panic thousands of times.
var analyzedLines sync.Map

// dereferencesOnlyRequest reports whether each pointer that a line dereferences came from
// the hook's request. If not, a nil pointer there may be the missing client.
//
// The panic itself does not distinguish the two. Nor does a plan of a fuller
// config, since a hook may call its client only for an argument that is absent.
// So this reads the source, which is available in a test.
//
// A pointer that came from the receiver, from another parameter or from outside
// the function may be the client.
func dereferencesOnlyRequest(file string, line int) bool {
	result, _ := analyzedLines.LoadOrStore([2]any{file, line}, sync.OnceValue(func() bool { return analyzeLine(file, line) }))
	return result.(func() bool)()
}

// getTestedPackage returns the import path of the package in whose directory a test runs.
var getTestedPackage = sync.OnceValue(func() string {
	if build, ok := debug.ReadBuildInfo(); ok {
		return strings.TrimSuffix(build.Path, ".test")
	}
	return ""
})

// readSource returns the content of a file that the runtime names, or "". Under
// -trimpath that name is an import path, and not a file system path.
func readSource(file string) string {
	if relative, err := filepath.Rel(getTestedPackage(), file); err == nil {
		file = relative
	}
	content, _ := os.ReadFile(file)
	return string(content)
}

// ReadFunctionSource returns the source of the file that contains function, and of
// the function itself, assuming gofmt layout. Both are empty if there is no source.
func ReadFunctionSource(function any) (file, body string) {
	f := runtime.FuncForPC(reflect.ValueOf(function).Pointer())
	name, line := f.FileLine(f.Entry())
	file = readSource(name)
	lines := strings.SplitAfter(file, "\n")
	lines = lines[min(max(line-1, 0), len(lines)-1):]
	indent := lines[0][:len(lines[0])-len(strings.TrimLeft(lines[0], "\t"))]
	body, _, _ = strings.Cut(strings.Join(lines, ""), "\n"+indent+"}")
	return file, body
}

func analyzeLine(file string, line int) bool {
	positions := token.NewFileSet()
	source, err := parser.ParseFile(positions, file, readSource(file), parser.SkipObjectResolution)
	if err != nil {
		return false
	}
	getLine := func(p token.Pos) int { return positions.Position(p).Line }
	var (
		signature *ast.FuncType
		body      *ast.BlockStmt
	)
	for n := range ast.Preorder(source) {
		if getLine(n.Pos()) > line || getLine(n.End()) < line {
			continue
		}
		switch f := n.(type) {
		case *ast.FuncDecl:
			signature, body = f.Type, f.Body
		case *ast.FuncLit:
			signature, body = f.Type, f.Body
		}
	}
	if body == nil {
		return false
	}

	fromRequest, external := map[string]bool{}, map[string]bool{}
	for _, spec := range source.Imports {
		fromRequest[path.Base(strings.Trim(spec.Path.Value, `"`))] = true
		if spec.Name != nil {
			fromRequest[spec.Name.Name] = true
		}
	}
	for _, parameter := range signature.Params.List {
		for _, name := range parameter.Names {
			fromRequest[name.Name] = requestTypePattern.MatchString(types.ExprString(parameter.Type))
			external[name.Name] = !fromRequest[name.Name]
		}
	}
	usesExternal := func(n ast.Node) bool {
		if star, ok := n.(*ast.StarExpr); ok {
			n = &ast.SelectorExpr{X: star.X}
		}
		if selector, ok := n.(*ast.SelectorExpr); ok {
			root, ok := selector.X.(*ast.Ident)
			return ok && !fromRequest[root.Name]
		}
		name, ok := n.(*ast.Ident)
		return ok && external[name.Name]
	}
	assign := func(to ast.Expr, from ...ast.Expr) {
		name := types.ExprString(to)
		for _, value := range from {
			for n := range ast.Preorder(value) {
				external[name] = external[name] || usesExternal(n)
			}
		}
		fromRequest[name] = !external[name]
	}
	for n := range ast.Preorder(body) {
		if getLine(n.Pos()) == line && usesExternal(n) {
			return false
		}
		switch n := n.(type) {
		case *ast.AssignStmt:
			for _, to := range n.Lhs {
				assign(to, n.Rhs...)
			}
		case *ast.ValueSpec:
			for _, to := range n.Names {
				assign(to, n.Values...)
			}
		case *ast.RangeStmt:
			if n.Value != nil {
				assign(n.Value, n.X)
			}
		}
	}
	return true
}
