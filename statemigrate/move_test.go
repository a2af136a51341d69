package statemigrate_test

import (
	"fmt"
	"strings"
	"testing"

	sm "github.com/tfschemakit/tfschemakit/statemigrate"
)

func TestMove(t *testing.T) {
	t.Parallel()
	rename := sm.Move("a", "b")
	checkSteps(t, []stepCase{
		{"a large integer keeps its digits", rename, `{"a":9007199254740995,"c":1}`, `{"b":9007199254740995,"c":1}`},
		{"nil state", rename, `null`, `{}`},
		{"missing", rename, `{"b":1}`, `{"b":1}`},
		{"null", rename, `{"a":null}`, `{"b":null}`},
		{"onto null", rename, `{"a":1,"b":null}`, `{"b":1}`},
		{"onto an empty string", rename, `{"a":"x","b":""}`, `{"b":"x"}`},
		{"an empty source gives way", rename, `{"a":[],"b":["x"]}`, `{"b":["x"]}`},
		{"onto the same value", rename, `{"a":1.0,"b":1}`, `{"b":1}`},
		{"onto another value", rename, `{"a":"hunter2","b":"hunter22"}`, "Move at b: a different value is already there"},
		{"false is a value", rename, `{"a":true,"b":false}`, "Move at b: a different value is already there"},
		{"a block's zero gives way", sm.Move("d.*.a", "d.*.b"), `{"d":[{"a":0,"b":5},{"a":5,"b":0.0},{"a":true,"b":false},{"a":0}]}`, `{"d":[{"b":5},{"b":5},{"b":true},{"b":0}]}`},
		{"also under a condition", sm.OnlyIf("d.*.a", sm.Is(0), sm.Move("d.*.a", "d.*.b")), `{"d":[{"a":0,"b":5}]}`, `{"d":[{"b":5}]}`},
		{"a map's zero is a value", sm.Move(`d.*.m["a"]`, "d.*.b"), `{"d":[{"m":{"a":0},"b":5}]}`, "a different value is already there"},
		{"the text 0 is a value", sm.Move("d.*.a", "d.*.b"), `{"d":[{"a":"0","b":"5"}]}`, "a different value is already there"},
		{"in each block", sm.Move("d.*.a", "d.*.b"), `{"d":[{"a":1},null,{"c":2}]}`, `{"d":[{"b":1},null,{"c":2}]}`},
		{"the error has the index", sm.Move("d.*.a", "d.*.b"), `{"d":[{},{"a":1,"b":2}]}`, "Move at d.1.b: a different value is already there"},
		{"makes the block", sm.Move("a", "n.0.a"), `{"a":0}`, `{"n":[{"a":0}]}`},
		{"joins the block", sm.Move("a", "n.0.a"), `{"a":1,"n":[{"b":2}]}`, `{"n":[{"a":1,"b":2}]}`},
		{"makes no block for nothing", sm.Move("a", "n.0.a"), `{"a":"","n":[]}`, `{"n":[]}`},
		{"into a block of its own name", sm.Move("size", "size.0.gb"), `{"size":5}`, `{"size":[{"gb":5}]}`},
		{"past the end of a list", sm.Move("a", "n.1.a"), `{"a":1}`, "Move at n.1: the list is too short"},
		{"out of a block", sm.Move("n.0.a", "a"), `{"n":[{"a":1,"b":2}]}`, `{"a":1,"n":[{"b":2}]}`},
		{"out of no block", sm.Move("n.0.a", "a"), `{"n":[]}`, `{"n":[]}`},
		{"into a map", sm.Move("a", `m["x.y"]`), `{"a":"1","m":null}`, `{"m":{"x.y":"1"}}`},
		{"makes no key for null", sm.Move("a", `m["k"]`), `{"a":null,"m":{"x":"y"}}`, `{"m":{"x":"y"}}`},
		{"makes no key for an unset string", sm.Move("a", `m["k"]`), `{"a":"","m":{"x":"y"}}`, `{"m":{"x":"y"}}`},
		{"a key with no value is kept", sm.Move(`a["k"]`, `m["k"]`), `{"a":{"k":""}}`, `{"a":{},"m":{"k":""}}`},
		{"a null entry is not", sm.Move(`a["k"]`, `m["k"]`), `{"a":{"k":null}}`, `{"a":{}}`},
		{"between keys", sm.Move(`m["a"]`, `m["b"]`), `{"m":{"a":"1"}}`, `{"m":{"b":"1"}}`},
		{"through a string", sm.Move("a", "n.0.a"), `{"a":1,"n":"hunter2"}`, "Move at n: expected a list, got a string"},
		{"an index left out", sm.Move("n.a", "a"), `{"n":[{"a":1}]}`, "Move at n: expected a map or block, got a list"},
		{"the id", sm.Move("name", "id"), `{"name":"x","id":""}`, `{"id":"x"}`},
	})
}

