package yamlform_test

import (
	"fmt"
	"strings"
	"testing"

	"go.yaml.in/yaml/v4"

	"github.com/tfschemakit/tfschemakit/equiv/yamlform"
	"github.com/tfschemakit/tfschemakit/internal/testkit/formtest"
)

var same, differ = formtest.Same, formtest.Differ

var documentPairs = []formtest.Pair{
	same("yamlencode style", "vars:\n  - name: zone\n    value: east\n", "\"vars\":\n- \"value\": \"east\"\n  \"name\": \"zone\"\n"),
	same("stripped block scalar", "expr: up < 1\n", "expr: |-\n  up < 1\n"),
	same("flow style", "l:\n- a\n- b\n", "l: [a, b]\n"),
	same("document marker", "a: 1\n", "---\na: 1\n"),
	same("CRLF", "a: 1\nb: 2\n", "a: 1\r\nb: 2\r\n"),
	same("second document reordered keys", "a: 1\n---\nb: 2\nc: 3\n", "a: 1\n---\nc: 3\nb: 2\n"),
	same("null spelling", "a: null\n", "a: ~\n"),
	same("JSON form", `{"a":1,"b":["x"]}`, "a: 1\nb:\n  - x\n"),
	same("indent width", "a:\n    b: 1\n", "a:\n  b: 1"),
	same("end marker", "a: 1\n", "a: 1\n...\n"),
	same("byte order mark", "a: 1\n", "\ufeffa: 1\r\n"),
	same("ordinary comment", "a: 1\n", "a: 1 # note\n"),
	same("alias", "a: [1]\nb: [1]", "a: &x [1]\nb: *x"),
	same("anchor renamed", "a: &p {k: 1}\nb: {<<: *p}", "a: &q {k: 1}\nb:\n  <<: *q"),
	same("strings that start with a digit", "a: [10.0.0.1, 1.2.3, 500m]", `a: ["10.0.0.1", "1.2.3", "500m"]`),
	same("boolean case", "a: true", "a: True"),
	same("omitted value", "a:", "a: null"),
	same("string tag", "a: !!str 1", `a: "1"`),
	same("tagged value quoted", "a: !Ref b", `a: !Ref "b"`),
	same("tag with no value", "a: !Zones\nb: 1", "b: 1\na: !Zones"),
	same("tag by directive", "%TAG !e! tag:example.com,2000:\n---\n!e!t [a]", "!<tag:example.com,2000:t> [a]"),
	same("integer keys reordered", "200: a\n404: b", "404: b\n200: a"),
	same("one ambiguous key reordered", "on: push\njobs: x", "jobs: x\non: push"),
	same("header, saved on Windows", "#cloud-config\na: 1", "\ufeff#cloud-config\r\n# note\r\na: 1\r\n"),
	same("banner", "a: 1", "####\n## Values\na: 1"),
	same("ordinary first comment", "a: 1", "# note\na: 1"),
	same("block scalar with CRLF", `a: "x\ny\n"`, "a: |\r\n  x\r\n  y\r\n"),
	same("negation in a script", "a: \"if ! x\"\nb: 1", "b: 1\na: if ! x"),
	same("time of day and date", "a: 12:30\nb: 2031-05-06 07:08:09", "b: 2031-05-06 07:08:09\na: 12:30"),
	same("long key", "? "+strings.Repeat("k", 2000)+"\n: 1", "{? "+strings.Repeat("k", 2000)+": 1}"),
	same("escaped slash in JSON", `{"home": "https:\/\/example.com", "dir": "a\\/b"}`, "home: https://example.com\ndir: a\\/b"),
	same("comments alone, saved on Windows", "# nothing set\n", "\ufeff# nothing set\r\n\r\n"),
	same("keys on each side of a merge", "a: 1\nb: 2\n<<: {k: 1}\nc: 3\nd: 4", "b: 2\na: 1\n<<: {k: 1}\nd: 4\nc: 3"),
	same("explicit key in flow style", "[? web, 'why?']", "[{web: null}, \"why?\"]"),
	same("key that ends in a colon", "a:: 1", `"a:": 1`),
	same("characters that need escapes", "a: \"é\\0\\t\\\"\\\\\"", "a:  \"\\xe9\\x00\\x09\\x22\\x5c\""),
	same("URL with a query in flow style", "urls: [https://example.com/a?b=1]", "urls:\n- https://example.com/a?b=1"),
	same("surrogate pair in JSON", `{"a": "\uD83D\ude80", "b": "\\ud83d\\ude80"}`, "a: 🚀\nb: \\ud83d\\ude80"),
	same("JSON indented with tabs", "\t{\"a\"\n\t: 1}", "a: 1"),
	same("escaped slash outside JSON", `a: "x\/y"`, "a: x/y"),
	same("block scalar that starts with a tab", "a: |\n \tx\n", `a: "\tx\n"`),
	same("invalid YAML that libyaml accepts", "a: &x [-, \"\\'\"]# note\n---\nb: *x", "a: ['-', \"'\"]\n---\nb: ['-', \"'\"]"),
	same("template saved on Windows", "a: 1 #@ data.values.a\n", "\ufeffa: 1 #@ data.values.a\r\n\r\n"),
	same("template without a final newline", "a: 1 #@ data.values.a\n", "a: 1 #@ data.values.a"),
	same("ytt annotation of the document", "#@data/values\n---\na: 1\nb: 2", "#@data/values\n---\nb: 2\na: 1"),
	same("code inside a scalar", "a: |\n  # {% if x %}\nb: '#@' # note", "b: \"#@\"\na: \"# {% if x %}\\n\""),
	same("commented-out expression", "a: 1\n# text: {{ $labels.host }} in ${HOME}", "a: 1"),
	same("Jinja header with ordinary comments", "## template: jinja\na: x{{ v }} # note", "## template: jinja\na: x{{ v }}"),
	differ("lone surrogate", `{"a": "\ud83d"}`, `{"a": "\ud83e"}`),
	differ("Jinja statement", "l:\n# {% if a %}\n- x\n# {% endif %}", "l:\n# {% if b %}\n- x\n# {% endif %}"),
	differ("Jinja statement moved", "# {% if a %}\na: 1\n# {% endif %}\nb: 2", "# {% if a %}\nb: 2\n# {% endif %}\na: 1"),
	differ("Jinja statement beside one in a scalar", "a: '{% x %}' # {% set v = 1 %}", "a: '{% x %}' # {% set v = 2 %}"),
	differ("Jinja comment", "a: 1\n# {#\nb: 2\n# #}", "a: 1\nb: 2"),
	differ("Jinja expression under the header", "## template: jinja\na: 1 # see {{ x }}", "## template: jinja\na: 1 # see {{ y }}"),
	differ("Jinja header in upper case", "## Template: Jinja\na: 1", "a: 1"),
	differ("ytt value", "a: #@ data.values.x", "a: #@ data.values.y"),
	differ("ytt annotation of the first key", "#@overlay/remove\na: 1\nb: 2", "#@overlay/remove\nb: 2\na: 1"),
	differ("ytt annotation in flow style", "a: [ #@ x\n 1]", "a: [1]"),
	differ("Go template", "a: 1\n# {{- if .x }}\nb: 2\n# {{- end }}", "a: 1\nb: 2"),
	differ("Helm expression", "a: # labels {{ toYaml .x | nindent 2 }}", "a:"),
	differ("ERB", "a: 1\n# <% if x %>\nb: 2\n# <% end %>", "a: 1\nb: 2"),
	differ("Terraform template", "a: 1\n# %{ if x }\nb: 2\n# %{ endif }", "a: 1\nb: 2"),
	differ("C preprocessor", "a: 1\n#ifdef X\nb: 2\n#endif", "a: 1\n#ifdef Y\nb: 2\n#endif"),
	differ("kpt setter", "a: 1 # kpt-set: ${x}", "a: 1 # kpt-set: ${y}"),
	differ("Flux image policy", `a: b # {"$imagepolicy": "x"}`, "a: b"),
	differ("final newline of a template's block scalar", "#@ x\na: |\n  b\n", "#@ x\na: |\n  b"),
	differ("text that starts with a question mark", "ports: [?web]", "ports: [{web: null}]"),
	differ("key that starts with a question mark", "é: {?web: 1}", "é: {web: 1}"),
	differ("colon before a comma", "{debug:, port: 1}", `{"debug:": null, port: 1}`),
	differ("colon before a bracket", "[debug:]", `["debug:"]`),
	differ("text that starts with a colon", "[&a :web]", "[{null: web}]"),
	differ("empty key with a tag", "!t : 1", "!t :  1"),
	differ("colon in an anchor", "a: &x:y z", `a: ":y z"`),
	differ("anchor that ends in a colon", "- &x: z", "- null: z"),
	differ("bare tag on the line after an anchor", "a: 12", "a: &x\n  ! 12"),
	differ("backslash and slash outside JSON", `a: 'x\/'`, "a: x/"),
	differ("comments against no text", "# nothing set", ""),
	differ("blanks against no text", "\n", ""),
	differ("short word against the word", "a: Off", `a: "Off"`),
	differ("second document differs", "a: 1\n---\nb: 2\n", "a: 1\n---\nb: 3\n"),
	differ("document added", "a: 1\n", "a: 1\n---\nb: 2\n"),
	differ("float against string", "v: 1.1\n", "v: \"1.10\"\n"),
	differ("integer against string", "port: 8080\n", "port: \"8080\"\n"),
	differ("boolean against string", "flag: true\n", "flag: \"true\"\n"),
	differ("integers above 2^53", "id: 9007199254740996\n", "id: 9007199254740995\n"),
	differ("integers above 2^64", "id: 36893488147419103232\n", "id: 36893488147419103233\n"),
	differ("duplicate key", "a: 2\n", "a: 1\na: 2\n"),
	differ("sequence order", "- a\n- b\n", "- b\n- a\n"),
	differ("both unparseable", "a: [1\n", "b: [2\n"),
	differ("this first line tells cloud-init what the document is", "a: 1\n", "#cloud-config\na: 1\n"),
	differ("readers that keep the text see two versions", "v: 1.1\n", "v: 1.10\n"),
	differ("YAML 1.1 and 1.2 disagree", "mode: 420\n", "mode: 0644\n"),
	differ("YAML 1.1 and 1.2 disagree", "on: true\n", "on: yes\n"),
	differ("tag changed", "a: !Ref b", "a: !Sub b"),
	differ("tag removed", "a: !Ref b", "a: b"),
	differ("tag on a collection", "a: !Join [b]", "a: [b]"),
	differ("unusual tags", "a: !x%20y 1", "a:  !x%20y 1"),
	differ("bare tag makes a string", "a: 12", "a: ! 12"),
	differ("bare tag after an anchor", "é: 12", "é: &x ! 12"),
	differ("yes against the word", "a: yes", `a: "yes"`),
	differ("base 60 in YAML 1.1", "a: 22:22", `a: "22:22"`),
	differ("date against string", "a: 2031-05-06", `a: "2031-05-06"`),
	differ("integer against float", "a: 1", "a: 1.0"),
	differ("huge number against string", "a: 1e999", `a: "1e999"`),
	differ("null against empty string", "a:", `a: ""`),
	differ("final newline of a block", "a: |\n  x\n", "a: |-\n  x\n"),
	differ("folded against literal", "a: >\n  x\n  y\n", "a: |\n  x\n  y\n"),
	differ("merge against its result", "a: {<<: {k: 1}}", "a: {k: 1}"),
	differ("merge key against string", "<<: {k: 1}", `"<<": {k: 1}`),
	differ("order beside a merge", "k: 2\n<<: {k: 1}", "<<: {k: 1}\nk: 2"),
	differ("keys that may be one", "yes: a\non: b", "on: b\nyes: a"),
	differ("number and string key that may be one", "1: a\n\"1\": b", "\"1\": b\n1: a"),
	differ("tagged keys that may be one", "!t 1: a\n2: b", "2: b\n!t 1: a"),
	differ("documents swapped", "a: 1\n---\nb: 2", "b: 2\n---\na: 1"),
	differ("template line", "#cloud-config\na: 1", "## template: jinja\n#cloud-config\na: 1"),
	differ("script", "#!/bin/sh\na\nb", "#!/bin/sh\na b"),
	differ("prose", "echo a\necho b", "echo a echo b"),
	differ("template braces", "a: {{ x }}", "a: {{x}}"),
	differ("comments alone", "# one", "# two"),
	differ("empty text against null", "", "null"),
	differ("line separator", `a: "x y"`, "a: \"x\u0085y\""),
	differ("alias that contains itself", "&a [*a]", "&b [*b]"),
	differ("unknown alias", "a: *x", "a:  *x"),
}

