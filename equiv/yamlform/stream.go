package yamlform

import (
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"unicode/utf8"

	"go.yaml.in/yaml/v4"

	"github.com/tfschemakit/tfschemakit/internal/parse"
)

var (
	errEmpty      = errors.New("no YAML document")
	errProse      = errors.New("a script or prose, whose line breaks YAML would drop")
	errCharacters = errors.New("invalid UTF-8, or a line separator that YAML 1.1 and 1.2 read differently")

	ambiguousCharacters = []string{"\u0085", "\u2028", "\u2029", "\ufeff"}
	headerLine          = regexp.MustCompile(`^#(?:[^#\s]|#\s*(?i:template):)`)
	// The first alternative consumes an escaped backslash, which starts no escape.
	surrogatePair = regexp.MustCompile(`\\\\|\\u[dD][89abAB]..\\u[dD][c-fC-F]..`)
)

// A stream is parsed YAML input.
type stream struct {
	source     string       // with LF line endings and no byte order mark
	header     string       // the leading comments that declare the type of the content
	roots      []*yaml.Node // one for each document
	isTemplate bool         // a comment contains code
}

func parseStream(s string) (stream, error) {
	if err := parse.CheckSize(s, maxBytes); err != nil {
		return stream{}, err
	}
	s = parse.NormalizeLineEndings(parse.TrimBOM(s))
	if !utf8.ValidString(s) || slices.ContainsFunc(ambiguousCharacters, func(c string) bool { return strings.Contains(s, c) }) {
		return stream{}, errCharacters
	}
	if parse.TrimSpace(s) == "" {
		return stream{}, errEmpty
	}
	if err := checkLimits(s); err != nil {
		return stream{}, err
	}
	header := readHeader(s)
	if strings.HasPrefix(header, "#!") {
		return stream{}, errProse
	}
	roots, err := parseDocuments(joinSurrogatePairs(s))
	if err != nil {
		return stream{}, err
	}
	if slices.ContainsFunc(roots, isProse) {
		return stream{}, errProse
	}
	return stream{s, header, roots, hasCodeInComment(s, header, roots)}, nil
}

func parseDocuments(s string) (roots []*yaml.Node, err error) {
	decoder := yaml.NewDecoder(strings.NewReader(s))
	for {
		var document yaml.Node
		err := decoder.Decode(&document)
		if errors.Is(err, io.EOF) {
			return roots, nil
		}
		if err != nil {
			if roots, ok := parseLeniently(s); ok {
				return roots, nil
			}
			return nil, redactError(err)
		}
		roots = append(roots, document.Content[0])
	}
}

// isProse reports whether a document is one plain scalar of several words.
func isProse(root *yaml.Node) bool {
	return root.Style == 0 && strings.ContainsAny(root.Value, " \n")
}

// isVerbatim reports whether the meaning of the stream may lie outside its data.
func (s stream) isVerbatim() bool { return s.isTemplate || len(s.roots) == 0 }

// formatVerbatim returns the source, ending in one line break where that preserves the data.
func (s stream) formatVerbatim() string {
	if len(s.roots) == 0 {
		return parse.TrimSpace(s.source) + "\n"
	}
	last := s.roots[len(s.roots)-1]
	for len(last.Content) > 0 {
		last = last.Content[len(last.Content)-1]
	}
	if last.Style&(yaml.LiteralStyle|yaml.FoldedStyle) != 0 { // its final line breaks are content
		return s.source
	}
	return strings.TrimRight(s.source, "\n") + "\n"
}

func readHeader(s string) string {
	var header strings.Builder
	for line := range strings.Lines(s) {
		line = strings.Trim(line, " \t\n")
		if line == "" {
			continue
		}
		if !headerLine.MatchString(line) {
			break
		}
		header.WriteString(line + "\n")
	}
	return header.String()
}

// joinSurrogatePairs rewrites each pair of UTF-16 escapes in a JSON document as one
// \U escape, since the YAML library rejects surrogates.
func joinSurrogatePairs(s string) string {
	if !strings.Contains(s, `\u`) || !json.Valid([]byte(s)) {
		return s
	}
	return surrogatePair.ReplaceAllStringFunc(s, func(escape string) string {
		var character string
		_ = json.Unmarshal([]byte(`"`+escape+`"`), &character) // it is part of valid JSON
		return strings.Trim(strconv.QuoteToASCII(character), `"`)
	})
}

// redactError keeps only the position of a parser error, whose message may quote the input.
func redactError(err error) error {
	if loadError, ok := errors.AsType[*yaml.LoadError](err); ok && loadError.Mark.Line > 0 {
		return fmt.Errorf("not valid YAML near line %d", loadError.Mark.Line)
	}
	return errors.New("not valid YAML")
}
