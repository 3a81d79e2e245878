package suite

import (
	"encoding/xml"
	"io"
	"strings"

	"github.com/open-policy-agent/opa/v1/tester"
)

type junitSuite struct {
	Name     string      `xml:"name,attr"`
	Tests    int         `xml:"tests,attr"`
	Failures int         `xml:"failures,attr"`
	Errors   int         `xml:"errors,attr"`
	Skipped  int         `xml:"skipped,attr"`
	Seconds  float64     `xml:"time,attr"`
	Cases    []junitCase `xml:"testcase"`
}

type junitCase struct {
	Name    string     `xml:"name,attr"`
	Class   string     `xml:"classname,attr"`
	File    string     `xml:"file,attr"`
	Line    int        `xml:"line,attr"`
	Seconds float64    `xml:"time,attr"`
	Failure *junitNote `xml:"failure"`
	Error   *junitNote `xml:"error"`
	Skipped *junitNote `xml:"skipped"`
}

type junitNote struct {
	Message string `xml:"message,attr"`
	Text    string `xml:",chardata"`
}

// WriteJUnit writes results in the XML that CI servers read, one test suite a file.
func WriteJUnit(out io.Writer, results []*tester.Result) error {
	var report struct {
		XMLName xml.Name      `xml:"testsuites"`
		Suites  []*junitSuite `xml:"testsuite"`
	}
	byFile := map[string]*junitSuite{}
	for _, result := range results {
		file := result.Location.File
		if byFile[file] == nil {
			byFile[file] = &junitSuite{Name: file}
			report.Suites = append(report.Suites, byFile[file])
		}
		byFile[file].add(result)
	}
	encoded, err := xml.MarshalIndent(report, "", "  ")
	if err == nil {
		_, err = io.WriteString(out, xml.Header+string(encoded)+"\n")
	}
	return err
}

func (s *junitSuite) add(result *tester.Result) {
	// Whole milliseconds keep the number free of an exponent.
	seconds := float64(result.Duration.Milliseconds()) / 1000
	added := junitCase{Name: result.Name, Class: result.Package, File: s.Name, Line: result.Location.Row, Seconds: seconds}
	switch {
	case result.Skip:
		s.Skipped++
		added.Skipped = &junitNote{Message: "skipped"}
	case result.Error != nil:
		s.Errors++
		added.Error = &junitNote{Message: result.Error.Error()}
	case result.Fail:
		s.Failures++
		added.Failure = &junitNote{Message: "failed", Text: strings.TrimSpace(result.SubResults.String() + string(result.Output))}
	}
	s.Tests, s.Seconds, s.Cases = s.Tests+1, s.Seconds+seconds, append(s.Cases, added)
}
