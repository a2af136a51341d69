package equiv

import (
	"errors"
	"regexp"
	"slices"
	"strings"
	"time"

	"github.com/tfschemakit/tfschemakit/internal/errlist"
	"github.com/tfschemakit/tfschemakit/internal/parse"
)

var (
	errLayout        = errors.New("not an RFC 3339 time, and not in one of the layouts")
	errAmbiguousTime = errors.New("the time does not identify exactly one instant")

	// time.Parse truncates a fraction to nine digits.
	subnanosecondDigit = regexp.MustCompile(`[.,]\d{9}0*[1-9]`)

	isoLayouts = []string{
		"15:04:05.999999999", "15:04",
		"2006-01-02T15:04:05.999999999", "2006-01-02T15:04",
		time.DateTime, "2006-01-02 15:04", time.DateOnly,
	}
)

// TimeIn returns [Time] for an API that also accepts times without an offset, dates or
// times of day. A string is an RFC 3339 time, or has one of layouts, as defined by
// [time.Parse]. Without an offset it is in location, and a date is its midnight. With no
// layouts, it accepts ISO 8601 dates, times of day and both, with optional seconds.
//
//	with time.UTC and no layouts:
//	equal:     "2031-05-06", "2031-05-06 00:00" and "2031-05-06T02:00:00+02:00"; "4:00" and "04:00:00"
//	different: "04:00" and "2031-05-06T04:00:00Z"
//
// The canonical string has the first layout that represents the instant exactly, or
// else is that of [Time]. The form returns an error for:
//
//   - A local time that a clock change skips or repeats.
//   - A string that two layouts parse as different instants.
//   - A zone abbreviation that location does not define, or a weekday that contradicts the date.
//   - A fraction finer than a nanosecond.
//
// TimeIn panics if location is nil or a layout has no element of the reference time.
func TimeIn(location *time.Location, layouts ...string) Form {
	var errs errlist.List
	if location == nil {
		errs.Addf("location is nil; pass one such as time.UTC")
	}
	for _, layout := range layouts {
		if time.Unix(0, 0).UTC().Format(layout) == layout {
			errs.Addf("layout %q has no element of the reference time; write one such as %q", layout, time.DateTime)
		}
	}
	errs.Panic("equiv.TimeIn")
	if len(layouts) == 0 {
		layouts = isoLayouts
	}
	return localTimeFormat{location, slices.Clone(layouts)}.normalize
}

type localTimeFormat struct {
	location *time.Location
	layouts  []string
}

func (f localTimeFormat) normalize(s string) (string, error) {
	instant, err := f.parseInstant(parse.TrimSpace(s))
	if err != nil {
		return "", err
	}
	for _, layout := range f.layouts {
		formatted := parse.TrimSpace(instant.In(f.location).Format(layout))
		if parsed, err := f.parseInstant(formatted); err == nil && parsed.Equal(instant) {
			return formatted, nil
		}
	}
	return Time(instant.UTC().Format(time.RFC3339Nano))
}

func (f localTimeFormat) parseInstant(s string) (time.Time, error) {
	if subnanosecondDigit.MatchString(s) {
		return time.Time{}, errAmbiguousTime
	}
	if instant, _, err := parseTime(s); err == nil {
		return instant, nil
	}
	var instants []time.Time
	for _, layout := range f.layouts {
		parsed, err := time.ParseInLocation(layout, s, f.location)
		if err != nil {
			continue
		}
		parsed, ok := applyWeekday(parsed, layout, s)
		if !ok || !f.isZoneResolved(parsed, layout, s) {
			return time.Time{}, errAmbiguousTime
		}
		instants = append(instants, parsed)
	}
	switch len(slices.CompactFunc(instants, time.Time.Equal)) {
	case 0:
		return time.Time{}, errLayout
	case 1:
		return instants[0], nil
	}
	return time.Time{}, errAmbiguousTime
}

// applyWeekday compensates for time.Parse, which discards the weekday. Without a date,
// as in "Tue 04:00", the weekday selects a day in the second week of year 0, so that no
// weekday equals a time of day, which is on the first day.
func applyWeekday(parsed time.Time, layout, s string) (result time.Time, ok bool) {
	if !strings.Contains(layout, "Mon") {
		return parsed, true
	}
	hasWeekdayOf := func(t time.Time) bool { return strings.Contains(strings.ToLower(s), strings.ToLower(t.Format("Mon"))) }
	if parsed.Year() != 0 || parsed.YearDay() != 1 {
		return parsed, hasWeekdayOf(parsed)
	}
	for dayCount := 7; dayCount < 14; dayCount++ {
		if day := parsed.AddDate(0, 0, dayCount); hasWeekdayOf(day) {
			return day, true
		}
	}
	return parsed, false
}

// isZoneResolved reports whether s determines the offset of parsed. Where it does not,
// time.ParseInLocation chooses one without an error.
func (f localTimeFormat) isZoneResolved(parsed time.Time, layout, s string) bool {
	if strings.Contains(layout, "-07") || strings.Contains(layout, "Z07") {
		return true
	}
	if strings.Contains(layout, "MST") {
		abbreviation, _ := parsed.Zone()
		return parsed.Location() == f.location || abbreviation == "UTC" || abbreviation == "GMT"
	}
	// A skipped local time is parsed as another one.
	wallClock, _ := time.Parse(layout, s) // s has this layout
	if wallClock.Format(time.TimeOnly) != parsed.Format(time.TimeOnly) {
		return false
	}
	if wallClock.Year() > 0 && wallClock.Day() != parsed.Day() { // a whole day was skipped
		return false
	}
	// A repeated local time also exists under the offset of the previous or next day.
	_, offset := parsed.Zone()
	for _, shift := range []time.Duration{-24 * time.Hour, 24 * time.Hour} {
		_, otherOffset := parsed.Add(shift).Zone()
		_, offsetThen := parsed.Add(time.Duration(offset-otherOffset) * time.Second).Zone()
		if otherOffset != offset && offsetThen == otherOffset {
			return false
		}
	}
	return true
}
