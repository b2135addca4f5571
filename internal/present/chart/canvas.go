package chart

import (
	"fmt"
	"html/template"
	"math"
	"strconv"
	"strings"

	"github.com/mattn/go-runewidth"

	"gasctl/internal/locale"
)

// Sizes, in pixels.
const (
	defaultWidth  = 380
	maxWidth      = 720 // that a drawing should be, to fit beside the fields on a small screen
	defaultHeight = 210
	letterWidth   = 6.3 // the usual width of a Latin letter; a Chinese one has twice that
	plotMargin    = 12  // around a plot
	footer        = 36  // below a plot, for its axis
	longestLabel  = 170 // beside a plot; a longer one is shortened
)

// A canvas collects the elements of one SVG. Classes come from this package alone. Any other text
// passes through text or shape, which escape it.
type canvas struct {
	language      locale.Language
	width, height float64
	body          strings.Builder
	legend        []Key
}

func (c *canvas) svg(title string) template.HTML {
	return template.HTML(fmt.Sprintf(`<svg viewBox="0 0 %[1]s %[2]s" width="%[1]s" style="--width:%[1]spx" role="img" aria-label="%[3]s">%[4]s</svg>`,
		pixels(c.width), pixels(c.height), template.HTMLEscapeString(title), c.body.String()))
}

// shape adds an element, and the tip that shows when the pointer rests on it.
func (c *canvas) shape(element, class, attributes, tip string) {
	fmt.Fprintf(&c.body, `<%s class="%s" %s`, element, class, attributes)
	if tip == "" {
		c.body.WriteString("/>")
		return
	}
	fmt.Fprintf(&c.body, "><title>%s</title></%s>", template.HTMLEscapeString(tip), element)
}

func (c *canvas) text(class string, x, y float64, text string) {
	fmt.Fprintf(&c.body, `<text class="%s" x="%s" y="%s">%s</text>`, class, pixels(x), pixels(y), template.HTMLEscapeString(text))
}

// label is text that is shortened to a width. Its tip then has all of it.
func (c *canvas) label(class string, x, y float64, text string, width float64) {
	short := shortened(text, width)
	if short == text {
		c.text(class, x, y, text)
		return
	}
	fmt.Fprintf(&c.body, `<text class="%s short" x="%s" y="%s">%s<title>%s</title></text>`,
		class, pixels(x), pixels(y), template.HTMLEscapeString(short), template.HTMLEscapeString(text))
}

// shortened cuts a text that is too wide. A number and its title lose their end. Any other text loses
// its middle, because names that are alike, such as loadouts, often differ at their ends.
func shortened(text string, width float64) string {
	const ellipsisWidth = 2 // in most fonts
	whole := widths.StringWidth(text)
	room := int(width/letterWidth+1e-9) - ellipsisWidth
	switch {
	case whole <= room+ellipsisWidth:
		return text
	case strings.HasSuffix(text, "…") || text[0] >= '0' && text[0] <= '9' && !strings.ContainsAny(text, "+,"):
		return strings.TrimSpace(widths.Truncate(text, room, "")) + "…"
	}
	head := widths.Truncate(text, room-room/3, "")
	tail := widths.TruncateLeft(text, whole-(room-widths.StringWidth(head)), "")
	return strings.TrimSpace(head) + "…" + strings.TrimSpace(tail)
}

func (c *canvas) rect(class string, x, y, width, height float64, tip string) {
	c.shape("rect", class, box(x, y, width, height), tip)
}

func box(x, y, width, height float64) string {
	return fmt.Sprintf(`x="%s" y="%s" width="%s" height="%s"`, pixels(x), pixels(y), pixels(max(0, width)), pixels(max(0, height)))
}

func (c *canvas) dot(class string, x, y, radius float64, tip string) {
	c.shape("circle", class, fmt.Sprintf(`cx="%s" cy="%s" r="%s"`, pixels(x), pixels(y), pixels(radius)), tip)
}

// path joins points, which are given as x, y, x, y and so on.
func (c *canvas) path(class, tip string, at ...float64) {
	numbers := make([]string, len(at))
	for i, x := range at {
		numbers[i] = pixels(x)
	}
	c.shape("path", class, `d="M`+strings.Join(numbers, " ")+`"`, tip)
}

// key adds an entry to the legend, once.
func (c *canvas) key(class, name string) {
	for _, key := range c.legend {
		if key == (Key{class, name}) {
			return
		}
	}
	c.legend = append(c.legend, Key{class, name})
}

// translatedKey is key for a word of this package.
func (c *canvas) translatedKey(class string, name locale.Message) { c.key(class, name.In(c.language)) }

func pixels(x float64) string { return strconv.FormatFloat(math.Round(10*x)/10, 'f', -1, 64) }

var widths = runewidth.Condition{StrictEmojiNeutral: true}

// textWidth is about how wide a text is. Only the browser knows the font.
func textWidth(text string) float64 { return letterWidth * float64(widths.StringWidth(text)) }

// Colours is how many series have a colour of their own. Later ones repeat them, with a dashed line.
const Colours = 8

func colour(series int) string {
	class := "c" + strconv.Itoa(series%Colours)
	if series >= Colours {
		class += " again"
	}
	return class
}
