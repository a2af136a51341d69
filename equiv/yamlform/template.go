package yamlform

import (
	"regexp"
	"strings"

	"go.yaml.in/yaml/v4"
)

// codeToken matches the start of code that a tool runs even inside a YAML comment. An
// expression in the middle of a comment, as in a commented-out `# text: {{ $x }}`, only
// changes that comment, so it is not listed.
var codeToken = regexp.MustCompile(strings.Join([]string{
	`#@`,                       // ytt
	`\{%|\[%|<%|%\{|<#|<\?php`, // Jinja and Liquid, Template Toolkit, ERB, Terraform, FreeMarker, PHP
	`\{#\s|\s#\}`,              // a Jinja comment, which can span YAML lines
	`#\s*\{\{`,                 // a comment that starts with an expression
	`\{\{[-~#/^>]|[-~]\}\}`,    // whitespace control, and Mustache sections
	`\{\{\s*(?:if|else|end|range|with|define|block|template|include|\$\w+\s*:?=)(?:\b|\s)`, // Go templates
	`\bn?indent\s+\d+\s*\}\}`,                               // Helm, which expands to several lines
	`#(?:endif\b|end[ \t]*(?m:$)|set\s*\(|include\s*["<(])`, // the C preprocessor, Velocity
	`#\s*(?:kpt-set:|kpt-merge:|\{\s*"\$)`,                  // kpt setters, Flux image policies
}, "|"))

// renderedToken replaces codeToken under a "## template:" header. That input is certain
// to be rendered, and any expression may expand to several lines.
var renderedToken = regexp.MustCompile(codeToken.String() + `|\{\{|\{#|#\}`)

var templateHeader = regexp.MustCompile(`(?im)^##\s*template:`)

// hasCodeInComment reports whether source has more code tokens than its scalars account
// for. It counts them since the parser does not report every comment.
func hasCodeInComment(source, header string, roots []*yaml.Node) bool {
	token := codeToken
	if templateHeader.MatchString(header) {
		token = renderedToken
	}
	if !hasTokenAfterHash(source, token) { // a regular expression is slow on the whole source
		return false
	}
	count := countTokens(source, token)
	// The canonical string has the header. Before a "---" it annotates the document,
	// as #@data/values does, and not a key that sorting would move.
	if strings.HasPrefix(source, header+"---") && !strings.Contains(header, "#@ ") {
		count -= strings.Count(header, "#@")
	}
	for _, root := range roots {
		count -= countScalarTokens(root, token)
	}
	return count > 0
}

func hasTokenAfterHash(source string, token *regexp.Regexp) bool {
	for line := range strings.Lines(source) {
		if i := strings.IndexByte(line, '#'); i >= 0 && token.MatchString(line[max(i-1, 0):]) {
			return true
		}
	}
	return false
}

func countTokens(s string, token *regexp.Regexp) int { return len(token.FindAllStringIndex(s, -1)) }

func countScalarTokens(node *yaml.Node, token *regexp.Regexp) int {
	count := countTokens(node.Value, token)
	for _, child := range node.Content {
		count += countScalarTokens(child, token)
	}
	return count
}
