package statemigrate_test

import (
	"context"
	"errors"
	"fmt"
	"strings"
	"testing"

	"github.com/tfschemakit/tfschemakit/equiv"
	sm "github.com/tfschemakit/tfschemakit/statemigrate"
)

func TestRewrite(t *testing.T) {
	t.Parallel()
	rules := sm.Rewrite("rules.*", equiv.FoldCase)
	blurts := func(s string) (string, error) { return "", fmt.Errorf("bad value %q", s) }
	checkSteps(t, []stepCase{
		{"each element", rules, `{"rules":["A",null,""],"x":"B"}`, `{"rules":["a",null,""],"x":"B"}`},
		{"nil state", rules, `null`, `{}`},
		{"missing", rules, `{"x":"B"}`, `{"x":"B"}`},
		{"null", rules, `{"rules":null}`, `{"rules":null}`},
		{"empty", rules, `{"rules":[]}`, `{"rules":[]}`},
		{"not a string", rules, `{"rules":[1]}`, "Rewrite at rules.0: expected a string, got a number"},
		{"the form's error is not shown", sm.Rewrite("a", blurts), `{"a":"hunter2"}`, "Rewrite at a: the value does not parse"},
		{"unset is not parsed", sm.Rewrite("a", blurts), `{"a":""}`, `{"a":""}`},
	})
}

func TestReformat(t *testing.T) {
	t.Parallel()
	long := sm.Reformat("id", "{project}/{name}", "projects/{project}/disks/{name}")
	then := func(steps ...sm.Step) sm.Step { return sm.OnlyIf("unset", sm.Is(nil), steps...) }
	zoned := sm.Reformat("id", "{name}", "{zone}/{name}")
	checkSteps(t, []stepCase{
		{"one template to another", long, `{"id":"p/n"}`, `{"id":"projects/p/disks/n"}`},
		{"already rewritten", long, `{"id":"projects/p/disks/n"}`, `{"id":"projects/p/disks/n"}`},
		{"no fit", long, `{"id":"hunter2"}`, `Reformat at id: the value does not fit "{project}/{name}"`},
		{"an empty part", long, `{"id":"/n"}`, `does not fit "{project}/{name}"`},
		{"two fits", long, `{"id":"a/hunter2/c"}`, `the value fits "{project}/{name}" in more than one way`},
		{"two fits, and a target that anything fits", sm.Reformat("id", "{a}/{b}", "{b}"), `{"id":"x/y/z"}`, "in more than one way"},
		{"the rest", sm.Reformat("id", "{b}/{key...}", "{b}:{key}"), `{"id":"x/y/z"}`, `{"id":"x:y/z"}`},
		{"a swap", sm.Reformat("id", "{a}.{b}", "{b}.{a}"), `{"id":"x.$1"}`, `{"id":"$1.x"}`},
		{"from an attribute", zoned, `{"id":"n","zone":9007199254740995}`, `{"id":"9007199254740995/n","zone":9007199254740995}`},
		{"perhaps rewritten already", zoned, `{"id":"z/hunter2","zone":"z"}`, `the value fits both "{name}" and "{zone}/{name}"`},
		{"a name that may hold anything", sm.Reformat("id", "{name...}", "{zone}/{name}"), `{"id":"z/n","zone":"z"}`, `{"id":"z/z/n","zone":"z"}`},
		{"not rewritten, as the attribute shows", zoned, `{"id":"dir/n","zone":"z"}`, `{"id":"z/dir/n","zone":"z"}`},
		{"the new shape by chance", sm.Reformat("id", "{b}/{key}", "{zone}/{b}/{key}"), `{"id":"b/dir/n","zone":"z"}`, "in more than one way"},
		{"the new shape, with its attribute", sm.Reformat("id", "{b}/{key}", "{zone}/{b}/{key}"), `{"id":"z/b/n","zone":"z"}`, `{"id":"z/b/n","zone":"z"}`},
		{"fixed text in any case", sm.Reformat("id", "/groups/{g}/Vaults/{v}", "/resourceGroups/{g}/vaults/{v}"), `{"id":"/GROUPS/Web/vaults/Key"}`, `{"id":"/resourceGroups/Web/vaults/Key"}`},
		{"already rewritten, in another case", long, `{"id":"Projects/P/Disks/N"}`, `{"id":"projects/P/disks/N"}`},
		{"a scope and a choice", sm.Reformat("id", "{scope...}/{kind:A|AAAA}/{n}", "{n}|{kind}|{scope}"), `{"id":"/s/1/aaaa/www"}`, `{"id":"www|AAAA|/s/1"}`},
		{"not a choice of the new template", sm.Reformat("id", "{k}/{n}", "{n}:{k:A|MX}"), `{"id":"hunter2/www"}`, "the value for {k} is not one of A, MX"},
		{"a name with a slash", sm.Reformat("id", "{a}:{b}", "{b}:{a}"), `{"id":"x/y:z"}`, `{"id":"z:x/y"}`},
		{"a name with a slash, and the rest", sm.Reformat("id", "{a}:{b...}", "{b}|{a}"), `{"id":"x/y:z:1"}`, `{"id":"z:1|x/y"}`},
		{"already short, and renamed", then(sm.Move("a", "b"), sm.Reformat("b", "{p}/{n}", "{n}")), `{"a":"web"}`, `{"b":"web"}`},
		{"a copy that is already long", then(sm.Copy("a", "b"), sm.Reformat("b", "{n}:{p}", "{p}/{n}")), `{"a":"p/n"}`, `{"a":"p/n","b":"p/n"}`},
		{"a copy that lacks the part", then(sm.Copy("a", "c"), sm.Move("c", "b"), sm.Reformat("b", "{p}/{z}/{n}", "{p}/{z}")), `{"a":"z/n"}`, `does not fit "{p}/{z}/{n}"`},
		{"already short", sm.Reformat("id", "{p}/{n}", "{n}"), `{"id":"web"}`, `{"id":"web"}`},
		{"from a map key with a colon", sm.Reformat("id", "{n}", `{m["a:b"]}/{n}`), `{"id":"n","m":{"a:b":"x"}}`, `{"id":"x/n","m":{"a:b":"x"}}`},
		{"from an unset attribute", zoned, `{"id":"n","zone":""}`, "there is no string or number in zone to fill {zone} with"},
		{"from a nested attribute", sm.Reformat("id", "{n}", "{a.0.z}/{n}"), `{"id":"n","a":[{"z":"x"}]}`, `{"id":"x/n","a":[{"z":"x"}]}`},
		{"from the same block", sm.Reformat("d.*.ids.*", "{n}", "{z}/{n}"), `{"z":"no","d":[{"z":"x","ids":["n"]}]}`, `{"z":"no","d":[{"z":"x","ids":["x/n"]}]}`},
	})
}

