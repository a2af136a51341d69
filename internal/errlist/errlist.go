// Package errlist collects the errors in an author's declarations, so that a
// constructor can report all of them at once.
package errlist

import (
	"fmt"
	"slices"
	"strings"
)

// List holds the error messages found so far. The zero value is empty.
type List []string

// Addf appends a message, unless the list already contains it.
func (l *List) Addf(format string, args ...any) {
	message := fmt.Sprintf(format, args...)
	if !slices.Contains(*l, message) {
		*l = append(*l, message)
	}
}

// Err returns all messages as one error with the prefix caller, or nil if the list is empty.
func (l *List) Err(caller string) error {
	switch len(*l) {
	case 0:
		return nil
	case 1:
		return fmt.Errorf("%s: %s", caller, (*l)[0])
	}
	return fmt.Errorf("%s: %d errors:\n  - %s", caller, len(*l), strings.Join(*l, "\n  - "))
}

// Panic panics with the message of [List.Err], unless the list is empty.
func (l *List) Panic(caller string) {
	if err := l.Err(caller); err != nil {
		panic(err.Error())
	}
}
