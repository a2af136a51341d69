// Command demo runs the five example providers with and without their fixes, and
// prints what each plans and does. It exits with status 1 if an outcome is not
// the expected one.
//
// Usage:
//
//	demo [-engine builtin|tofu|terraform]
//
// The default engine is tofu or terraform if one is on PATH, and else builtin,
// which is package plantest. The providers are served from this process and keep
// their API in a temporary directory. No registry is asked, and none of the
// user's Terraform settings apply.
package main

import (
	"context"
	"errors"
	"flag"
	"fmt"
	"io"
	"log"
	"os"
	"os/exec"
	"os/signal"
	"syscall"

	"github.com/tfschemakit/tfschemakit/internal/tfcli"
	"github.com/tfschemakit/tfschemakit/plantest"
)

func main() {
	log.SetOutput(io.Discard) // the SDK's debug lines
	// Catching these lets the temporary directories be removed.
	ctx, stop := signal.NotifyContext(context.Background(), os.Interrupt, syscall.SIGTERM)
	status := run(ctx, stories, os.Args[1:], os.Stdout, os.Stderr)
	stop()
	os.Exit(status)
}

func run(ctx context.Context, stories []story, args []string, stdout, stderr io.Writer) (status int) {
	flags := flag.NewFlagSet("demo", flag.ContinueOnError)
	flags.SetOutput(stderr)
	name := flags.String("engine", "", "`name` of what plans and applies: builtin, tofu or terraform (default: a CLI on PATH, else builtin)")
	if err := flags.Parse(args); errors.Is(err, flag.ErrHelp) {
		return 0
	} else if err != nil {
		return 2
	}
	fail := func(status int, err error) int {
		_, _ = fmt.Fprintln(stderr, "demo:", err)
		return status
	}
	if flags.NArg() > 0 {
		return fail(2, fmt.Errorf("unexpected argument %q; the only option is -engine", flags.Arg(0)))
	}
	engine, why, err := chooseEngine(plantest.Engine(*name))
	if err != nil {
		return fail(2, err)
	}
	if _, err := fmt.Fprintf(stdout, "Engine: %s (%s)\n", engine, why); err != nil {
		return fail(1, err)
	}
	if err := tell(ctx, stories, engine, stdout); err != nil {
		return fail(1, err)
	}
	return 0
}

func chooseEngine(asked plantest.Engine) (engine plantest.Engine, why string, err error) {
	switch asked {
	case "":
		if installed := tfcli.Installed(); len(installed) > 0 {
			return plantest.Engine(installed[0]), "found on PATH; -engine picks another", nil
		}
		return plantest.Builtin, "in process, as neither tofu nor terraform is on PATH", nil
	case plantest.Builtin:
		return asked, "in process", nil
	case plantest.Tofu, plantest.Terraform:
		path, err := exec.LookPath(string(asked))
		if err != nil {
			return "", "", fmt.Errorf("%s is not on PATH; -engine builtin needs no CLI", asked)
		}
		return asked, path, nil
	}
	return "", "", fmt.Errorf("there is no engine %q; choose builtin, tofu or terraform", asked)
}