func TestOnlyIfAndFunc(t *testing.T) {
	t.Parallel()
	stamp := sm.Func(func(_ context.Context, state map[string]any, _ any) (map[string]any, error) {
		state["seen"] = true
		return state, nil
	})
	spoilAndFail := sm.Func(func(_ context.Context, state map[string]any, _ any) (map[string]any, error) {
		state["d"].([]any)[0].(map[string]any)["a"] = "spoiled"
		return nil, errors.New("no luck")
	})
	forget := sm.Func(func(context.Context, map[string]any, any) (map[string]any, error) { return nil, nil })
	checkSteps(t, []stepCase{
		{"holds", sm.OnlyIf("k", sm.Is(1), sm.Remove("a"), sm.Remove("b")), `{"k":1.0,"a":1,"b":2}`, `{"k":1.0}`},
		{"does not hold", sm.OnlyIf("k", sm.Is(1), sm.Remove("a")), `{"k":"1","a":1}`, `{"k":"1","a":1}`},
		{"negated", sm.OnlyIf("d.*.t", sm.Not(sm.Is("ssd")), sm.Remove("d.*.n")), `{"d":[{"t":"hdd","n":1},{"t":"ssd","n":2},{"n":3}]}`, `{"d":[{"t":"hdd"},{"t":"ssd","n":2},{}]}`},
		{"missing is nil", sm.OnlyIf("n.0.k", sm.Is(nil), sm.Remove("a")), `{"a":1}`, `{}`},
		{"for each block", sm.OnlyIf("d.*.t", sm.Is("ssd"), sm.Default("d.*.iops", 3)), `{"d":[{"t":"hdd"},{"t":"ssd"}]}`, `{"d":[{"t":"hdd"},{"t":"ssd","iops":3}]}`},
		{"nested", sm.OnlyIf("d.*.a", sm.Is(1), sm.OnlyIf("d.*.b", sm.Is(2), stamp)), `{"d":[{"a":1},{"a":1,"b":2}]}`, `{"d":[{"a":1},{"a":1,"b":2,"seen":true}]}`},
		{"an inner failure", sm.OnlyIf("d.*.t", sm.Is(nil), sm.ToInt("d.*.n")), `{"d":[{"n":"x"}]}`, "ToInt at d.0.n: the value is not a number"},
		{"func on nil state", stamp, `null`, `{"seen":true}`},
		{"func on a string", sm.OnlyIf("d.*", sm.Is("x"), stamp), `{"d":["x"]}`, "Func at d.0: expected a block, got a string"},
		{"func fails halfway", spoilAndFail, `{"d":[{"a":1}]}`, "Func: no luck"},
		{"func returns nil", forget, `{"id":"x"}`, "Func: the function returned no state"},
	})
}

func TestRewriteFuncGetsContextAndMeta(t *testing.T) {
	t.Parallel()
	upgrade := sm.Upgrade(sm.RewriteFunc("id", func(ctx context.Context, old string, meta any) (string, error) {
		return meta.(map[string]string)[old], ctx.Err()
	}))
	ids := map[string]string{"web": "i-1"}

	if got, err := upgrade(t.Context(), map[string]any{"id": "web"}, ids); err != nil || got["id"] != "i-1" {
		t.Errorf("got %v, %v", got, err)
	}
	if _, err := upgrade(t.Context(), map[string]any{"id": "db"}, ids); err == nil || !strings.Contains(err.Error(), "leave no id") {
		t.Errorf("an empty id gave the error %v", err)
	}
	ctx, cancel := context.WithCancel(t.Context())
	cancel()
	if _, err := upgrade(ctx, map[string]any{"id": "web"}, ids); !errors.Is(err, context.Canceled) {
		t.Errorf("got the error %v, want it to wrap the function's", err)
	}
}
