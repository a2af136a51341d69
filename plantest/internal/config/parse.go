// Package config reads the HCL body of one resource or provider block.
package config

import (
	"errors"
	"fmt"
	"strings"

	"github.com/hashicorp/hcl/v2"
	"github.com/hashicorp/hcl/v2/hclsyntax"

	"github.com/tfschemakit/tfschemakit/internal/attrpath"
	"github.com/tfschemakit/tfschemakit/plantest/internal/terraform"
)

// Body is a parsed body that has not yet been decoded with a schema.
type Body struct {
	terraform.Lifecycle
	Label     string          // the resource type, if a whole block was given
	Disabled  bool            // lifecycle has enabled = false
	Sensitive []attrpath.Path // the names that lead to each call of sensitive

	source     string
	body       hcl.Body // without the lifecycle block
	calls      []*hclsyntax.FunctionCallExpr
	references []hcl.Traversal
	ignored    []hcl.Traversal // IgnoreChanges as written
}

// Parse reads a resource block or its body. Messages call it name.
func Parse(name, source string) (*Body, error) {
	b, err := resourceKind.parse(name, source)
	if err != nil {
		return nil, err
	}
	return b, b.readLifecycle()
}

// ParseProvider is Parse for a provider block.
func ParseProvider(name, source string) (*Body, error) { return providerKind.parse(name, source) }

// ParseArguments is Parse for a body in which no name is Terraform's own.
func ParseArguments(name, source string) (*Body, error) { return blockKind{}.parse(name, source) }

func (k blockKind) parse(name, source string) (*Body, error) {
	// A heredoc that closes on the last line needs a newline after it.
	source = strings.TrimPrefix(source, "\ufeff") + "\n"
	parsed, diags := hclsyntax.ParseConfig([]byte(source), name, hcl.InitialPos)
	if diags.HasErrors() {
		return nil, joinDiagnostics(diags)
	}
	b := &Body{}
	stripped, diags := k.strip(b, source, parsed.Body.(*hclsyntax.Body))
	if stripped != source && !diags.HasErrors() {
		parsed, diags = hclsyntax.ParseConfig([]byte(stripped), name, hcl.InitialPos)
	}
	if diags.HasErrors() {
		return nil, joinDiagnostics(diags)
	}
	b.source, b.body = stripped, parsed.Body
	b.collectReferences(parsed.Body.(*hclsyntax.Body), nil, nil)
	return b, nil
}

// joinDiagnostics formats every error as a CLI does. hcl.Diagnostics shows only the first.
func joinDiagnostics(diags hcl.Diagnostics) error {
	var errs []error
	for _, d := range diags {
		if d.Severity != hcl.DiagError {
			continue
		}
		where := ""
		if d.Subject != nil {
			where = fmt.Sprintf(" (%s, line %d)", d.Subject.Filename, d.Subject.Start.Line)
		}
		errs = append(errs, fmt.Errorf("%s: %s%s", d.Summary, d.Detail, where))
	}
	return errors.Join(errs...)
}

func newError(at hcl.Range, summary, format string, args ...any) hcl.Diagnostics {
	return hcl.Diagnostics{{Severity: hcl.DiagError, Subject: &at, Summary: summary, Detail: fmt.Sprintf(format, args...)}}
}
