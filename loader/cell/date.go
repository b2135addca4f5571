package cell

import (
	"math"
	"regexp"
	"strconv"
	"strings"
	"time"

	"gasctl/diag"
)

var (
	yearFirst = regexp.MustCompile(`^(\d{4})(?:\s*[-/.年]\s*(\d\d?)\s*[-/.月]\s*(\d\d?)\s*日?|(\d\d)(\d\d))` +
		`(?:[T ]\s*(\d\d?:\d\d(?::\d\d(?:\.\d+)?)?)\s*(Z|[-+]\d\d(?::?\d\d)?)?)?$`)
	yearLast = regexp.MustCompile(`^\d\d?[-/.]\d\d?[-/.]\d\d(\d\d)?([T ].*)?$`)
)

const secondsInDay = 24 * 60 * 60

// Date reads a date cell, or text with the year first, as days since 1970-01-01.
func (c Cell) Date() (int32, *Fault) {
	days, clock, _, fault := c.day()
	if fault == nil && strings.Trim(clock, "0:.") != "" {
		return 0, Faultf(diag.WrongType, "has a time of day (%s), but a `date` has no time", clock).
			WithHelp("leave the time out, or make this a `datetime` column")
	}
	return days, fault
}

// DateTime reads a date with or without a time of day, as the nearest second since 1970-01-01T00:00:00.
func (c Cell) DateTime() (int64, *Fault) {
	const first, last = -62135596800, 253402300799 // of the years 1 to 9999
	days, clock, zone, fault := c.day()
	if fault != nil {
		return 0, fault
	}
	if zone != "" && c.Form != Date {
		return 0, Faultf(diag.Ambiguous, "is %s, which has a time zone, but a `datetime` has no time zone", c.Shown()).
			WithHelp("write the time as the game should read it, without " + zone)
	}
	var parts [3]float64
	for i, text := range strings.Split(clock, ":") {
		parts[i], _ = strconv.ParseFloat(text, 64)
	}
	seconds := int64(days)*secondsInDay + int64(math.Round(parts[0]*3600+parts[1]*60+parts[2]))
	if parts[0] >= 24 || parts[1] >= 60 || parts[2] >= 60 || seconds < first || seconds > last {
		return 0, Faultf(diag.WrongType, "is %s, which is not a valid date and time", c.Shown())
	}
	return seconds, nil
}

// day returns a date's days since 1970-01-01, and the time and the time zone that follow it, if any.
func (c Cell) day() (days int32, clock, zone string, fault *Fault) {
	text := narrow(Trim(c.Text))
	if day, err := time.Parse(time.DateOnly, text); err == nil {
		return int32(day.Unix() / secondsInDay), "", "", nil
	}
	parts := yearFirst.FindStringSubmatch(text)
	switch {
	case c.Broken() != nil:
		return 0, "", "", c.Broken()
	case parts == nil && yearLast.MatchString(text):
		return 0, "", "", Faultf(diag.Ambiguous, "is %s, which could be day/month or month/day", c.Shown()).
			WithHelp("write the year first: 2027-03-04")
	case parts == nil:
		return 0, "", "", Faultf(diag.WrongType, "must be a date, but is %s", c.Shown()).
			WithHelp("write it as 2027-03-04, or format the cell as a date")
	}
	year, _ := strconv.Atoi(parts[1])
	month, _ := strconv.Atoi(parts[2] + parts[4])
	dayOfMonth, _ := strconv.Atoi(parts[3] + parts[5])
	day := time.Date(year, time.Month(month), dayOfMonth, 0, 0, 0, 0, time.UTC)
	if int(day.Month()) != month || day.Day() != dayOfMonth {
		return 0, "", "", Faultf(diag.WrongType, "is %s, which is not a valid date", c.Shown())
	}
	return int32(day.Unix() / secondsInDay), parts[6], parts[7], nil
}
