package settings

import (
	"errors"
	"fmt"
	"strings"
)

const noBreakSpace = "\u00a0"

// plainSpaces undoes what copying from a web page does to spaces. A value can still spell one as "\u00a0".
func plainSpaces(source string) string { return strings.ReplaceAll(source, noBreakSpace, " ") }

// SyntaxError words the YAML parser's error. The parser does not name the usual causes, which an editor does not show either.
func SyntaxError(path, source string, err error) error {
	message := path + ": " + strings.TrimPrefix(err.Error(), "yaml: ")
	for i, line := range strings.Split(source, "\n") {
		switch line = strings.TrimLeft(line, " "); {
		case strings.HasPrefix(line, "\t"):
			return fmt.Errorf("%s; line %d is indented with a tab, and YAML takes only spaces", message, i+1)
		case strings.HasPrefix(line, "```"):
			return fmt.Errorf("%s; line %d is a Markdown fence", message, i+1)
		case strings.Contains(line, noBreakSpace):
			return fmt.Errorf("%s; line %d has a no-break space", message, i+1)
		}
	}
	return errors.New(message)
}
