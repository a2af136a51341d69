package tfcli

import (
	"bytes"
	"context"
	"encoding/json"
	"errors"
	"strings"

	"github.com/hashicorp/terraform-exec/tfexec"
	tfjson "github.com/hashicorp/terraform-json"
)

const planFile = "saved.tfplan"

// Plan saves a plan for Show, ShowText and Apply, and reports whether it has changes.
func (w *Workspace) Plan(ctx context.Context, options ...tfexec.PlanOption) (changes bool, err error) {
	var log bytes.Buffer
	options = append([]tfexec.PlanOption{tfexec.Out(planFile), tfexec.Reattach(w.reattach)}, options...)
	changes, err = w.cli.PlanJSON(ctx, &log, options...)
	return changes, explain(err, log.Bytes())
}

// Show returns the saved plan, with numbers as json.Number.
func (w *Workspace) Show(ctx context.Context) (*tfjson.Plan, error) {
	return w.cli.ShowPlanFile(ctx, planFile, tfexec.Reattach(w.reattach), tfexec.JSONNumber(true))
}

// ShowText returns the saved plan as the CLI prints it, without colour.
func (w *Workspace) ShowText(ctx context.Context) (string, error) {
	return w.cli.ShowPlanFileRaw(ctx, planFile, tfexec.Reattach(w.reattach))
}

// Apply carries out the saved plan.
func (w *Workspace) Apply(ctx context.Context) error {
	var log bytes.Buffer
	err := w.cli.ApplyJSON(ctx, &log, tfexec.DirOrPlan(planFile), tfexec.Reattach(w.reattach))
	return explain(err, log.Bytes())
}

// Import adopts the object with the given id as the resource at address.
func (w *Workspace) Import(ctx context.Context, address, id string) error {
	return w.cli.Import(ctx, address, id, tfexec.Reattach(w.reattach))
}

// Error holds the errors that a plan or an apply reported.
type Error struct {
	Diagnostics []tfjson.Diagnostic
}

// Error gives each as "Summary: detail", without the source that it quotes.
func (e *Error) Error() string {
	texts := make([]string, len(e.Diagnostics))
	for i, d := range e.Diagnostics {
		texts[i] = d.Summary
		if d.Detail != "" {
			texts[i] += ": " + d.Detail
		}
	}
	return strings.Join(texts, "\n")
}

// explain replaces a bare exit status with the errors in the command's log.
func explain(exit error, log []byte) error {
	if exit == nil {
		return nil
	}
	var reported Error
	for line := range bytes.Lines(log) {
		var message struct{ Diagnostic tfjson.Diagnostic }
		if json.Unmarshal(line, &message) == nil && message.Diagnostic.Severity == tfjson.DiagnosticSeverityError {
			reported.Diagnostics = append(reported.Diagnostics, message.Diagnostic)
		}
	}
	if len(reported.Diagnostics) == 0 || errors.Is(exit, context.Canceled) {
		return exit
	}
	return &reported
}
