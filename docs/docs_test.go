// Package docs_test keeps the manual true to the code.
package docs_test

import (
	"io/fs"
	"os"
	"path"
	"regexp"
	"slices"
	"strings"
	"testing"
)

var (
	repository = os.DirFS("..")
	goBlock    = regexp.MustCompile("(?s)```go\n(.*?)```")
	code       = regexp.MustCompile("(?s)```.*?```|`[^`]*`")
	link       = regexp.MustCompile(`\]\(([^)#:]+)(?:#[^)]*)?\)`)
)

// filesEnding returns the text of each file whose name has the suffix, by its path.
func filesEnding(t *testing.T, suffix string) map[string]string {
	t.Helper()
	files := make(map[string]string)
	err := fs.WalkDir(repository, ".", func(name string, entry fs.DirEntry, err error) error {
		switch {
		case err != nil:
			return err
		case entry.IsDir() && name != "." && strings.HasPrefix(entry.Name(), "."):
			return fs.SkipDir
		case !strings.HasSuffix(name, suffix):
			return nil
		}
		text, err := fs.ReadFile(repository, name)
		files[name] = strings.ReplaceAll(string(text), "\r\n", "\n")
		return err
	})
	if err != nil || len(files) == 0 {
		t.Fatalf("found %d %s files: %v", len(files), suffix, err)
	}
	return files
}

func collapseSpace(text string) string { return strings.Join(strings.Fields(text), " ") }

func TestEveryGoBlockIsTakenFromCompiledCode(t *testing.T) {
	t.Parallel()
	var sources []string
	for _, text := range filesEnding(t, ".go") {
		sources = append(sources, collapseSpace(text))
	}
	for name, text := range filesEnding(t, ".md") {
		for _, block := range goBlock.FindAllStringSubmatch(text, -1) {
			want := collapseSpace(block[1])
			if !slices.ContainsFunc(sources, func(source string) bool { return strings.Contains(source, want) }) {
				t.Errorf("%s: no .go file holds this block:\n%s", name, block[1])
			}
		}
	}
}

func TestEveryLinkLeadsSomewhere(t *testing.T) {
	t.Parallel()
	for name, text := range filesEnding(t, ".md") {
		for _, found := range link.FindAllStringSubmatch(code.ReplaceAllString(text, ""), -1) {
			if _, err := fs.Stat(repository, path.Join(path.Dir(name), found[1])); err != nil {
				t.Errorf("%s: %v", name, err)
			}
		}
	}
}
