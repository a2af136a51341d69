package yamlform

import (
	"errors"
	"fmt"
	"slices"
	"strconv"
	"strings"

	"go.yaml.in/yaml/v4"

	"github.com/tfschemakit/tfschemakit/equiv"
	"github.com/tfschemakit/tfschemakit/internal/jsondoc"
)

// verbatimPrefix starts a JSON string that carries YAML which JSON cannot represent, such
// as yes, 0644 or a tagged value. Unicode reserves this noncharacter for internal use.
const verbatimPrefix = "\ufdd0"

var errReservedCharacter = errors.New("a YAML string contains the noncharacter U+FDD0")

// A jsonConverter converts YAML to JSON without loss, so that a JSON form can process it.
type jsonConverter struct {
	writer   *writer         // formats scalars, and limits the expansion of aliases
	keyNames map[string]bool // keys that are strings however they are written
	// entersTags makes the items of a tagged collection reachable. Its tag becomes one
	// more item, so the result no longer represents the input.
	entersTags bool
}

// applyForm returns the result of form for each document, as YAML.
func (c jsonConverter) applyForm(form equiv.Form, roots []*yaml.Node) ([]string, error) {
	results := make([]string, len(roots))
	for i, root := range roots {
		value, err := c.convertNode(root, 0)
		if err != nil {
			return nil, err
		}
		result, err := form(value.String())
		if err != nil {
			return nil, err
		}
		results[i] = convertToYAML(result)
	}
	return results, nil
}

func (c jsonConverter) convertNode(node *yaml.Node, depth int) (jsondoc.Value, error) {
	node, err := c.writer.visit(node)
	if err != nil {
		return jsondoc.Value{}, err
	}
	if node.Kind == yaml.ScalarNode {
		literal, err := c.convertScalar(node)
		return jsondoc.Value{Text: literal}, err
	}
	if depth == maxDepth {
		return jsondoc.Value{}, errDepth
	}
	tag, err := explicitTag(node)
	if err != nil {
		return jsondoc.Value{}, err
	}
	if tag != "" && !c.entersTags {
		formatted, err := c.writer.format(node)
		return jsondoc.Value{Text: quoteVerbatim(formatted)}, err
	}
	collection := jsondoc.Value{Text: "["}
	if node.Kind == yaml.MappingNode {
		collection.Text = "{"
		collection.Items, err = c.convertMapping(node, depth)
	} else {
		collection.Items, err = c.convertSequence(node, depth)
	}
	if tag != "" {
		collection.Items = append(collection.Items, jsondoc.Value{Name: quoteVerbatim("!"), Text: quoteVerbatim(tag)})
	}
	return collection, err
}

func (c jsonConverter) convertScalar(node *yaml.Node) (literal string, err error) {
	if strings.Contains(node.Value, verbatimPrefix) {
		return "", errReservedCharacter
	}
	formatted, err := c.writer.appendScalar(nil, node)
	if err != nil {
		return "", err
	}
	switch scalar := string(formatted); {
	case scalar[0] == '"':
		return jsondoc.Quote(node.Value), nil
	case scalar == "null", scalar == "true", scalar == "false", jsondoc.IsCanonicalNumber(scalar):
		return scalar, nil
	default:
		return quoteVerbatim(scalar), nil
	}
}

func (c jsonConverter) convertSequence(node *yaml.Node, depth int) (elements []jsondoc.Value, err error) {
	elements = make([]jsondoc.Value, len(node.Content))
	for i, child := range node.Content {
		if elements[i], err = c.convertNode(child, depth+1); err != nil {
			return nil, err
		}
	}
	return elements, nil
}

func (c jsonConverter) convertMapping(node *yaml.Node, depth int) ([]jsondoc.Value, error) {
	entries, err := c.writer.entries(node)
	if err != nil {
		return nil, err
	}
	var members, merged []jsondoc.Value
	for _, entry := range entries {
		value, err := c.convertNode(entry.value, depth+1)
		if err != nil {
			return nil, err
		}
		if entry.key == "<<" {
			if merged, err = listMergedMembers(value, members, node.Line); err != nil {
				return nil, err
			}
			continue
		}
		if value.Name, err = c.convertKey(entry); err != nil {
			return nil, err
		}
		members = append(members, value)
	}
	if mayHaveEqualKeys(entries) {
		return nil, fmt.Errorf("the YAML mapping on line %d has keys that some parsers read as duplicates", node.Line)
	}
	if merged == nil {
		return members, nil
	}
	// The first member with a name takes precedence, and the mapping's own come first.
	members = append(members, merged...)
	slices.SortStableFunc(members, func(a, b jsondoc.Value) int { return strings.Compare(a.Name, b.Name) })
	return slices.CompactFunc(members, func(a, b jsondoc.Value) bool { return a.Name == b.Name }), nil
}

