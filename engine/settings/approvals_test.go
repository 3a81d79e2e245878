package settings_test

import (
	"strings"
	"testing"

	"guard/engine/settings"
)

func TestBadApprovalsAreRefusedWithTheirLine(t *testing.T) {
	for line, want := range map[string]string{
		"timeoutSeconds: 9":                             "the minimum is 10",
		"timeout_seconds: 121":                          "the maximum is 120",
		"url: guard.example.com":                        "not a plain address",
		"url: https://guard.example.com/#x":             "not a plain address",
		"listen: 8473":                                  "host:port",
		"mail: {to: me, server: 'localhost:25'}":        "not a mail address",
		"mail: {to: me@example.com, server: smtp}":      "host:port",
		"mail: {to: me@example.com}":                    "lacks server",
		"mail: {password: hunter2}":                     "SMTP_PASSWORD=... in credentials.env",
		"webhook: {url: 'https://example.com/hunter2'}": "WEBHOOK_URL=... in credentials.env",
		"webhook: {format: teams}":                      "not one of json, slack, ntfy",
	} {
		_, err := settings.Parse("guard.yaml", "approvals:\n  owner: true\n  "+line)
		if err == nil || !strings.HasPrefix(err.Error(), "guard.yaml:3: ") || !strings.Contains(err.Error(), want) || strings.Contains(err.Error(), "hunter2") {
			t.Errorf("%s: got %v, want %s", line, err, want)
		}
	}
}

func TestARepositoryCannotNameAnOwner(t *testing.T) {
	file, err := settings.Parse("guard.yaml", "approvals: {owner: true, webhook: {format: json}}")
	if err != nil {
		t.Fatal(err)
	}
	if merged := settings.General(settings.Files{Repository: file}); merged.Approvals != settings.Defaults().Approvals || len(merged.Warnings) != 1 {
		t.Errorf("got %+v with warnings %q", merged.Approvals, merged.Warnings)
	}
}
