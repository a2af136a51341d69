package main

import (
	"context"
	"fmt"
	"io"
	"regexp"
	"strings"
	"sync"

	"github.com/tfschemakit/tfschemakit/plantest"
)

const introduction = `Each configuration is applied, edited where - and + say so, and applied again.
Below it is what the second apply planned and did, without the fix and with it.
`

var keyData = regexp.MustCompile(`AAAA[\w+/]{60,}`)

// tell prints each story as it ends, and returns an error if any take did not
// end as it wanted.
func tell(ctx context.Context, stories []story, engine plantest.Engine, w io.Writer) error {
	if _, err := io.WriteString(w, introduction); err != nil {
		return err
	}
	unexpected := 0
	for i, s := range stories {
		text, missed := s.report(ctx, engine)
		if ctx.Err() != nil {
			return context.Cause(ctx)
		}
		unexpected += missed
		if _, err := fmt.Fprintf(w, "\n%d. %s", i+1, keyData.ReplaceAllString(text, "AAAA...")); err != nil {
			return err
		}
	}
	if unexpected > 0 {
		return fmt.Errorf("%d outcome(s) were not the expected ones", unexpected)
	}
	_, err := io.WriteString(w, "\nEvery outcome was the expected one.\n")
	return err
}

// report plays all the takes at once, and counts those that miss.
func (s story) report(ctx context.Context, engine plantest.Engine) (text string, missed int) {
	outcomes := make([]outcome, len(s.takes))
	var wg sync.WaitGroup
	for i, t := range s.takes {
		wg.Go(func() {
			var err error
			if outcomes[i], err = s.perform(ctx, t, engine); err != nil {
				outcomes[i] = outcome{"failed", strings.Split(err.Error(), "\n")}
			}
		})
	}
	wg.Wait()

	lines := append([]string{s.title}, indent("   | ", s.config.lines())...)
	if engine == plantest.Builtin && s.builtinNote != "" {
		lines = append(lines, "   ("+s.builtinNote+")")
	}
	for i, t := range s.takes {
		lines = append(lines, fmt.Sprintf("   %s => %s", t.label, outcomes[i].verdict))
		lines = append(lines, indent("       ", outcomes[i].details)...)
		if outcomes[i].verdict != t.want {
			lines = append(lines, "       UNEXPECTED: wanted "+t.want)
			missed++
		}
	}
	return strings.Join(lines, "\n") + "\n", missed
}

func indent(margin string, lines []string) (indented []string) {
	for _, line := range lines {
		indented = append(indented, margin+line)
	}
	return indented
}
