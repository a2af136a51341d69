package statemigrate_test

import (
	"encoding/json"
	"testing"

	"github.com/google/go-cmp/cmp"

	sm "github.com/tfschemakit/tfschemakit/statemigrate"
)

func TestRetype(t *testing.T) {
	t.Parallel()
	toInt, toFloat, toBool, toString := sm.ToInt("a.*"), sm.ToFloat("a.*"), sm.ToBool("a.*"), sm.ToString("a.*")
	const notInt = "ToInt at a.0: the value is not a whole number that fits in an int"
	checkSteps(t, []stepCase{
		{"int", toInt, `{"a":["42"," 042\n","+42","4.2e1",42.0,"-7"]}`, `{"a":[42,42,42,42,42,-7]}`},
		{"int, unset", toInt, `{"a":[""," ",null]}`, `{"a":[null,null,null]}`},
		{"int, fraction", toInt, `{"a":["1.5"]}`, notInt},
		{"int, fraction beyond a float64", toInt, `{"a":[1.00000000000000000001]}`, notInt},
		{"int, overflow", toInt, `{"a":["9223372036854775808"]}`, notInt},
		{"int, huge exponent", toInt, `{"a":["1e999999999"]}`, notInt},
		{"int, text", toInt, `{"a":{"k":"hunter2"}}`, `ToInt at a.*: the value is not a number`},
		{"int, bool", toInt, `{"a":[true]}`, "expected a string or number, got a bool"},

		{"float", toFloat, `{"a":["2.5","",null,2.5,".5"]}`, `{"a":[2.5,null,null,2.5,0.5]}`},
		{"float, text", toFloat, `{"a":["NaN"]}`, "ToFloat at a.0: the value is not a number"},
		{"float, overflow", toFloat, `{"a":["1e400"]}`, "ToFloat at a.0: the value does not fit in a float"},

		{"bool", toBool, `{"a":["True","false","1",0,true,""]}`, `{"a":[true,false,true,false,true,null]}`},
		{"bool, text", toBool, `{"a":["hunter2"]}`, "ToBool at a.0: the value is not true, false, 1 or 0"},
		{"bool, list", toBool, `{"a":[[]]}`, "got a list"},

		{"string", toString, `{"a":[9007199254740995,4.32e7,0.10,true," x",null]}`, `{"a":["9007199254740995","43200000","0.1","true"," x",null]}`},
		{"string, block", toString, `{"a":[{}]}`, "got a map or block"},
	})
}

func TestStepsReadWhatAnEarlierUpgraderLeft(t *testing.T) {
	t.Parallel()
	state := map[string]any{
		"floats": []any{43200000.0, float64(1 << 62), 0.1},
		"whole":  8080.0,
		"ints":   []int64{9007199254740995},
		"blocks": []map[string]any{{"n": "1"}},
	}
	got, err := sm.Upgrade(sm.ToString("floats.*"), sm.ToInt("whole"), sm.ToString("ints.*"), sm.ToInt("blocks.*.n"))(t.Context(), state, nil)
	want := map[string]any{
		"floats": []any{"43200000", "4611686018427387904", "0.1"},
		"whole":  json.Number("8080"),
		"ints":   []any{"9007199254740995"},
		"blocks": []any{map[string]any{"n": json.Number("1")}},
	}
	if diff := cmp.Diff(want, got); diff != "" || err != nil {
		t.Errorf("error %v; -want +got:\n%s", err, diff)
	}
}

func TestLists(t *testing.T) {
	t.Parallel()
	checkSteps(t, []stepCase{
		{"to a list", sm.ToList("a.*"), `{"a":["x","",null,0,["y"]]}`, `{"a":[["x"],[],null,[0],["y"]]}`},
		{"from a list", sm.FromList("a.*"), `{"a":[["x"],[],null,"y",[{"k":1}]]}`, `{"a":["x",null,null,"y",{"k":1}]}`},
		{"from two", sm.FromList("a"), `{"a":["hunter2","x"]}`, "FromList at a: expected at most 1 element, got 2"},
		{"split", sm.Split("a.*", ","), `{"a":["x, y,,z"," ",["w"]]}`, `{"a":[["x","y","","z"],[],["w"]]}`},
		{"split a number", sm.Split("a", ","), `{"a":1}`, "Split at a: expected a string, got a number"},
		{"join", sm.Join("a.*", ","), `{"a":[["x",1,true],[],"y"]}`, `{"a":["x,1,true","","y"]}`},
		{"join a separator", sm.Join("a", ","), `{"a":["x","hunter2,y"]}`, "Join at a.1: the element holds the separator"},
		{"join, half the separator", sm.Join("a", "::"), `{"a":["x:","y"]}`, "Join at a: an element runs into the separator"},
		{"join a null", sm.Join("a", ","), `{"a":[null]}`, "got null"},
		{"join a map", sm.Join("a", ","), `{"a":{}}`, "Join at a: expected a list, got a map or block"},
		{"dedupe", sm.Dedupe("a"), `{"a":["b","1",1,"b",1.0,{"k":[1]},{"k":[1]}]}`, `{"a":["b","1",1,{"k":[1]}]}`},
		{"dedupe is exact", sm.Dedupe("a"), `{"a":[9007199254740992,9007199254740993]}`, `{"a":[9007199254740992,9007199254740993]}`},
		{"dedupe a string", sm.Dedupe("a"), `{"a":"x"}`, "Dedupe at a: expected a list, got a string"},
	})
}
