package equiv

import (
	"errors"
	"regexp"
	"strings"
	"time"

	"github.com/tfschemakit/tfschemakit/internal/parse"
)

var (
	errTime     = errors.New("not an RFC 3339 time such as 2031-05-06T07:08:09Z")
	timePattern = regexp.MustCompile(`^(\d{4}-\d\d-\d\d)[T ](\d\d:\d\d:\d\d)(\.\d+)?(Z|[-+](?:[01]\d|2[0-3]):?[0-5]\d)$`)
)

// Time compares RFC 3339 times as instants, to every digit of the fraction. A time
// without an offset does not parse (see [TimeIn]), nor does a leap second or a year outside
// 0 to 9999. The canonical string is in UTC, so do not use it
// where the offset itself matters, as in a schedule that follows local time.
//
//	equal:     "2031-05-06T09:08:09.500+02:00", "2031-05-06 07:08:09.5+0000" and "2031-05-06T07:08:09.5Z"
//	different: "2031-05-06T07:08:09.001Z" and "2031-05-06T07:08:09Z"; "2031-05-06" and its midnight
func Time(s string) (string, error) {
	t, fraction, err := parseTime(s)
	if err != nil {
		return "", err
	}
	return t.Format("2006-01-02T15:04:05") + strings.TrimSuffix(strings.TrimRight(fraction, "0"), ".") + "Z", nil
}

// TimeTo returns [Time] for an API that cuts times short: it rounds them down to a
// multiple of precision, in UTC. It panics unless precision is positive.
//
//	with time.Minute: "2031-05-06T07:08:59Z" equals "2031-05-06T07:08:00Z", but not "2031-05-06T07:09:00Z"
func TimeTo(precision time.Duration) Form {
	if precision <= 0 {
		panic("equiv.TimeTo: the precision must be positive")
	}
	return func(s string) (string, error) {
		t, _, err := parseTime(s)
		if t = t.Truncate(precision); err != nil || t.Year() < 0 {
			return "", errTime
		}
		return t.Format(time.RFC3339Nano), nil
	}
}

// parseTime also returns the fraction as written, since t holds only nine digits.
func parseTime(s string) (t time.Time, fraction string, err error) {
	match := timePattern.FindStringSubmatch(strings.ToUpper(parse.TrimSpace(s)))
	if match == nil {
		return time.Time{}, "", errTime
	}
	date, clock, fraction, offset := match[1], match[2], match[3], strings.Replace(match[4], ":", "", 1)
	t, err = time.Parse("2006-01-02 15:04:05Z0700", date+" "+clock+fraction+offset)
	if t = t.UTC(); err != nil || t.Year() < 0 || t.Year() > 9999 {
		return time.Time{}, "", errTime
	}
	return t, fraction, nil
}
