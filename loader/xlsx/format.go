package xlsx

import (
	"math"
	"regexp"
	"strconv"
	"strings"
	"time"

	"github.com/xuri/excelize/v2"

	"gasctl/loader/cell"
)

// A numberFormat is what a cell's style makes of a number.
type numberFormat struct {
	form cell.Form

	// How a time of day is shown. A text column takes 9:30 as it is shown, and not as 09:30:00.
	shortHour, noSeconds bool
}

// numberFormats returns the format of each cell style.
func numberFormats(book *excelize.File) []numberFormat {
	if book.Styles == nil || book.Styles.CellXfs == nil || len(book.Styles.CellXfs.Xf) == 0 {
		return []numberFormat{{form: cell.Number}}
	}
	codes := map[int]string{20: "h:mm", 21: "h:mm:ss"}
	if book.Styles.NumFmts != nil {
		for _, format := range book.Styles.NumFmts.NumFmt {
			codes[format.NumFmtID] = format.FormatCode
		}
	}
	custom := map[int]numberFormat{}
	for id, code := range codes {
		code = strings.ToLower(code)
		custom[id] = numberFormat{customForm(code), strings.HasPrefix(code, "h:mm"), strings.Contains(code, "h:mm") && !strings.Contains(code, ":s")}
	}
	var formats []numberFormat
	for _, style := range book.Styles.CellXfs.Xf {
		id := 0
		if style.NumFmtID != nil {
			id = *style.NumFmtID
		}
		format, found := custom[id]
		if !found {
			format.form = builtInForm(id)
		}
		formats = append(formats, format)
	}
	return formats
}

// builtInForm knows the formats that a workbook gives by number alone, the East Asian and Thai ones too.
func builtInForm(id int) cell.Form {
	in := func(first, last int) bool { return first <= id && id <= last }
	switch {
	case in(14, 22), in(27, 36), in(45, 47), in(50, 58), in(71, 81):
		return cell.Date
	case in(9, 10), in(67, 68):
		return cell.Percent
	case in(3, 8), in(37, 44), in(61, 62):
		return cell.Thousands
	}
	return cell.Number
}

var (
	// What a format shows as it is, and its colours, locales and conditions; but not the [h] of a duration.
	decoration = regexp.MustCompile(`"[^"]*"|[\\_*!].|\[[^\]]*[^\]hms][^\]]*\]|general|standard`)
	grouping   = regexp.MustCompile(`[0#?],[0#?]`)
)

func customForm(code string) cell.Form {
	switch code = decoration.ReplaceAllString(strings.ToLower(code), ""); {
	case strings.ContainsAny(code, "ymdhs"):
		return cell.Date
	case strings.Contains(code, "%"):
		return cell.Percent
	case grouping.MatchString(code):
		return cell.Thousands
	}
	return cell.Number
}

// dateText writes a date cell's count of days in ISO 8601, or a time as it is shown. A count that is
// no day of the calendar gives text that no date column takes.
func (f numberFormat) dateText(stored string, date1904 bool) string {
	const (
		secondsInDay = 24 * 60 * 60
		lastDay      = 2958465 // 9999-12-31
		leapDay1900  = 60      // Excel counts a 29 February 1900, which there never was
	)
	days, err := strconv.ParseFloat(stored, 64)
	if err != nil || !(days >= 0 && days < lastDay+1) {
		return "day " + stored
	}
	start := time.Date(1899, time.December, 30, 0, 0, 0, 0, time.UTC)
	switch {
	case date1904:
		start = time.Date(1904, time.January, 1, 0, 0, 0, 0, time.UTC)
	case days < leapDay1900:
		start = start.AddDate(0, 0, 1)
	case days < leapDay1900+1:
		return "1900-02-29"
	}
	seconds := int64(math.Round(days * secondsInDay))
	moment := time.Unix(start.Unix()+seconds, 0).UTC()
	switch {
	case days < 1:
		clock := moment.Format(time.TimeOnly)
		if f.noSeconds {
			clock = strings.TrimSuffix(clock, ":00")
		}
		if f.shortHour {
			clock = strings.TrimPrefix(clock, "0")
		}
		return clock
	case seconds%secondsInDay == 0:
		return moment.Format(time.DateOnly)
	}
	return moment.Format("2006-01-02T15:04:05")
}
