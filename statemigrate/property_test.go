package statemigrate_test

import (
	"encoding/json"
	"flag"
	"maps"
	"os"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"
	"pgregory.net/rapid"

	"github.com/tfschemakit/tfschemakit/equiv"
	sm "github.com/tfschemakit/tfschemakit/statemigrate"
)

func TestMain(m *testing.M) {
	// Defaults, which the command line overrides.
	_, _ = flag.Set("rapid.seed", "1"), flag.Set("rapid.checks", "1000")
	os.Exit(m.Run())
}

func anyValue(depth int) *rapid.Generator[any] {
	leaf := rapid.SampledFrom([]any{
		nil, true, "", "7", "A, b", "x/y", secret,
		json.Number("9007199254740995"), json.Number("1.50"), json.Number("0"),
	})
	if depth == 0 {
		return leaf
	}
	inner := anyValue(depth - 1)
	return rapid.OneOf(leaf, rapid.SliceOfN(inner, 0, 3).AsAny(), anyBlock(inner).AsAny())
}

func anyBlock(values *rapid.Generator[any]) *rapid.Generator[map[string]any] {
	return rapid.MapOf(rapid.SampledFrom([]string{"a", "b", "k", "other"}), values)
}

// anyStep draws steps that name nothing at the top but a and b.
func anyStep(t *rapid.T) sm.Step {
	path := rapid.SampledFrom([]string{"a", "b", "a.*", "a.0", "a.*.k", "b.0.a.*", `b["k"]`}).Draw(t, "path")
	return rapid.SampledFrom([]sm.Step{
		sm.ToInt(path), sm.ToFloat(path), sm.ToBool(path), sm.ToString(path), sm.ToList(path), sm.FromList(path),
		sm.Split(path, ","), sm.Join(path, ","), sm.Dedupe(path), sm.Default(path, []int{1}),
		sm.Rewrite(path, equiv.FoldCase), sm.Reformat(path, "{x}/{y}", "{k}:{y}"),
		sm.MapToBlocks(path, "k", "a"), sm.BlocksToMap(path, "k", "a"),
		sm.Move("a", "b"), sm.Move("a.*.a", "a.*.b.0.k"), sm.Copy("a", "b.*.k"), sm.Remove("a.*.k"),
		sm.IntoBlock("b", "a"), sm.OutOfBlock("a.*.b"), sm.OnlyIf("a.*.k", sm.Is(nil), sm.ToList("a.*.a")),
	}).Draw(t, "step")
}

func TestAnyStepsOnAnyState(t *testing.T) {
	t.Parallel()
	rapid.Check(t, func(rt *rapid.T) {
		state := anyBlock(anyValue(3)).Draw(rt, "state")
		before, _ := json.Marshal(state)
		got, err := sm.Upgrade(rapid.SliceOfN(rapid.Custom(anyStep), 1, 4).Draw(rt, "steps")...)(t.Context(), state, nil)

		if after, _ := json.Marshal(state); string(after) != string(before) {
			rt.Fatalf("the input became %s", after)
		}
		if err != nil {
			if strings.Contains(err.Error(), secret) {
				rt.Fatalf("the error holds a value: %v", err)
			}
			return
		}
		text, err := json.Marshal(got)
		if err != nil || !cmp.Equal(parse(t, string(text)), got) {
			rt.Fatalf("the result is not plain JSON: %#v", got)
		}
		for _, m := range []map[string]any{state, got} {
			maps.DeleteFunc(m, func(name string, _ any) bool { return name == "a" || name == "b" })
		}
		if diff := cmp.Diff(state, got); diff != "" {
			rt.Fatalf("attributes that no step names were changed:\n%s", diff)
		}
	})
}

func TestStepsUndoEachOther(t *testing.T) {
	t.Parallel()
	roundTrip := sm.Upgrade(
		sm.ToString("n"), sm.MapToBlocks("m", "k", "v"), sm.IntoBlock("b", "n", "m"), sm.Move("b", "c"),
		sm.OutOfBlock("c"), sm.BlocksToMap("m", "k", "v"), sm.ToList("n"), sm.FromList("n"), sm.ToInt("n"),
	)
	rapid.Check(t, func(rt *rapid.T) {
		text, _ := json.Marshal(map[string]any{
			"n": rapid.Int().Draw(rt, "n"),
			"m": rapid.MapOfN(rapid.String(), rapid.String(), 1, 5).Draw(rt, "m"),
		})
		got, err := roundTrip(t.Context(), parse(t, string(text)), nil)
		if diff := cmp.Diff(parse(t, string(text)), got); diff != "" || err != nil {
			rt.Fatalf("error %v; -want +got:\n%s", err, diff)
		}
	})
}
