package diffsuppress_test

import (
	"bytes"
	"encoding/json"
	"fmt"
	"math/rand/v2"
	"strings"
	"testing"

	"github.com/hashicorp/terraform-plugin-sdk/v2/helper/schema"
	"github.com/hashicorp/terraform-plugin-sdk/v2/helper/structure"

	"github.com/tfschemakit/tfschemakit/diffsuppress"
	"github.com/tfschemakit/tfschemakit/internal/testkit/planbench"
)

// A speller writes one of many spellings of a document.
type speller struct{ *rand.Rand }

func (s speller) object(members ...string) string {
	s.Shuffle(len(members), func(i, j int) { members[i], members[j] = members[j], members[i] })
	return "{" + strings.Join(members, ",") + "}"
}

func items(n int, item func(i int) string) []string {
	out := make([]string, n)
	for i := range out {
		out[i] = item(i)
	}
	return out
}

func array(n int, item func(i int) string) string {
	return "[" + strings.Join(items(n, item), ",") + "]"
}

// jsonShapes each write a value of about kb kilobytes.
var jsonShapes = []struct {
	name  string
	write func(s speller, kb int) string
}{
	{"records", func(s speller, kb int) string {
		return array(6*kb, func(i int) string {
			return s.object(fmt.Sprintf(`"name":"service-%d"`, i), `"enabled":true`, fmt.Sprintf(`"port":%d`, 8000+i),
				`"actions":["store:Get","store:List"]`, `"labels":`+s.object(`"team":"platform"`, `"env":"production"`), `"owner":null`)
		})
	}},
	{"wide", func(s speller, kb int) string {
		return s.object(items(36*kb, func(i int) string { return fmt.Sprintf(`"setting_%d":"value-%d"`, i, i) })...)
	}},
	{"deep", func(s speller, kb int) string {
		return array(kb, func(int) string {
			text := "0"
			for range 40 {
				text = s.object(`"next":`+text, `"id":7`, `"z":"a"`)
			}
			return text
		})
	}},
	{"numbers", func(s speller, kb int) string {
		return array(130*kb, func(i int) string {
			return fmt.Sprintf([]string{"%d", "%d.25", "-0.%d1", "%d.0", "%de2"}[i%5], i*37) + []string{"", " "}[s.IntN(2)]
		})
	}},
	{"text", func(s speller, kb int) string {
		return array(2*kb, func(int) string {
			return s.object(`"about":"`+strings.Repeat("The quick brown fox jumps. ", 16)+`"`, `"título":"größe"`)
		})
	}},
	{"escapes", func(s speller, kb int) string {
		return array(7*kb, func(int) string {
			less := []string{"<", `\u003c`}[s.IntN(2)]
			return s.object(`"script":"#!/bin/sh\nset -e\necho \"starting the service\"\nrun --once `+less+` /etc/input\n"`, `"query":"rate(errors[5m]) `+less+` 1"`)
		})
	}},
	{"unicode", func(s speller, kb int) string {
		return array(4*kb, func(int) string {
			return s.object(`"title":"`+strings.Repeat(`\u8a2d\u5b9a\u306e\u8aac\u660e`, 6)+`"`, `"icon":"\ud83d\ude80\u00e9\u0416"`)
		})
	}},
	{"onlyUnicode", func(_ speller, kb int) string {
		return `"` + strings.Repeat(`\u8a2d\u5b9a\u0416\u00e9\u660e`, 34*kb) + `"`
	}},
}

func BenchmarkJSON(b *testing.B) {
	for _, shape := range jsonShapes {
		for _, kb := range []int{1, 100} {
			spell := func(seed uint64, revision string) string {
				return `{"body":` + shape.write(speller{rand.New(rand.NewPCG(seed, 0))}, kb) + `,"revision":` + revision + `}`
			}
			state := spell(1, "1")
			var pretty bytes.Buffer
			if err := json.Indent(&pretty, []byte(spell(2, "1")), "", "  "); err != nil {
				b.Fatal(err)
			}
			for _, c := range []struct {
				name, config string
				want         bool
			}{
				{"reordered", spell(2, "1") + "\n", true},
				{"pretty", pretty.String(), true},
				{"changed", spell(2, "2"), false},
			} {
				b.Run(fmt.Sprintf("%s/%dKB/%s", shape.name, kb, c.name), func(b *testing.B) {
					call := func(f schema.SchemaDiffSuppressFunc) func() {
						return func() {
							if f("v", state, c.config, nil) != c.want {
								b.Fatalf("got %t", !c.want)
							}
						}
					}
					planbench.CompareFuncs(b, call(diffsuppress.JSON), call(structure.SuppressJsonDiff))
				})
			}
		}
	}
}