func TestZeroValuesInFrameworkState(t *testing.T) {
	t.Parallel()
	const conflict = "must set WrittenBySDK"
	inBlock := sm.Move("d.*.a", "d.*.b")
	for _, test := range []struct {
		reason                        string
		step                          sm.Step
		state, fromFramework, fromSDK string // results as JSON, or a part of the error
	}{
		{"false as the source", inBlock, `{"d":[{"a":false,"b":true}]}`, conflict, `{"d":[{"b":true}]}`},
		{"false as the target", inBlock, `{"d":[{"a":true,"b":false}]}`, conflict, `{"d":[{"b":true}]}`},
		{"zero", inBlock, `{"d":[{"a":0,"b":5}]}`, conflict, `{"d":[{"b":5}]}`},
		{"empty string", sm.Move("a", "b"), `{"a":"x","b":""}`, conflict, `{"b":"x"}`},
		{"empty list", sm.Move("a", "b"), `{"a":[],"b":["x"]}`, conflict, `{"b":["x"]}`},
		{"empty map", sm.Copy("a", "b"), `{"a":{"k":1},"b":{}}`, conflict, `{"a":{"k":1},"b":{"k":1}}`},
		{"null", inBlock, `{"d":[{"a":null,"b":false}]}`, `{"d":[{"b":false}]}`, `{"d":[{"b":false}]}`},
		{"into an absent object", sm.Move("a", "n.a"), `{"a":"","n":null}`, `{"n":{"a":""}}`, `{"n":null}`},
		{"into a map", sm.Move("a", `m["k"]`), `{"a":""}`, `{"m":{"k":""}}`, `{}`},
		{"IntoBlock", sm.IntoBlock("n", "a"), `{"a":""}`, `{"n":[{"a":""}]}`, `{}`},
		{"OutOfBlock", sm.OutOfBlock("n"), `{"a":3,"n":[{"a":0}]}`, conflict, `{"a":3}`},
		{"ToList", sm.ToList("a"), `{"a":""}`, `{"a":[""]}`, `{"a":[]}`},
		{"MapToBlocks", sm.MapToBlocks("t", "k", "v"), `{"t":{"a":null}}`, `{"t":[{"k":"a","v":null}]}`, `{"t":[]}`},
		{"BlocksToMap with a null value", sm.BlocksToMap("t", "k", "v"), `{"t":[{"k":"a"}]}`, `{"t":{"a":null}}`, `{"t":{"a":""}}`},
		{"BlocksToMap with a third field", sm.BlocksToMap("t", "k", "v"), `{"t":[{"k":"a","v":1,"x":false}]}`, "cannot store the field x", `{"t":{"a":1}}`},
	} {
		for writtenBySDK, expected := range map[bool]string{false: test.fromFramework, true: test.fromSDK} {
			// The flag of a later version also covers this one.
			upgraded, err := sm.JSON(version(test.step), sm.Version{WrittenBySDK: writtenBySDK})[0](t.Context(), []byte(test.state), nil)
			if actual := fmt.Sprint(string(upgraded), err); !strings.Contains(actual, expected) {
				t.Errorf("%s, WrittenBySDK %t: got %s, expected %s", test.reason, writtenBySDK, actual, expected)
			}
		}
	}
}

func TestErrorsOmitMapKeys(t *testing.T) {
	t.Parallel()
	checkSteps(t, []stepCase{
		{"conversion", sm.ToBool("m.*"), `{"m":{"hunter2":"x"}}`, "ToBool at m.*: the value is not true, false, 1 or 0"},
		{"inside an entry", sm.Move("m.*.a", "m.*.b"), `{"m":{"hunter2":{"a":1,"b":2}}}`, "Move at m.*.b: a different value is already there"},
		{"a key from the step's path", sm.ToBool(`m["k"]`), `{"m":{"k":"x"}}`, `ToBool at m["k"]: the value is not true, false, 1 or 0`},
	})
}

func TestCopyRemoveDefault(t *testing.T) {
	t.Parallel()
	checkSteps(t, []stepCase{
		{"copy", sm.Copy("a", "b"), `{"a":{"k":[1]}}`, `{"a":{"k":[1]},"b":{"k":[1]}}`},
		{"copy an element", sm.Copy("a.0", "b"), `{"a":[1,2]}`, `{"a":[1,2],"b":1}`},
		{"copy to each block", sm.Copy("z", "d.*.z"), `{"z":1,"d":[{},{"z":null}]}`, `{"z":1,"d":[{"z":1},{"z":1}]}`},
		{"copy to no blocks", sm.Copy("z", "n.0.d.*.z"), `{"z":1,"n":[]}`, `{"z":1,"n":[]}`},
		{"copy onto a value", sm.Copy("a", "b"), `{"a":1,"b":2}`, "Copy at b: a different value is already there"},

		{"remove", sm.Remove("d.*.a"), `{"d":[{"a":1,"b":2},{}]}`, `{"d":[{"b":2},{}]}`},
		{"remove a key", sm.Remove(`m["a"]`), `{"m":{"a":1,"b":2}}`, `{"m":{"b":2}}`},

		{"default for missing and null", sm.Default("d.*.a", 3), `{"d":[{},{"a":null},{"a":0}]}`, `{"d":[{"a":3},{"a":3},{"a":0}]}`},
		{"default leaves an empty string", sm.Default("a", "x"), `{"a":""}`, `{"a":""}`},
		{"default makes no block", sm.Default("d.0.a", 3), `{"d":[]}`, `{"d":[]}`},
		{"default makes a map", sm.Default(`m["k"]`, "v"), `{}`, `{"m":{"k":"v"}}`},
		{"default of a Go type", sm.Default("a", []string{"x"}), `null`, `{"a":["x"]}`},
	})
}

