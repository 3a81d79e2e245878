package export

import (
	"maps"
	"slices"
	"strconv"
	"strings"

	"guard/engine/settings"
	"guard/rego"
)

// object is a message of OTLP in its JSON encoding.
type object = map[string]any

// The severity numbers of OpenTelemetry's log model.
const (
	severityInfo  = 9
	severityWarn  = 13
	severityError = 17
)

// otlpLogs spells the batch as an ExportLogsServiceRequest.
func otlpLogs(service settings.Export, batch []Record) any {
	records := make([]object, len(batch))
	for i, record := range batch {
		records[i] = logRecord(record)
	}
	return object{"resourceLogs": []object{{
		"resource":  object{"attributes": attributes(labelsOf(service, batch[0], "service.name", "service.instance.id", "host.name"))},
		"scopeLogs": []object{{"scope": object{"name": "guard"}, "logRecords": records}},
	}}}
}

func logRecord(record Record) object {
	fields := map[string]string{
		"guard.id": record.ID, "guard.verdict": record.Verdict, "guard.outcome": record.Outcome,
		"guard.agent": record.Call.Agent, "guard.conversation": record.Call.Conversation, "guard.subagent": record.Call.Subagent,
		"guard.tool": record.Call.Tool, "guard.command": record.Call.Command, "guard.cwd": record.Call.Cwd,
	}
	for name, revision := range record.Revisions {
		fields["guard.revision."+name] = revision
	}
	body := record.Verdict + " " + record.Call.Tool
	if len(record.Findings) > 0 {
		first := record.Findings[0]
		fields["guard.rule"], fields["guard.reason"], fields["guard.host"] = first.Rule, first.Reason, first.Host
		body = strings.TrimSuffix(body+": "+first.Rule+": "+first.Reason, ": ")
	}
	severity, named := severityInfo, "INFO"
	switch record.Verdict {
	case "ask":
		severity, named = severityWarn, "WARN"
	case "deny":
		severity, named = severityError, "ERROR"
	}
	return object{
		"timeUnixNano": strconv.FormatInt(record.Time.UnixNano(), 10), "eventName": "guard.decision",
		"severityNumber": severity, "severityText": named, "body": object{"stringValue": body},
		"attributes": slices.Concat(attributes(fields), ruleList("guard.rules", record.Findings), ruleList("guard.lifted", record.Lifted)),
	}
}

// attributes leaves out the empty values.
func attributes(fields map[string]string) (list []object) {
	for _, key := range slices.Sorted(maps.Keys(fields)) {
		if fields[key] != "" {
			list = append(list, object{"key": key, "value": object{"stringValue": fields[key]}})
		}
	}
	return list
}

func ruleList(key string, findings []rego.Finding) []object {
	var values []object
	for i, finding := range findings {
		if !slices.ContainsFunc(findings[:i], func(earlier rego.Finding) bool { return earlier.Rule == finding.Rule }) {
			values = append(values, object{"stringValue": finding.Rule})
		}
	}
	if values == nil {
		return nil
	}
	return []object{{"key": key, "value": object{"arrayValue": object{"values": values}}}}
}
