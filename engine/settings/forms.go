package settings

import (
	"fmt"
	"path"
	"reflect"
	"strings"
	"time"

	"go.yaml.in/yaml/v3"
)

// checkForm refuses the text values that could never match or would be misread.
func checkForm(node *yaml.Node, want reflect.Type, key string) error {
	exception := func(field string) bool {
		return strings.HasPrefix(key, "exceptions.") && strings.HasSuffix(key, "."+field)
	}
	switch {
	case want == reflect.TypeFor[Duration]():
		_, err := Duration(node.Value).parse()
		return err
	case strings.HasPrefix(key, "egress.allow."), exception("host"):
		host, err := Host(node.Value)
		node.SetString(host)
		return err
	case strings.HasPrefix(key, "approvals."):
		return checkApprovals(strings.TrimPrefix(key, "approvals."), node.Value)
	case exception("until"):
		if _, err := time.Parse(time.DateOnly, node.Value); err != nil {
			return fmt.Errorf("%q is not a date of the form 2027-06-01", node.Value)
		}
	case exception("in"), exception("path"):
		if !path.IsAbs(node.Value) && !strings.HasPrefix(node.Value, "~") && !strings.HasPrefix(node.Value, "**") {
			return fmt.Errorf("%q must start with / or ~/", node.Value)
		}
	}
	return nil
}

// Host returns a host's name or pattern in the form that sends have.
func Host(typed string) (string, error) {
	host := strings.TrimSpace(typed)
	if strings.HasPrefix(host, "mcp:") {
		return host, nil
	}
	host = strings.Trim(strings.TrimSuffix(strings.ToLower(host), "."), "[]")
	if host == "" || strings.ContainsAny(host, "/@ ,") || strings.Count(host, ":") == 1 {
		return "", fmt.Errorf("%q is not a host; give the name alone, such as api.example.com or *.example.com", typed)
	}
	return host, nil
}
