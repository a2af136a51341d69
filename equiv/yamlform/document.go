package yamlform

import "strings"

// Document compares YAML streams, document by document. It ignores layout, quoting,
// comments, key order, line endings and a byte order mark. An alias equals its anchor's
// value. The canonical string is in flow style, with sorted keys.
//
//	equal:     "a: [x, ~] # note" and "\"a\":\n- 'x'\n- null\n"
//	different: 8080 and "8080"; 1.1 and 1.10; 0644 and 420; yes and true; yes and "yes"
//
// The API's parser is unknown, so only what YAML 1.1 and 1.2 agree on is equal. These
// are compared as written:
//
//   - Numbers, dates, yes and no, and tags.
//   - A merge key, and which keys precede it.
//   - Leading lines such as #cloud-config, with no space after the #, and ## template: jinja.
//   - A stream that has only comments.
//   - A stream with code in a comment, such as a Jinja, Go template or ERB statement, a ytt
//     annotation or a kpt setter. It is a template, whose layout and key order matter too.
//
// It returns an error for a script or prose, a duplicate key, a key that is a collection,
// and a %YAML 1.2 directive. It also does past these limits: 4 MiB, 2,100,000 values as
// estimated from the punctuation, depth 1,000, 500 bytes of %TAG directives, and aliases
// that expand to more than 1 MiB plus 16 times the input, or to more than 20 MiB.
func Document(s string) (string, error) {
	stream, err := parseStream(s)
	if err != nil {
		return "", err
	}
	if stream.isVerbatim() {
		return stream.formatVerbatim(), nil
	}
	documents := make([]string, len(stream.roots))
	w := newWriter(stream.source)
	for i, root := range stream.roots {
		if documents[i], err = w.format(root); err != nil {
			return "", err
		}
	}
	return stream.header + strings.Join(documents, documentSeparator) + "\n", nil
}

const documentSeparator = "\n---\n"