func TestBlocks(t *testing.T) {
	t.Parallel()
	into, out := sm.IntoBlock("n", "a", "b"), sm.OutOfBlock("n")
	toBlocks, toMap := sm.MapToBlocks("t", "k", "v"), sm.BlocksToMap("t", "k", "v")
	checkSteps(t, []stepCase{
		{"into", into, `{"a":1,"b":"x","c":3}`, `{"n":[{"a":1,"b":"x"}],"c":3}`},
		{"into, all unset", into, `{"a":null,"b":""}`, `{}`},
		{"into, nested", sm.IntoBlock("d.*.n", "a"), `{"d":[{"a":1},{}]}`, `{"d":[{"n":[{"a":1}]},{}]}`},
		{"into its own name", sm.IntoBlock("n", "n"), `{"n":1}`, `{"n":[{"n":1}]}`},
		{"into a taken field", into, `{"a":1,"n":[{"a":2}]}`, "IntoBlock at n.0.a: a different value is already there"},
		{"into an omitted field", into, `{"a":1,"n":[{"a":0}]}`, `{"n":[{"a":1}]}`},
		{"into, a zero outside a block", into, `{"a":0,"n":[{"a":1}]}`, "a different value is already there"},
		{"into one of two", into, `{"a":1,"n":[{},{}]}`, "IntoBlock at n: expected at most 1 element, got 2"},
		{"into, no parent block", sm.IntoBlock("d.n", "a"), `{"d":1}`, "IntoBlock at d: expected a block, got a number"},

		{"out", out, `{"n":[{"a":1,"n":2}],"c":3}`, `{"a":1,"n":2,"c":3}`},
		{"out, an omitted field", out, `{"n":[{"a":0}],"a":3}`, `{"a":3}`},
		{"out, onto a zero outside a block", out, `{"n":[{"a":3}],"a":0}`, "a different value is already there"},
		{"out of none", out, `{"n":[],"c":3}`, `{"c":3}`},
		{"out of two", out, `{"n":[{},{}]}`, "OutOfBlock at n: expected at most 1 element, got 2"},
		{"out onto the id", out, `{"id":"1","n":[{"id":"2"}]}`, "OutOfBlock at id: a different value is already there"},
		{"out of a bool", out, `{"n":[true]}`, "OutOfBlock at n: expected a block, got a bool"},

		{"to blocks", toBlocks, `{"t":{"b":"","a":"1","c":null}}`, `{"t":[{"k":"a","v":"1"},{"k":"b","v":""}]}`},
		{"to blocks, from a list", toBlocks, `{"t":[1]}`, "MapToBlocks at t: expected a map, got a list"},
		{"to a map", toMap, `{"t":[{"k":"a","v":"1","x":null,"y":0,"z":false},{"k":"a","v":"1"},{"k":2}]}`, `{"t":{"a":"1","2":""}}`},
		{"to a map, key twice", toMap, `{"t":[{"k":"hunter2","v":"1"},{"k":"hunter2","v":"2"}]}`, "BlocksToMap at t.1: an earlier block has the same key and a different value"},
		{"to a map, no key", toMap, `{"t":[{"v":"1"}]}`, "BlocksToMap at t.0.k: expected a string, number or bool, got null"},
		{"to a map, third field", toMap, `{"t":[{"k":"a","x":"hunter2"}]}`, "BlocksToMap at t.0: a map cannot store the field x"},
		{"to a map, from a map", toMap, `{"t":{"a":1}}`, "BlocksToMap at t: expected a list of blocks, got a map or block"},
	})
}

func TestEmptyToNull(t *testing.T) {
	t.Parallel()
	all := sm.EmptyToNull("*")
	checkSteps(t, []stepCase{
		{"one path", sm.EmptyToNull("d.*.a"), `{"a":"","d":[{"a":"","b":""},{"a":" "},{"a":0},{}]}`, `{"a":"","d":[{"a":null,"b":""},{"a":" "},{"a":0},{}]}`},
		{"all", all, `{"a":"","b":"x","c":0,"d":[{"a":"","e":[{"a":""}]}],"f":[]}`, `{"a":null,"b":"x","c":0,"d":[{"a":null,"e":[{"a":null}]}],"f":[]}`},
		{"elements and map values stay", all, `{"l":[""],"m":{"k":""}}`, `{"l":[""],"m":{"k":""}}`},
		{"all of one block", sm.OnlyIf("d.*.k", sm.Is(1), all), `{"a":"","d":[{"k":1,"a":""},{"a":""}]}`, `{"a":"","d":[{"k":1,"a":null},{"a":""}]}`},
	})
}
