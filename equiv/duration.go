package equiv

import (
	"errors"
	"math/big"
	"regexp"
	"strings"

	"github.com/tfschemakit/tfschemakit/internal/parse"
)

const maxDurationBytes = 100

var (
	errDuration = errors.New("not a duration such as 1h30m or PT90M, of at most 100 bytes")

	goDurationPart = regexp.MustCompile(`^(\d+\.?\d*|\.\d+)(ns|us|µs|μs|ms|s|m|h)`)
	isoDuration    = regexp.MustCompile(`^P(?:(\d+)Y)?(?:(\d+)M)?(?:(\d+)W)?(?:(\d+)D)?` +
		`(?:T(?:(\d+(?:\.\d+)?)H)?(?:(\d+(?:\.\d+)?)M)?(?:(\d+(?:\.\d+)?)S)?)?$`)

	secondsIn = map[string]*big.Rat{
		"ns": big.NewRat(1, 1e9), "us": big.NewRat(1, 1e6), "µs": big.NewRat(1, 1e6), "μs": big.NewRat(1, 1e6),
		"ms": big.NewRat(1, 1e3), "s": big.NewRat(1, 1), "m": big.NewRat(60, 1), "h": big.NewRat(3600, 1),
	}
)

// A span keeps apart the units that have no fixed ratio: months differ in length,
// and so do days where clocks change.
type span struct{ months, days, seconds big.Rat }

// Duration compares durations in Go or ISO 8601 syntax, exactly. A string of more than
// 100 bytes does not parse.
//
// The canonical string is in seconds, as "5400s", or in ISO 8601 syntax if it has
// days or months. Do not send it to an API that reads only ISO 8601.
//
//	equal:     "1h30m0s", "1.5h", "5400s" and "PT90M"; "P1W" and "P7D"
//	different: "P1D" and "PT24H"; "P1M" and "P30D"; "60" and "60s"; "1d" and "24h"
func Duration(s string) (string, error) {
	s = parse.TrimSpace(s)
	if len(s) > maxDurationBytes {
		return "", errDuration
	}
	unsigned, negative := cutSign(s)
	var d span
	if !d.readISO(unsigned) && !d.readGo(unsigned) {
		return "", errDuration
	}
	if s = d.String(); negative && s != "0s" {
		s = "-" + s
	}
	if len(s) > maxDurationBytes {
		return "", errDuration
	}
	return s, nil
}

func cutSign(s string) (unsigned string, isNegative bool) {
	if unsigned, isNegative = strings.CutPrefix(s, "-"); isNegative {
		return unsigned, true
	}
	return strings.TrimPrefix(s, "+"), false
}

// readGo replaces time.ParseDuration, which rounds through float64.
func (d *span) readGo(s string) bool {
	if s == "0" {
		return true
	}
	for {
		part := goDurationPart.FindStringSubmatch(s)
		if part == nil {
			return false
		}
		addProduct(&d.seconds, part[1], secondsIn[part[2]])
		if s = s[len(part[0]):]; s == "" {
			return true
		}
	}
}

func (d *span) readISO(s string) bool {
	parts := isoDuration.FindStringSubmatch(strings.ReplaceAll(s, ",", "."))
	if parts == nil || s == "P" || strings.HasSuffix(s, "T") {
		return false
	}
	addProduct(&d.months, parts[1], big.NewRat(12, 1))
	addProduct(&d.months, parts[2], big.NewRat(1, 1))
	addProduct(&d.days, parts[3], big.NewRat(7, 1))
	addProduct(&d.days, parts[4], big.NewRat(1, 1))
	addProduct(&d.seconds, parts[5], secondsIn["h"])
	addProduct(&d.seconds, parts[6], secondsIn["m"])
	addProduct(&d.seconds, parts[7], secondsIn["s"])
	return true
}

// addProduct adds number times unit to total. A number that is absent adds nothing.
func addProduct(total *big.Rat, number string, unit *big.Rat) {
	if n, ok := new(big.Rat).SetString(number); ok {
		total.Add(total, n.Mul(n, unit))
	}
}

func (d *span) String() string {
	digits, _ := d.seconds.FloatPrec()
	seconds := d.seconds.FloatString(digits)
	if d.months.Sign() == 0 && d.days.Sign() == 0 {
		return seconds + "s"
	}
	text := "P"
	if d.months.Sign() != 0 {
		text += d.months.RatString() + "M"
	}
	if d.days.Sign() != 0 {
		text += d.days.RatString() + "D"
	}
	if d.seconds.Sign() != 0 {
		text += "T" + seconds + "S"
	}
	return text
}
