package config

import (
	"cmp"
	"path/filepath"
	"slices"
	"strings"

	"github.com/hashicorp/hcl/v2/hclwrite"
	"github.com/zclconf/go-cty/cty"
)

// ForCLI returns the source as a CLI must be given it.
//
// Each unknown(x) becomes [x][zero]. If zero is an expression that the CLI
// learns during apply, that is unknown at plan and x at apply.
//
// A CLI runs in a temporary directory, so a function that reads a file is
// given its path from dir. A provider's function is called by the name that the
// CLI knows the provider by.
func (b *Body) ForCLI(zero, dir, provider string) string {
	type edit struct {
		start, end int
		text       string
	}
	var edits []edit
	for _, call := range b.calls {
		readsFile := strings.HasPrefix(call.Name, "file") || call.Name == "templatefile"
		switch opened, closed := call.OpenParenRange.End.Byte, call.CloseParenRange; {
		case isUnknown(call):
			edits = append(edits, edit{call.NameRange.Start.Byte, opened, "["}, edit{closed.Start.Byte, closed.End.Byte, "][" + zero + "]"})
		case strings.HasPrefix(call.Name, "provider::"):
			name := call.Name[strings.LastIndex(call.Name, "::"):]
			edits = append(edits, edit{call.NameRange.Start.Byte, opened, "provider::" + provider + name + "("})
		case len(call.Args) > 0 && readsFile:
			quoted, end := hclwrite.TokensForValue(cty.StringVal(filepath.ToSlash(dir))).Bytes(), call.Args[0].Range().End.Byte
			edits = append(edits, edit{opened, opened, "[for p in [pathexpand("},
				edit{end, end, `)] : can(regex("^([A-Za-z]:)?[/\\\\]", p)) ? p : join("/", [` + string(quoted) + `, p])][0]`})
		}
	}
	slices.SortFunc(edits, func(a, b edit) int { return cmp.Or(a.start-b.start, a.end-b.end) })
	var out strings.Builder
	done := 0
	for _, e := range edits {
		out.WriteString(b.source[done:e.start] + e.text)
		done = e.end
	}
	return out.String() + b.source[done:]
}
