package equiv_test

import (
	"testing"
	"time"
	_ "time/tzdata"

	"github.com/tfschemakit/tfschemakit/equiv"
	"github.com/tfschemakit/tfschemakit/internal/testkit/formtest"
)

func loadBerlin(t *testing.T) *time.Location {
	t.Helper()
	location, err := time.LoadLocation("Europe/Berlin")
	if err != nil {
		t.Fatal(err)
	}
	return location
}

func TestTimeIn(t *testing.T) {
	formtest.Form(t, equiv.TimeIn(loadBerlin(t)), []formtest.Pair{
		same("summer time", "2031-07-01T10:00:00Z", "2031-07-01T12:00:00"),
		same("standard time", "2031-01-01T11:00:00Z", "2031-01-01 12:00"),
		same("date", "2030-12-31T23:00:00Z", "2031-01-01\n"),
		same("time of day", "04:00:00", "4:00"),
		same("fraction", "2031-01-01T11:00:00.5Z", "2031-01-01 12:00:00.500000000000"),
		same("repeated hour with offsets", "2031-10-26T02:30:00+01:00", "2031-10-26T01:30:00Z"),
		same("after the repeated hour", "2031-10-26T03:00", "2031-10-26T02:00:00Z"),
		differ("local time against UTC", "2031-07-01T12:00:00Z", "2031-07-01T12:00:00"),
		differ("seconds", "04:00:01", "04:00"),
		differ("time of day against a dated time", "04:00", "2031-01-01T04:00"),
		differ("skipped time against the hour after", "2031-03-30T02:30", "2031-03-30T03:30"),
		differ("skipped time against the hour before", "2031-03-30T02:30", "2031-03-30T01:30"),
		differ("repeated time against its first instant", "2031-10-26T02:30", "2031-10-26T00:30:00Z"),
		differ("repeated time against its second instant", "2031-10-26T02:30", "2031-10-26T01:30:00Z"),
		differ("finer than a nanosecond", "04:00:00.0000000001", "04:00:00"),
		differ("invalid date", "2031-02-30", "2031-03-02"),
		differ("empty string", "", "00:00"),
	})
}

func TestTimeInWithLayouts(t *testing.T) {
	formtest.Form(t, equiv.TimeIn(loadBerlin(t), "Mon 15:04", "01/02/2006", "02/01/2006", time.RFC1123, time.Kitchen), []formtest.Pair{
		same("weekday", "Tue 04:00", "tue 4:00"),
		same("only one layout parses", "12/31/2031", "31/12/2031"),
		same("abbreviation of the location", "Wed, 01 Jan 2031 12:00:00 CET", "Wed, 01 Jan 2031 11:00:00 GMT"),
		differ("another weekday", "Tue 04:00", "Wed 04:00"),
		differ("weekday against time of day", "Sat 04:00", "4:00AM"),
		differ("weekday contradicts the date", "Thu, 01 Jan 2031 12:00:00 CET", "Wed, 01 Jan 2031 12:00:00 CET"),
		differ("two layouts disagree", "01/02/2031", "2031-01-02T00:00:00+01:00"),
		differ("unknown abbreviations", "Wed, 01 Jan 2031 12:00:00 PST", "Wed, 01 Jan 2031 12:00:00 EST"),
		differ("layout that is not listed", "2031-12-31", "12/31/2031"),
	})
}
