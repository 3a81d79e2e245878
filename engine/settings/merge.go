package settings

import (
	"fmt"
	"maps"
	"path/filepath"
	"reflect"
	"slices"
	"strconv"
	"strings"

	"guard/ingest/packages"
	"guard/rego"
)

// Files are the settings files that apply in one place. Any may be nil.
type Files struct{ Machine, User, Repository *File }

// Merged is the settings in force.
type Merged struct {
	Settings
	// Config is the part that the policy sees.
	Config   Config
	Warnings []string
}

// General merges what does not depend on the rules: the machine's settings, then the user's
// as far as the machine's lock allows, then what the repository tightens.
func General(files Files) *Merged {
	merged := &Merged{Settings: Defaults()}
	for _, file := range []*File{files.Machine, files.User, files.Repository} {
		if file == nil {
			continue
		}
		merged.Warnings = append(merged.Warnings, file.Warnings...)
		fields := fieldsOf(reflect.TypeFor[Settings]())
		for _, key := range slices.Sorted(maps.Keys(fields)) {
			if file.gives(key) && key != "rules" && key != "exceptions" {
				merged.apply(files, file, key, fields[key])
			}
		}
	}
	return merged
}

// Merge also settles each rule's level and exceptions. Defaults holds the level that each rule gives itself.
func Merge(files Files, defaults map[string]string, userHome string) *Merged {
	merged := General(files)
	merged.Config = Config{
		Preset: merged.Preset, Egress: merged.Egress, ProtectedBranches: merged.ProtectedBranches,
		Rules: maps.Clone(defaults), SetBy: map[string]string{},
	}
	names := slices.Sorted(maps.Keys(defaults))
	merged.lockRules(files.Machine, names)
	for _, file := range []*File{files.Machine, files.User, files.Repository} {
		if file != nil {
			merged.applyLevels(files, file, names)
			merged.applyExceptions(files, file, names, userHome)
		}
	}
	return merged
}

func (m *Merged) warn(file *File, key, format string, args ...any) {
	m.Warnings = append(m.Warnings, file.at(key)+": "+fmt.Sprintf(format, args...))
}

func (m *Merged) locks(key string) bool { return Match(key, m.Lock) != "" }

func (m *Merged) apply(files Files, file *File, key string, field reflect.StructField) {
	into, value := reflect.ValueOf(&m.Settings).Elem().FieldByIndex(field.Index), reflect.ValueOf(file.Settings).FieldByIndex(field.Index)
	// Whoever may make Guard fail open may switch any locked rule off by making it fail.
	locked := file == files.User && (m.locks(key) || key == "fail_open" && len(m.Lock) > 0)
	switch {
	case key == "lock" && file != files.Machine:
		m.warn(file, key, "lock is ignored: only the machine's settings can lock")
	case key == "protected_branches" && (locked || file == files.Repository):
		m.ProtectedBranches = slices.Concat(m.ProtectedBranches, file.Settings.ProtectedBranches)
	case file == files.Repository && !m.tightens(file, key):
		m.warn(file, key, "%s is ignored: a repository can only tighten preset, rules and protected_branches", key)
	case locked && !m.tightens(file, key) && !reflect.DeepEqual(into.Interface(), value.Interface()):
		m.warn(file, key, "%s is ignored: %s locks it", key, files.Machine.at("lock"))
	case key == "egress" && !locked:
		m.Egress.Allow = slices.Concat(m.Egress.Allow, file.Settings.Egress.Allow)
	case key == "packages" && !locked:
		m.applyPackages(file.Settings.Packages)
	case field.Tag.Get("merge") == "append" && !locked:
		into.Set(reflect.AppendSlice(into, value))
	default:
		into.Set(value)
	}
}

// applyPackages lets the later file give each address, and the earlier file's verdicts come first.
func (m *Merged) applyPackages(later packages.Options) {
	later.List = slices.Concat(m.Packages.List, later.List)
	for field, value := range reflect.ValueOf(later).Fields() {
		if !value.IsZero() {
			reflect.ValueOf(&m.Packages).Elem().FieldByIndex(field.Index).Set(value)
		}
	}
}

// tightens reports whether the file's value is at least as strict as the one in force.
func (m *Merged) tightens(file *File, key string) bool {
	presets := []string{"relaxed", "standard", "locked"}
	switch key {
	case "preset":
		return slices.Index(presets, file.Settings.Preset) >= slices.Index(presets, m.Preset)
	case "unattended":
		return file.Settings.Unattended == "deny"
	case "fail_open":
		return !file.Settings.FailOpen
	}
	return false
}

func (m *Merged) lockRules(machine *File, names []string) {
	lockable := slices.Sorted(maps.Keys(fieldsOf(reflect.TypeFor[Settings]())))
	for _, name := range names {
		lockable = append(lockable, "rules."+name)
		if m.locks("rules") || m.locks("rules."+name) {
			m.Config.LockedRules = append(m.Config.LockedRules, name)
		}
	}
	for i, key := range m.Lock {
		if Match(key, lockable) == "" {
			m.warn(machine, "lock."+strconv.Itoa(i), "%q locks nothing.%s", key, Suggest(key, lockable))
		}
	}
}

// barrier says why a file cannot loosen a rule, or is "" if it can.
func (m *Merged) barrier(files Files, file *File, rule string) string {
	switch {
	case file == files.Repository:
		return "a repository can only tighten"
	case file == files.User && slices.Contains(m.Config.LockedRules, rule):
		return files.Machine.at("lock") + " locks the rule"
	}
	return ""
}

func (m *Merged) applyLevels(files Files, file *File, names []string) {
	for _, typed := range slices.Sorted(maps.Keys(file.Settings.Rules)) {
		key, rule, level := "rules."+typed, Match(typed, names), string(file.Settings.Rules[typed])
		loosens := slices.Index(rego.Levels, level) < slices.Index(rego.Levels, m.Config.Rules[rule])
		switch barrier := m.barrier(files, file, rule); {
		case !file.gives(key):
			m.Warnings = append(m.Warnings, fmt.Sprintf("%s: %s has no level and is ignored", file.at("rules"), key))
		case rule == "":
			m.warn(file, key, "there is no rule %q.%s", typed, Suggest(typed, names))
		case loosens && barrier != "":
			m.warn(file, key, "%s: %s is ignored: %s", rule, level, barrier)
		default:
			m.Config.Rules[rule], m.Config.SetBy[rule] = level, file.at(key)
		}
	}
}

func (m *Merged) applyExceptions(files Files, file *File, names []string, userHome string) {
	for i, exception := range file.Settings.Exceptions {
		key, rule := "exceptions."+strconv.Itoa(i), Match(exception.Rule, names)
		barrier := m.barrier(files, file, rule)
		if file == files.User && m.locks("exceptions") {
			barrier = files.Machine.at("lock") + " locks exceptions"
		}
		switch {
		case exception == Exception{}:
		case rule == "":
			m.warn(file, key, "there is no rule %q.%s", exception.Rule, Suggest(exception.Rule, names))
		case barrier != "":
			m.warn(file, key, "the exception is ignored: %s", barrier)
		default:
			exception.Rule, exception.In, exception.Path = rule, Expand(exception.In, userHome), Expand(exception.Path, userHome)
			m.Config.Exceptions = append(m.Config.Exceptions, exception)
		}
	}
}

// Expand replaces a leading ~ with the user's home.
func Expand(path, userHome string) string {
	if path == "~" || strings.HasPrefix(path, "~/") {
		return filepath.Join(userHome, path[1:])
	}
	if len(path) > 1 {
		return strings.TrimSuffix(path, "/")
	}
	return path
}
