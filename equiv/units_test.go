package equiv_test

import (
	"strings"
	"testing"

	"github.com/tfschemakit/tfschemakit/equiv"
	"github.com/tfschemakit/tfschemakit/internal/testkit/formtest"
)

var durationUnits = equiv.Units(map[string]int64{"s": 1, "m": 60, "h": 3600, "d": 86_400, "w": 604_800})

func TestUnits(t *testing.T) {
	formtest.Form(t, durationUnits, []formtest.Pair{
		same("larger unit", "168h", "1w"),
		same("fraction", "36h", "1.5d"),
		same("several terms", "1d12h", "1d 12h 0m"),
		same("whitespace", "\ufeff7 d\r\n", "7d"),
		same("sign", "-1h", "-60m"),
		same("zero without a unit", "0", "-0d"),
		same("beyond int64", "9223372036854775808m", "553402322211286548480s"),
		differ("amount", "1d", "25h"),
		differ("opposite sign", "-1h", "1h"),
		differ("case of the unit", "1D", "1d"),
		differ("no unit", "60", "60s"),
		differ("beyond float64", "9007199254740993s", "9007199254740992s"),
		differ("unit without a number", "h", "1h"),
		differ("sign inside", "1h-30m", "30m"),
		differ("two dots", "1.5.5h", "1.5h.5h"),
		differ("too long", strings.Repeat("0", 100)+"1s", "1s"),
		differ("empty string", "", "0"),
	})
}

func TestUnitsWithDefaultUnit(t *testing.T) {
	formtest.Form(t, equiv.Units(map[string]int64{"": 1 << 20, "K": 1 << 10, "M": 1 << 20, "G": 1 << 30, "T": 1 << 40}), []formtest.Pair{
		same("binary multiple", "1024G", "1T"),
		same("no unit", "2048", "2G"),
		same("fraction of the smallest unit", "0.5K", "0.00048828125"),
		differ("decimal multiple", "1000G", "1T"),
		differ("no unit in one of several terms", "1G512", "1536M"),
		differ("digit groups", "1 000", "1"),
	})
}
