package unbound

import (
	"runtime"
	"strings"
)

// Depth returns how deep in the schema the running suppressor is assigned:
// 1 at the top level, 2 on a field of a block, and so on.
//
// The key cannot tell. grant.0.roles.1 reaches a suppressor on grant just as it
// reaches one on roles, and taking one for the other would hide a change. The
// SDK diffs each level in one more call of schemaMap.diff, so those are counted.
// Where there is none the result is 0, and the diff is kept.
func Depth() int {
	var callers [12]uintptr // a few at a time, as each costs
	depth := 0
	for skip, n := 3, len(callers); n == len(callers); skip += n {
		n = runtime.Callers(skip, callers[:])
		for _, pc := range callers[:n] {
			switch name := runtime.FuncForPC(pc - 1).Name(); {
			case strings.HasSuffix(name, "/schema.schemaMap.diff"):
				depth++
			case strings.HasSuffix(name, "/schema.schemaMapWithIdentity.Diff"):
				return depth
			}
		}
	}
	return 0
}