func TestDocument(t *testing.T) { formtest.Form(t, yamlform.Document, documentPairs) }

func FuzzDocument(f *testing.F) { formtest.Fuzz(f, yamlform.Document, documentPairs, decodesAlike) }

// decodesAlike checks that a parser finds the same data in both spellings.
func decodesAlike(t *testing.T, s, canonical string) {
	var want, got any
	if yaml.Unmarshal([]byte(s), &want) != nil {
		return
	}
	if err := yaml.Unmarshal([]byte(canonical), &got); err != nil || fmt.Sprintf("%#v", got) != fmt.Sprintf("%#v", want) {
		t.Errorf("%q holds %#v, but %q holds %#v, error %v", s, want, canonical, got, err)
	}
}

func TestLimits(t *testing.T) {
	t.Parallel()
	nested := func(depth int) string { return strings.Repeat("[", depth) + strings.Repeat("]", depth) }
	doubling := func(levels int) string {
		lines := []string{"- &a0 x"}
		for i := range levels {
			lines = append(lines, fmt.Sprintf("- &a%d [*a%d, *a%[2]d]", i+1, i))
		}
		return strings.Join(lines, "\n")
	}
	for _, test := range []struct {
		reason, text string
		parses       bool
	}{
		{"the largest size", "a: 1" + strings.Repeat(" ", 4<<20-4), true},
		{"larger", "a: 1" + strings.Repeat(" ", 4<<20-3), false},
		{"too many values", "[" + strings.Repeat("a: ,", 800_000) + "]", false},
		{"too many comments", "[" + strings.Repeat("a,#\n", 800_000) + "]", false},
		{"escapes that aliases multiply", `- &a "` + strings.Repeat(`\0`, 1000) + `"` + strings.Repeat("\n- *a", 500), false},
		{"an expansion beyond the largest", "- &a " + strings.Repeat("a", 2<<20) + strings.Repeat("\n- *a", 11), false},
		{"at the limit of depth", nested(1000), true},
		{"past it", nested(1001), false},
		{"far past it", nested(1_000_000), false},
		{"a thousandfold expansion", doubling(10), true},
		{"an exponential one", doubling(100), false},
		{"a long prefix, copied into each tag", "%TAG !e! tag:" + strings.Repeat("a", 500) + "\n---\n!e!b 1", false},
		{"a long key repeated by alias", "- &k " + strings.Repeat("k", 100_000) + strings.Repeat("\n- {*k : 1}", 1000), false},
	} {
		if _, err := yamlform.Document(test.text); (err == nil) != test.parses {
			t.Errorf("%s: got error %v", test.reason, err)
		}
	}
}
