package render

import (
	"bufio"
	"encoding/xml"

	"gasctl/diag"
	"gasctl/internal/results"
)

// checkDiagnostics gives the checks that have not passed.
func checkDiagnostics(checks []results.Check) (found diag.Diagnostics) {
	for i := range checks {
		c := &checks[i]
		d := diag.Diagnostic{Severity: diag.Error, Code: diag.MissedTarget, Message: c.Group + ": " + c.Message, Pos: c.Pos}
		if c.Undecided {
			d.Severity, d.Code = diag.Warning, diag.UnclearTarget
		}
		if c.Failed || c.Undecided {
			found = append(found, d)
		}
	}
	return found
}

type junitCounts struct {
	Name     string `xml:"name,attr"`
	Tests    int    `xml:"tests,attr"`
	Failures int    `xml:"failures,attr"`
	Errors   int    `xml:"errors,attr"`
	Skipped  int    `xml:"skipped,attr"`
}

type junitReport struct {
	XMLName xml.Name `xml:"testsuites"`
	junitCounts
	Suites []junitSuite `xml:"testsuite"`
}

type junitSuite struct {
	junitCounts
	Cases []junitCase `xml:"testcase"`
}

type junitCase struct {
	Name    string        `xml:"name,attr"`
	Class   string        `xml:"classname,attr"`
	File    string        `xml:"file,attr,omitempty"`
	Line    int32         `xml:"line,attr,omitempty"`
	Failure *junitMessage `xml:"failure"`
	Skipped *junitMessage `xml:"skipped"`
}

type junitMessage struct {
	Message string `xml:"message,attr"`
	Text    string `xml:",chardata"`
}

// writeJUnit writes a suite for each group of checks. One that is undecided counts as skipped.
func writeJUnit(w *bufio.Writer, result *results.Result, options Options) error {
	report := junitReport{junitCounts: junitCounts{Name: "gasctl"}}
	for i := range result.Checks {
		c := &result.Checks[i]
		if i == 0 || c.Group != result.Checks[i-1].Group {
			report.Suites = append(report.Suites, junitSuite{junitCounts: junitCounts{Name: c.Group}})
		}
		suite := &report.Suites[len(report.Suites)-1]
		next := junitCase{Name: c.Name, Class: c.Group, File: repositoryFile(&diag.Diagnostic{Pos: c.Pos}, options), Line: c.Pos.Line}
		message := &junitMessage{Message: c.Message, Text: c.Pos.String() + ": " + c.Message}
		suite.Tests, report.Tests = suite.Tests+1, report.Tests+1
		if c.Failed {
			next.Failure, suite.Failures, report.Failures = message, suite.Failures+1, report.Failures+1
		} else if c.Undecided {
			next.Skipped, suite.Skipped, report.Skipped = message, suite.Skipped+1, report.Skipped+1
		}
		suite.Cases = append(suite.Cases, next)
	}
	w.WriteString(xml.Header)
	encoder := xml.NewEncoder(w)
	encoder.Indent("", "  ")
	err := encoder.Encode(report)
	w.WriteByte('\n')
	return err
}
