package jsondoc

import (
	"bytes"
	"errors"
	"fmt"
	"strings"

	"github.com/go-json-experiment/json/jsontext"

	"github.com/tfschemakit/tfschemakit/internal/parse"
)

const (
	badSyntax = "not valid JSON, or nested more than 10,000 deep,"
	duplicate = "the same key twice in the JSON object that ends"
	tooLarge  = "a JSON number with an exponent beyond 10^15"
)

func errAt(fault string, position int) error { return fmt.Errorf("%s at byte %d", fault, position) }

// Sorting an object's names finds a duplicate at no further cost.
var leaveDuplicates = jsontext.AllowDuplicateNames(true)

// A checker has jsontext read a whole document in one call, which is several times
// quicker than asking it for each token.
type checker struct {
	decoder jsontext.Decoder
	buffer  bytes.Buffer // which the decoder reads without copying
}

// check returns s without its byte order mark, if that is valid JSON.
func (c *checker) check(s string) (valid string, err error) {
	if err := parse.CheckSize(s, parse.MaxDocumentBytes); err != nil {
		return "", err
	}
	s = parse.TrimBOM(s)
	c.buffer.Reset()
	c.buffer.WriteString(s)
	c.decoder.Reset(&c.buffer, leaveDuplicates)
	_, err = c.decoder.ReadValue()
	end := int(c.decoder.InputOffset())
	if err == nil && strings.TrimLeft(s[end:], " \t\r\n") == "" {
		return s, nil
	}
	if syntax, ok := errors.AsType[*jsontext.SyntacticError](err); ok {
		end = int(syntax.ByteOffset)
	}
	return "", errAt(badSyntax, end) // the decoder's own error quotes the text
}
