package yamlform

import (
	"errors"
	"io"
	"strings"

	yamlv3 "go.yaml.in/yaml/v3"
	"go.yaml.in/yaml/v4"
)

// parseLeniently parses s with version 3 of the YAML library. Like other parsers derived
// from libyaml, it accepts some invalid YAML that version 4 rejects: "a"#comment, "\'",
// [-], and an alias to an anchor in an earlier document. APIs accept such input, and
// state contains it, so its canonical string must stay available.
func parseLeniently(s string) (roots []*yaml.Node, ok bool) {
	decoder := yamlv3.NewDecoder(strings.NewReader(s))
	anchors := map[*yamlv3.Node]*yaml.Node{}
	for {
		var document yamlv3.Node
		if err := decoder.Decode(&document); err != nil {
			return roots, errors.Is(err, io.EOF)
		}
		roots = append(roots, convertV3Node(document.Content[0], anchors))
	}
}

func convertV3Node(node *yamlv3.Node, anchors map[*yamlv3.Node]*yaml.Node) *yaml.Node {
	converted := &yaml.Node{
		Kind: yaml.Kind(node.Kind), Style: yaml.Style(node.Style), Tag: node.Tag, Value: node.Value,
		Anchor: node.Anchor, Alias: anchors[node.Alias], Line: node.Line,
	}
	if node.Anchor != "" {
		anchors[node] = converted
	}
	for _, child := range node.Content {
		converted.Content = append(converted.Content, convertV3Node(child, anchors))
	}
	return converted
}
