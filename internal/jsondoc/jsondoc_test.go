package jsondoc

import (
	"cmp"
	"encoding/json"
	"fmt"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"github.com/go-json-experiment/json/jsontext"
	"pgregory.net/rapid"

	"github.com/tfschemakit/tfschemakit/internal/parse"
)

// plainly spells decoded JSON the slow and obvious way.
func plainly(decoded any) (text string, err error) {
	var parts []string
	switch v := decoded.(type) {
	case string:
		return Quote(v), nil
	case json.Number:
		d, err := parse.ReadDecimal(string(v))
		return d.String(), err
	case []any:
		for _, item := range v {
			if text, err = plainly(item); err != nil {
				return "", err
			}
			parts = append(parts, text)
		}
		return "[" + strings.Join(parts, ",") + "]", nil
	case map[string]any:
		for name, item := range v {
			if text, err = plainly(item); err != nil {
				return "", err
			}
			// A zero byte in place of the closing quote sorts "a" before "a b".
			parts = append(parts, strings.TrimSuffix(Quote(name), `"`)+"\x00"+text)
		}
		slices.Sort(parts)
		return "{" + strings.ReplaceAll(strings.Join(parts, ","), "\x00", `":`) + "}", nil
	}
	literal, err := json.Marshal(decoded)
	return string(literal), err
}

func compareTrees(a, b Value) int {
	return cmp.Or(strings.Compare(a.Name, b.Name), strings.Compare(a.Text, b.Text), slices.CompareFunc(a.Items, b.Items, compareTrees))
}

func checkAgainstLibraries(t *testing.T, s string) {
	t.Helper()
	got, err := Canonical(s)
	want, valid := "", jsontext.Value(parse.TrimBOM(s)).IsValid()
	if valid {
		var decoded any
		decoder := json.NewDecoder(strings.NewReader(parse.TrimBOM(s)))
		decoder.UseNumber()
		if err := decoder.Decode(&decoded); err != nil {
			t.Fatal(err)
		}
		text, tooLarge := plainly(decoded)
		if valid = tooLarge == nil; valid {
			want = text
		}
	}
	if got != want || (err == nil) != valid {
		t.Errorf("%q gave %q and error %v, want %q", s, got, err, want)
	}
	if Equal(s, want) != valid || Equal(s, "["+want+"]") || Equal("0", s) != (want == "0") {
		t.Errorf("Equal disagrees with Canonical on %q", s)
	}
	if tree, err := Parse(s, nil); (err == nil) != valid || tree.String() != want {
		t.Errorf("%q gave the tree %q and error %v, want %q", s, tree.String(), err, want)
	}
}

const sample = ` {"name é":[1,-0.50,2E+3,true,false,null,{},[ ]], "\u0061\n\/":{"b":"\ud83d\ude80 \\u \u0000 long enough","a":0}} `

func TestEveryEditOfOneByte(t *testing.T) {
	t.Parallel()
	for i := range len(sample) {
		checkAgainstLibraries(t, sample[:i])
		checkAgainstLibraries(t, sample[:i]+sample[i+1:])
		for _, c := range []byte("\x00\x1f\x7f\x80\xff \t\f\"\\/,:[]{}+-.019abdeEu_") {
			checkAgainstLibraries(t, sample[:i]+string([]byte{c})+sample[i:])
			checkAgainstLibraries(t, sample[:i]+string([]byte{c})+sample[i+1:])
		}
	}
}

func TestEscapesAtEveryDistance(t *testing.T) {
	t.Parallel()
	escapes := []string{`\"`, `\\`, `\\u0041`, `\/`, `\n`, `\u000A`, `\u0022`, `\u005c`, `\u00E9`, `\uD83D\ude80`, ""}
	for _, first := range escapes {
		for _, second := range escapes {
			for distance := range 18 {
				checkAgainstLibraries(t, `"`+first+strings.Repeat("u", distance)+second+`"`)
			}
		}
	}
}

func TestWideObjects(t *testing.T) {
	t.Parallel()
	names := rapid.StringMatching(`(shared/prefix/of/some/length/)?[ab !é"]{0,12}`)
	for _, size := range []int{2, 7, 8, 9, 30, 99, 100, 255, 256, 257, 3000} {
		var members []string
		for seed := 0; len(members) < size; seed++ {
			if member := Quote(names.Example(seed)) + ":0"; !slices.Contains(members, member) {
				members = append(members, member)
			}
		}
		checkAgainstLibraries(t, "{"+strings.Join(members, ",")+"}")
		checkAgainstLibraries(t, "{"+strings.Join(members, ",")+","+members[size/2]+"}")
	}
}

func TestObjectWiderThanTwoIndexBytes(t *testing.T) {
	t.Parallel()
	var members []string
	for _, i := range rand.New(rand.NewPCG(1, 1)).Perm(1<<16 + 1) {
		members = append(members, fmt.Sprintf(`"key%d":%d`, i, i))
	}
	checkAgainstLibraries(t, "{"+strings.Join(members, ",")+"}")
}

func TestUnorderedArraysAreSortedAsTrees(t *testing.T) {
	t.Parallel()
	for _, elements := range [][]string{
		{`[1]`, `[1,2]`, `[12]`, `[1.5]`, `[]`, `[[]]`, `{}`, `{"b":1,"a":2}`, `{"a":2}`, `["a]"]`, `["aB"]`, `["\"]"]`, `["\"B"]`, `1`},
		{`1`, `12`, `1`, `"a"`, `"a b"`, `""`, `null`, `"a long shared prefix 1"`, `"a long shared prefix 2"`, `"a long shared prefix 1"`},
	} {
		for seed := range uint64(50) {
			rand.New(rand.NewPCG(seed, 1)).Shuffle(len(elements), func(i, j int) { elements[i], elements[j] = elements[j], elements[i] })
			text := "[" + strings.Join(elements[seed%4:], ",") + "]"
			tree, _ := Parse(text, nil)
			slices.SortFunc(tree.Items, compareTrees)
			if got, err := CanonicalWith(text, &Rules{Unordered: true}); got != tree.String() {
				t.Errorf("got %s and error %v, want %s", got, err, tree.String())
			}
		}
	}
}

func TestAddedArraysCountTowardsTheDepth(t *testing.T) {
	t.Parallel()
	text := strings.Repeat(`{"a":`, maxDepth) + "1" + strings.Repeat("}", maxDepth)
	if _, err := Canonical(text); err != nil {
		t.Error(err)
	}
	if _, err := CanonicalWith(text, &Rules{Others: &Rules{OneOrMany: true}}); err == nil {
		t.Error("the canonical text is too deep to parse again")
	}
}

func TestErrorsGiveThePosition(t *testing.T) {
	t.Parallel()
	for text, want := range map[string]string{
		`{"a": nope}`:          "not valid JSON, or nested more than 10,000 deep, at byte 7",
		`[{"a":1,"a":2}]`:      "the same key twice in the JSON object that ends at byte 14",
		`[1e9999999999999999]`: "a JSON number with an exponent beyond 10^15 at byte 19",
	} {
		if _, err := Canonical(text); err == nil || err.Error() != want {
			t.Errorf("%s: got error %v, want %s", text, err, want)
		}
	}
}

func FuzzCanonical(f *testing.F) {
	f.Add(sample)
	f.Fuzz(checkAgainstLibraries)
}
