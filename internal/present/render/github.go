package render

import (
	"bufio"
	"fmt"
	"path"
	"strings"

	"gasctl/diag"
	"gasctl/internal/explain"
	"gasctl/internal/results"
)

// writeGitHub writes the workflow commands that make GitHub Actions annotate a pull request.
func writeGitHub(w *bufio.Writer, result *results.Result, options Options) error {
	data := strings.NewReplacer("%", "%25", "\r", "%0D", "\n", "%0A")
	property := strings.NewReplacer("%", "%25", "\r", "%0D", "\n", "%0A", ":", "%3A", ",", "%2C")
	found := append(checkDiagnostics(result.Checks), result.Diagnostics...)
	for i := range found {
		d := &found[i]
		fmt.Fprintf(w, "::%s ", d.Severity)
		if file := repositoryFile(d, options); file != "" {
			fmt.Fprintf(w, "file=%s,", property.Replace(file))
			if d.Pos.Line > 0 {
				fmt.Fprintf(w, "line=%d,", d.Pos.Line)
			}
			if d.Pos.Column > 0 {
				fmt.Fprintf(w, "col=%d,", d.Pos.Column)
			}
		}
		text := annotation(d, options)
		if line := explain.Line(d.Code, options.Language); line != "" {
			text += "\n" + options.Language.Translate("explanation: ") + line
		}
		fmt.Fprintf(w, "title=%s::%s\n", d.Code, data.Replace(text))
	}
	return nil
}

// repositoryFile is a diagnostic's file from the root of the repository, or "" if it is about a flag.
func repositoryFile(d *diag.Diagnostic, options Options) string {
	if file := d.Pos.File(); file != "" && !strings.HasPrefix(file, "--") {
		return path.Join(options.Folder, file)
	}
	return ""
}

// annotation is the text of a diagnostic for a CI server. It starts with the place, because a log
// shows the text alone, and because these tools know lines but not cells.
func annotation(d *diag.Diagnostic, options Options) string {
	text, place := Printable(d.Message), d.Pos.String()
	if file := repositoryFile(d, options); file != "" {
		place = file + strings.TrimPrefix(place, d.Pos.File())
	}
	if place != "" {
		text = Printable(place) + ": " + text
	}
	if d.Help != "" {
		text += "\nhelp: " + Printable(d.Help)
	}
	return text
}
