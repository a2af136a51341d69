package patterns_test

import (
	"context"
	"go/ast"
	"go/parser"
	"go/token"
	"go/types"
	"path/filepath"
	"regexp"
	"strings"
	"testing"

	"github.com/hashicorp/terraform-plugin-sdk/v2/diag"
	"github.com/hashicorp/terraform-plugin-sdk/v2/helper/schema"

	"github.com/tfschemakit/tfschemakit/examples/patterns"
	"github.com/tfschemakit/tfschemakit/plantest"
)

// onBoth runs one row of a table on a pattern and on its helper.
func onBoth[T any](t *testing.T, reason string, pattern, helper T, test func(*testing.T, T)) {
	t.Helper()
	for name, subject := range map[string]T{"pattern": pattern, "helper": helper} {
		t.Run(reason+"/"+name, func(t *testing.T) {
			t.Parallel()
			test(t, subject)
		})
	}
}

// withAPI gives r a Create and an Update that call write and then read, and a
// Read that calls read.
func withAPI(r *schema.Resource, write func(*schema.ResourceData), read func(*schema.ResourceData) error) *schema.Resource {
	r.ReadContext = func(_ context.Context, d *schema.ResourceData, _ any) diag.Diagnostics {
		return diag.FromErr(read(d))
	}
	apply := func(_ context.Context, d *schema.ResourceData, _ any) diag.Diagnostics {
		write(d)
		d.SetId("id-1")
		return diag.FromErr(read(d))
	}
	r.CreateContext = apply
	r.Importer = &schema.ResourceImporter{StateContext: schema.ImportStatePassthroughContext}
	for name, field := range r.Schema {
		if name != "id" && !field.ForceNew { // the SDK refuses an Update that has nothing to update
			r.UpdateContext = apply
		}
	}
	return r
}

func TestAudit(t *testing.T) {
	t.Parallel()
	plantest.RunAudit(t, &schema.Provider{ResourcesMap: map[string]*schema.Resource{
		"pattern_trimmed":   patterns.TrimmedString(),
		"pattern_unordered": patterns.UnorderedList(),
		"pattern_reinstall": patterns.Reinstall(),
		"pattern_keyalias":  patterns.KeyAlias(),
		"pattern_upgrade":   patterns.StateUpgrade(),
	}})
}

func TestEachFileCanBeCopiedAlone(t *testing.T) {
	t.Parallel()
	allowed := regexp.MustCompile(`^"([^.]+|github.com/hashicorp/(terraform-plugin-sdk/v2|go-cty)/.+)"$`)
	names, err := filepath.Glob("*.go")
	if err != nil || len(names) == 0 {
		t.Fatalf("found %d files: %v", len(names), err)
	}
	for _, name := range names {
		if strings.HasSuffix(name, "_test.go") {
			continue
		}
		positions := token.NewFileSet()
		file, err := parser.ParseFile(positions, name, nil, 0)
		if err != nil {
			t.Fatal(err)
		}
		for _, imported := range file.Imports {
			if !allowed.MatchString(imported.Path.Value) {
				t.Errorf("%s imports %s", name, imported.Path.Value)
			}
		}
		// With no importer every import fails, but a name from another file is still reported.
		alone := types.Config{Error: func(err error) {
			if strings.Contains(err.Error(), "undefined: ") {
				t.Error(err)
			}
		}}
		_, _ = alone.Check("patterns", positions, []*ast.File{file}, nil)
	}
}