func (c jsonConverter) convertKey(entry entry) (literal string, err error) {
	switch {
	case strings.Contains(entry.name, verbatimPrefix):
		return "", errReservedCharacter
	case entry.key[0] == '"':
		return jsondoc.Quote(entry.name), nil
	case entry.key[0] != '!' && c.keyNames[entry.name]:
		return jsondoc.Quote(entry.name), nil
	}
	return quoteVerbatim(entry.key), nil
}

// listMergedMembers returns the members of a merge key's value: a mapping, or a sequence
// of mappings. preceding are the members before that key, in the mapping on line.
func listMergedMembers(value jsondoc.Value, preceding []jsondoc.Value, line int) (merged []jsondoc.Value, err error) {
	mappings := []jsondoc.Value{value}
	if value.IsArray() {
		mappings = value.Items
	}
	isPreceding := make(map[string]bool, len(preceding))
	for _, member := range preceding {
		isPreceding[member.Name] = true
	}
	for _, mapping := range mappings {
		if mapping.Text != "{" {
			return nil, fmt.Errorf("the YAML mapping on line %d merges a value that is not a mapping", line)
		}
		if slices.ContainsFunc(mapping.Items, func(member jsondoc.Value) bool { return isPreceding[member.Name] }) {
			return nil, fmt.Errorf("the YAML mapping on line %d sets a key before it merges that key, and parsers disagree on the result", line)
		}
		merged = append(merged, mapping.Items...)
	}
	return merged, nil
}

var yaml11Bools = map[string]string{"y": "true", "yes": "true", "on": "true", "n": "false", "no": "false", "off": "false"}

// mayHaveEqualKeys reports whether two keys have one value in YAML 1.1, as yes and on, or
// 1 and 0x1, do. Their order then decides the result, and JSON does not preserve it.
func mayHaveEqualKeys(entries []entry) bool {
	seen := map[string]bool{}
	for _, entry := range entries {
		if entry.key[0] == '"' {
			continue
		}
		value, isBool := yaml11Bools[strings.ToLower(entry.name)]
		if !isBool {
			var decoded any
			_ = (&yaml.Node{Kind: yaml.ScalarNode, Value: entry.name}).Decode(&decoded) // an untagged scalar always decodes
			value = fmt.Sprint(decoded)
		}
		if seen[value] {
			return true
		}
		seen[value] = true
	}
	return false
}

func quoteVerbatim(yamlText string) string { return jsondoc.Quote(verbatimPrefix + yamlText) }

// convertToYAML reverses quoteVerbatim in canonical JSON, which is YAML in flow style.
func convertToYAML(canonical string) string {
	var out strings.Builder
	for {
		start := strings.Index(canonical, `"`+verbatimPrefix)
		if start < 0 {
			writeEscaped(&out, canonical)
			return out.String()
		}
		writeEscaped(&out, canonical[:start])
		literal, _ := strconv.QuotedPrefix(canonical[start:]) // canonical JSON has only escapes that Go has too
		yamlText, _ := strconv.Unquote(literal)
		out.WriteString(strings.TrimPrefix(yamlText, verbatimPrefix))
		canonical = canonical[start+len(literal):]
		if rest, isKey := strings.CutPrefix(canonical, ":"); isKey { // a plain key needs the space
			out.WriteString(": ")
			canonical = rest
		}
	}
}

// writeEscaped escapes the characters that JSON allows in a string and YAML does not.
func writeEscaped(out *strings.Builder, canonical string) {
	for _, r := range canonical {
		switch {
		case 0x7f <= r && r <= 0x9f, r == 0x2028, r == 0x2029, r == 0xfeff, r == 0xfffe, r == 0xffff:
			fmt.Fprintf(out, `\u%04x`, r)
		default:
			out.WriteRune(r)
		}
	}
}
