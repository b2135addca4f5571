package cell

import (
	"regexp"
	"strconv"
	"strings"
	"time"

	"gasctl/diag"
)

var (
	yearFirst = regexp.MustCompile(`^(\d{4})(?:\s*[-/.年]\s*(\d\d?)\s*[-/.月]\s*(\d\d?)\s*日?|(\d\d)(\d\d))` +
		`(?:[T ]\s*(\d\d?:\d\d(?::\d\d(?:\.\d+)?)?)\s*(?:Z|[-+]\d\d(?::?\d\d)?)?)?$`)
	yearLast = regexp.MustCompile(`^\d\d?[-/.]\d\d?[-/.]\d\d(\d\d)?([T ].*)?$`)
)

// Date reads a date cell, or text with the year first, as days since 1970-01-01.
func (c Cell) Date() (int32, *Fault) {
	const secondsInDay = 24 * 60 * 60
	text := narrow(Trim(c.Text))
	if day, err := time.Parse(time.DateOnly, text); err == nil {
		return int32(day.Unix() / secondsInDay), nil
	}
	parts := yearFirst.FindStringSubmatch(text)
	switch {
	case c.Broken() != nil:
		return 0, c.Broken()
	case parts == nil && yearLast.MatchString(text):
		return 0, Faultf(diag.Ambiguous, "is %s, which is another day in another country", c.Shown()).
			WithHelp("write the year first: 2027-03-04")
	case parts == nil:
		return 0, Faultf(diag.WrongType, "must be a date, but is %s", c.Shown()).
			WithHelp("write it as 2027-03-04, or format the cell as a date")
	case strings.Trim(parts[6], "0:.") != "":
		return 0, Faultf(diag.WrongType, "has a time of day (%s), which a date does not hold", parts[6]).
			WithHelp("leave the time out, or make this a `string` column")
	}
	year, _ := strconv.Atoi(parts[1])
	month, _ := strconv.Atoi(parts[2] + parts[4])
	dayOfMonth, _ := strconv.Atoi(parts[3] + parts[5])
	day := time.Date(year, time.Month(month), dayOfMonth, 0, 0, 0, 0, time.UTC)
	if int(day.Month()) != month || day.Day() != dayOfMonth {
		return 0, Faultf(diag.WrongType, "is %s, which is no day of the calendar", c.Shown())
	}
	return int32(day.Unix() / secondsInDay), nil
}
