package main

import (
	"context"
	"errors"
	"os"
	"path/filepath"
	"strings"

	"github.com/tfschemakit/tfschemakit/examples/internal/cloud"
	"github.com/tfschemakit/tfschemakit/examples/internal/example"
	"github.com/tfschemakit/tfschemakit/plantest"
)

// A story is one bug: a configuration that is applied, perhaps edited, and
// applied again, by each of several providers.
type story struct {
	title       string
	config      edit
	play        func(context.Context, scene) (outcome, error)
	builtinNote string // how the builtin engine's run differs from a CLI's
	takes       []take
}

// A take is the story with one provider.
type take struct {
	label    string
	provider example.Constructor
	settings string // HCL body of the provider block
	want     string // the outcome's verdict
}

// A scene is all that playing a take needs.
type scene struct {
	take
	config edit
	engine plantest.Engine
	api    *cloud.Client
}

// An outcome is what the second apply planned and did.
type outcome struct {
	verdict string
	details []string
}

// An edit is HCL as a diff. Each line starts with "- " if only the first apply
// has it, "+ " if only the second has it, and otherwise with two spaces.
type edit string

func (e edit) lines() []string { return strings.Split(strings.Trim(string(e), "\n"), "\n") }
func (e edit) before() string  { return e.without("+ ") }
func (e edit) after() string   { return e.without("- ") }

func (e edit) without(mark string) string {
	var hcl strings.Builder
	for _, line := range e.lines() {
		if !strings.HasPrefix(line, mark) {
			hcl.WriteString(line[len(mark):] + "\n")
		}
	}
	return hcl.String()
}

// perform plays one take on an API of its own.
func (s story) perform(ctx context.Context, t take, engine plantest.Engine) (_ outcome, err error) {
	dir, err := os.MkdirTemp("", "tfschemakit-demo")
	if err != nil {
		return outcome{}, err
	}
	defer func() { err = errors.Join(err, os.RemoveAll(dir)) }()
	return s.play(ctx, scene{t, s.config, engine, cloud.Open(filepath.Join(dir, example.File))})
}

// withCalls adds the changes that the API made after the first few.
func (o outcome) withCalls(ctx context.Context, api *cloud.Client, skip int) (outcome, error) {
	journal, err := api.Journal(ctx)
	if len(journal) > skip {
		o.details = append(o.details, "API calls: "+strings.Join(journal[skip:], ", "))
	}
	return o, err
}
