package render

import (
	"crypto/sha256"
	_ "embed" // for the page's template, style and script
	"encoding/base64"
	"html/template"
	"io"

	"gasctl/internal/locale"
	"gasctl/internal/present/chart"
)

// A Page is an HTML file that needs nothing beside it.
type Page struct {
	Language locale.Language
	Title    string
	Body     template.HTML
	Style    template.CSS // after the style of tables and charts
	Script   template.JS
}

// Write writes the page. Its policy lets a browser run only its script and the one that sorts
// tables, and connect only to the server that the page came from.
func (p Page) Write(w io.Writer) error {
	p.Style = template.CSS(htmlStyle+chart.Style) + p.Style
	page, err := fill(p.Language, "page", struct {
		Page
		SortScript     template.JS
		Hash, SortHash string
	}{p, template.JS(sortScript), scriptHash(string(p.Script)), scriptHash(sortScript)})
	if err == nil {
		_, err = io.WriteString(w, string(page))
	}
	return err
}

func scriptHash(script string) string {
	hash := sha256.Sum256([]byte(script))
	return base64.StdEncoding.EncodeToString(hash[:])
}
