package main

import (
	"cmp"
	"errors"
	"flag"
	"fmt"
	"io"
	"os"
	"strings"
	"time"
	"unicode"

	"github.com/tfschemakit/tfschemakit/internal/pluginclient"
)

const synopsis = `Usage:
  tfschemakit compare [-json] [-only PATTERN] [-skip PATTERN] [-baseline FILE] OLD_BINARY NEW_BINARY
  tfschemakit audit   [-json] [-only PATTERN] [-skip PATTERN] [-baseline FILE] BINARY
`

const help = `
compare reports the plans that differ between two versions of a provider.
audit reports the wrong plans of one version.

Both run the binaries, with your permissions and network access. A binary gets a
temporary home and working directory, and none of your environment variables.

Flags:
  -json           print one JSON object on standard output
  -only PATTERN   check only these resource types; * matches any string; repeatable
  -skip PATTERN   do not check these resource types; repeatable
  -baseline FILE  do not report the findings that FILE lists

Environment variables:
  PLANTEST_UPDATE_BASELINE=1  write the findings to the baseline file
  TFSCHEMAKIT_ENV             names of variables to pass to the binaries, separated by commas
  TFSCHEMAKIT_TIMEOUT         limit for each call to a binary (default ` + defaultTimeout + `)
  GOMAXPROCS                  number of resources to check at once (default: all cores)

The exit code is 0 for no findings, 1 for findings, and 2 if the command could not run.
`

const defaultTimeout = "30s"

// operandsByCommand names the positional arguments of each subcommand.
var operandsByCommand = map[string][]string{"compare": {"OLD_BINARY", "NEW_BINARY"}, "audit": {"BINARY"}}

// command is a parsed command line.
type command struct {
	name          string
	binaries      []string
	json          bool
	only, skip    []string
	baseline      string
	pluginOptions pluginclient.Options
}

// parseCommand returns flag.ErrHelp if arguments request the help text.
func parseCommand(arguments []string) (c command, err error) {
	flags := flag.NewFlagSet("tfschemakit", flag.ContinueOnError)
	flags.SetOutput(io.Discard)
	flags.BoolVar(&c.json, "json", false, "")
	flags.Func("only", "", newPatternAppender(&c.only))
	flags.Func("skip", "", newPatternAppender(&c.skip))
	flags.StringVar(&c.baseline, "baseline", "", "")

	// Parse stops at the first positional argument, but flags may follow it.
	var positional []string
	for {
		if err := flags.Parse(arguments); err != nil {
			return command{}, err
		}
		if flags.NArg() == 0 {
			break
		}
		positional, arguments = append(positional, flags.Arg(0)), flags.Args()[1:]
	}
	if len(positional) == 0 {
		return command{}, errors.New("expected the command compare or audit")
	}
	c.name, c.binaries = positional[0], positional[1:]
	operands, exists := operandsByCommand[c.name]
	switch {
	case c.name == "help":
		return command{}, flag.ErrHelp
	case !exists:
		return command{}, fmt.Errorf("expected the command compare or audit, got %q", c.name)
	case len(c.binaries) != len(operands):
		return command{}, fmt.Errorf("%s expects %s, got %q", c.name, strings.Join(operands, " and "), c.binaries)
	}
	c.pluginOptions, err = readPluginOptions()
	return c, err
}

func newPatternAppender(patterns *[]string) func(string) error {
	return func(value string) error {
		added := splitList(value)
		if len(added) == 0 {
			return errors.New("expected a resource type or a pattern")
		}
		*patterns = append(*patterns, added...)
		return nil
	}
}

// splitList splits list at commas and whitespace.
func splitList(list string) []string {
	return strings.FieldsFunc(list, func(r rune) bool { return r == ',' || unicode.IsSpace(r) })
}

func readPluginOptions() (pluginclient.Options, error) {
	setting := cmp.Or(os.Getenv("TFSCHEMAKIT_TIMEOUT"), defaultTimeout)
	timeout, err := time.ParseDuration(setting)
	if err != nil || timeout <= 0 {
		return pluginclient.Options{}, fmt.Errorf("TFSCHEMAKIT_TIMEOUT is %q, expected a positive duration such as 90s", setting)
	}
	options := pluginclient.Options{Timeout: timeout}
	for _, name := range splitList(os.Getenv("TFSCHEMAKIT_ENV")) {
		if name, _, hasValue := strings.Cut(name, "="); hasValue {
			return pluginclient.Options{}, fmt.Errorf("TFSCHEMAKIT_ENV has a value for %s, expected only names of variables", name)
		}
		if value, isSet := os.LookupEnv(name); isSet {
			options.Environment = append(options.Environment, name+"="+value)
		}
	}
	return options, nil
}
