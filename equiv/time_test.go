package equiv_test

import (
	"testing"
	"time"

	"github.com/tfschemakit/tfschemakit/equiv"
	"github.com/tfschemakit/tfschemakit/internal/testkit/formtest"
)

var timePairs = []formtest.Pair{
	same("zero offset", "2031-05-06T07:08:09Z", "2031-05-06T07:08:09+00:00"),
	same("zero milliseconds", "2031-05-06T07:08:09.000Z", "2031-05-06T07:08:09Z"),
	same("padded fraction", "2031-05-06T07:08:09.500000Z", "2031-05-06T07:08:09.5Z"),
	same("two offsets", "2031-05-06T12:38:09+05:30", "2031-05-06T02:08:09-05:00"),
	same("leap day", "2032-02-29T23:30:00Z", "2032-03-01T00:30:00+01:00"),
	same("fraction and offset", "2031-05-06T07:08:09.120+00:00", "2031-05-06T07:08:09.12Z"),
	same("blank and offset without colon", "2031-05-06 07:08:09+0000", "2031-05-06t07:08:09z"),
	same("whole tens of seconds", "2031-05-06T07:08:10.0Z", "2031-05-06T07:08:10Z"),
	differ("same clock, other zone", "2031-05-06T07:08:09Z", "2031-05-06T07:08:09+02:00"),
	differ("parse failure is not zero time", "0001-01-01T00:00:00Z", "tomorrow"),
	differ("invalid date must not roll over", "2031-03-02T00:00:00Z", "2031-02-30T00:00:00Z"),
	differ("both unparseable", "today", "tomorrow"),
	differ("below a nanosecond", "2031-05-06T07:08:09.0000000001Z", "2031-05-06T07:08:09Z"),
	differ("no offset", "2031-05-06T07:08:09", "2031-05-06T07:08:09Z"),
	differ("date alone", "2031-05-06", "2031-05-06T00:00:00Z"),
	differ("year past 9999 in UTC", "9999-12-31T23:00:00-02:00", "9999-12-31T22:00:00-03:00"),
}

func TestTime(t *testing.T) { formtest.Form(t, equiv.Time, timePairs) }

func FuzzTime(f *testing.F) { formtest.Fuzz(f, equiv.Time, timePairs) }

var durationPairs = []formtest.Pair{
	same("zero seconds", "15m0s", "15m"),
	same("other unit", "120s", "2m"),
	same("carried to hours", "2h0m0s", "120m0s"),
	same("fraction", "1h30m0s", "1.5h"),
	same("sub-second", "500ms", "0.5s"),
	same("ISO 8601 syntax", "PT2H", "PT120M"),
	same("week", "168h0m0s", "168h"),
	same("millisecond", "0.001s", "1ms"),
	same("Go against ISO 8601", "90m", "PT1H30M"),
	same("weeks", "P1W", "P7D"),
	same("years", "P1Y2DT0,5H", "P12M2DT30M"),
	same("zeros", "0", "-P0D"),
	same("negative", "-90s", "-1.5m"),
	same("leading zero is not octal", "010m", "+10m"),
	same("micro signs", "1µs", "1us"),
	differ("minute against millisecond", "1m", "1ms"),
	differ("fraction lost", "1s", "1.4s"),
	differ("parse failure is not zero", "0s", "never"),
	differ("ISO 8601 month against minute", "P1M", "PT1M"),
	differ("sign", "1s", "-1s"),
	differ("below a nanosecond", "1s", "1.0000000001s"),
	differ("beyond int64", "3000000h", "3000001h"),
	differ("a day is not always 24 hours", "P1D", "PT24H"),
	differ("month against days", "P1M", "P30D"),
	differ("no unit", "60", "60s"),
	differ("no parts", "P", "PT"),
	differ("empty against zero", "", "0s"),
}

func TestDuration(t *testing.T) { formtest.Form(t, equiv.Duration, durationPairs) }

func FuzzDuration(f *testing.F) { formtest.Fuzz(f, equiv.Duration, durationPairs, agreesWithGo) }

func agreesWithGo(t *testing.T, s, canonical string) {
	want, err := time.ParseDuration(s)
	if err != nil {
		return
	}
	// Go rounds each part to a nanosecond.
	if got, err := time.ParseDuration(canonical); err == nil && (got-want).Abs() > time.Duration(len(s)) {
		t.Errorf("%q is %v, but %q is %v", s, want, canonical, got)
	}
}

func TestTimeTo(t *testing.T) {
	formtest.Form(t, equiv.TimeTo(time.Minute), []formtest.Pair{
		same("seconds cut", "2031-05-06T07:08:00Z", "2031-05-06T09:08:59.9+02:00"),
		differ("never rounded up", "2031-05-06T07:09:00Z", "2031-05-06T07:08:59.9Z"),
		differ("both unparseable", "today", "tomorrow"),
	})
}
