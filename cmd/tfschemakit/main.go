// Tfschemakit checks Terraform and OpenTofu provider binaries.
//
//	tfschemakit compare [-json] [-only PATTERN] [-skip PATTERN] [-baseline FILE] OLD_BINARY NEW_BINARY
//	tfschemakit audit   [-json] [-only PATTERN] [-skip PATTERN] [-baseline FILE] BINARY
//
// compare reports the plans that differ between two versions of a provider, and
// audit reports the wrong plans of one. Both run the binaries. They never
// configure a provider, and never call Create, Read, Update or Delete.
//
// The exit code is 0 for no findings, 1 for findings, and 2 if the command could
// not run. For the flags and environment variables, run tfschemakit -help.
package main

import (
	"context"
	"encoding/json"
	"errors"
	"flag"
	"fmt"
	"io"
	"os"
	"os/signal"
	"syscall"

	"github.com/hashicorp/terraform-plugin-go/tfprotov6"

	"github.com/tfschemakit/tfschemakit/internal/pluginclient"
	"github.com/tfschemakit/tfschemakit/plantest"
)

const (
	exitNoFindings = 0
	exitFindings   = 1
	exitError      = 2
)

func main() {
	ctx, stop := signal.NotifyContext(context.Background(), os.Interrupt, syscall.SIGTERM, syscall.SIGHUP)
	// By default, a write to a closed pipe would end this process before its cleanup.
	signal.Notify(make(chan os.Signal, 1), syscall.SIGPIPE)
	exitCode := run(ctx, os.Args[1:], os.Stdout, os.Stderr)
	stop()
	os.Exit(exitCode)
}

// run runs the command line arguments and returns the exit code.
func run(ctx context.Context, arguments []string, stdout, stderr io.Writer) int {
	c, err := parseCommand(arguments)
	if errors.Is(err, flag.ErrHelp) {
		_, _ = fmt.Fprint(stdout, synopsis+help)
		return exitNoFindings
	}
	if err != nil {
		_, _ = fmt.Fprintf(stderr, "tfschemakit: %v\n\n%s", err, synopsis)
		return exitError
	}
	report, err := c.execute(ctx, stdout, stderr)
	if ctx.Err() != nil {
		err = errors.New("interrupted")
	}
	switch {
	case err != nil:
		_, _ = fmt.Fprintf(stderr, "tfschemakit: %v\n", err)
		return exitError
	case len(report.Findings) > 0:
		return exitFindings
	}
	return exitNoFindings
}

// execute starts the binaries, checks them and prints the report.
func (c command) execute(ctx context.Context, stdout, stderr io.Writer) (_ plantest.Report, err error) {
	var servers []func() tfprotov6.ProviderServer
	for _, path := range c.binaries {
		client, startErr := pluginclient.Start(ctx, path, c.pluginOptions)
		if startErr != nil {
			return plantest.Report{}, startErr
		}
		defer func() { err = errors.Join(err, client.Close()) }()
		servers = append(servers, func() tfprotov6.ProviderServer { return client })
	}

	// With -json, standard output contains only the JSON object.
	textOutput := stdout
	if c.json {
		textOutput = stderr
	}
	ctx, cancel := context.WithCancelCause(ctx)
	defer cancel(nil)
	report, err := c.newChecker(servers).Stream(ctx, stderr, func(resource plantest.Report) {
		if len(resource.Findings) == 0 {
			return
		}
		if _, err := fmt.Fprint(textOutput, resource.FormatFindings()); err != nil {
			cancel(err)
		}
	})
	if ctx.Err() != nil {
		return report, context.Cause(ctx)
	}
	// A run that could check no resource has an error, and a report that says why.
	if err != nil && len(report.NotProbed) == 0 {
		return report, err
	}
	_, printErr := fmt.Fprintln(textOutput, report.Summary())
	if c.json {
		printErr = writeJSON(stdout, report)
	}
	return report, errors.Join(err, printErr)
}

// checker is a plantest.Auditor or a plantest.Comparer.
type checker interface {
	Stream(ctx context.Context, progress io.Writer, onResource func(plantest.Report)) (plantest.Report, error)
}

func (c command) newChecker(servers []func() tfprotov6.ProviderServer) checker {
	if c.name == "audit" {
		return plantest.Auditor{Server6: servers[0], Only: c.only, Skip: c.skip, Baseline: c.baseline}
	}
	return plantest.Comparer{
		Old: plantest.Version{Server6: servers[0]}, New: plantest.Version{Server6: servers[1]},
		Only: c.only, Skip: c.skip, Baseline: c.baseline,
	}
}

func writeJSON(w io.Writer, report plantest.Report) error {
	if report.Findings == nil {
		report.Findings = []plantest.Finding{}
	}
	encoder := json.NewEncoder(w)
	encoder.SetIndent("", "  ")
	encoder.SetEscapeHTML(false)
	return encoder.Encode(report)
}
