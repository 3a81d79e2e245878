package git

import (
	"path"
	"slices"
	"strings"

	"guard/ingest/disk"
)

// Pathspec selects files as git's arguments do. The zero value selects all.
type Pathspec struct{ include, exclude []string }

// ParsePathspec reads the arguments given in a folder of the working tree at root. Both are absolute.
func ParsePathspec(root, cwd string, args []string) Pathspec {
	var spec Pathspec
	for _, arg := range args {
		magic, pattern := cutMagic(arg)
		base := cwd
		if strings.Contains(magic, "top") || strings.Contains(magic, "/") {
			base = root
		}
		// Git refuses what is outside, but a link may lead back in: then nothing is ruled out.
		pattern, _ = disk.Below(absolute(base, pattern), root)
		if strings.Contains(magic, "exclude") || strings.ContainsAny(magic, "!^") {
			spec.exclude = append(spec.exclude, pattern)
		} else {
			spec.include = append(spec.include, pattern)
		}
	}
	return spec
}

func cutMagic(arg string) (magic, pattern string) {
	if long, ok := strings.CutPrefix(arg, ":("); ok {
		magic, pattern, _ = strings.Cut(long, ")")
		return magic, pattern
	}
	if short, ok := strings.CutPrefix(arg, ":"); ok {
		pattern = strings.TrimLeft(short, "/!^")
		return short[:len(short)-len(pattern)], strings.TrimPrefix(pattern, ":")
	}
	return "", arg
}

// Match says whether a path relative to the root is selected.
func (p Pathspec) Match(name string) bool {
	matches := func(pattern string) bool {
		if pattern == "" || disk.Within(name, pattern) {
			return true
		}
		if !strings.ContainsAny(pattern, "*?[") {
			return false
		}
		// In a pathspec, * also matches a slash.
		ok, _ := path.Match(strings.ReplaceAll(pattern, "/", "\x00"), strings.ReplaceAll(name, "/", "\x00"))
		return ok
	}
	return (p.include == nil || slices.ContainsFunc(p.include, matches)) && !slices.ContainsFunc(p.exclude, matches)
}

// Names says whether a pattern spells out a folder, or something in it.
func (p Pathspec) Names(folder string) bool {
	return slices.ContainsFunc(p.include, func(pattern string) bool { return disk.Within(pattern, folder) })
}

// Prefix returns a path that holds all that is selected, or "" for the root.
func (p Pathspec) Prefix() string {
	if len(p.include) != 1 || strings.ContainsAny(p.include[0], "*?[") {
		return ""
	}
	return p.include[0]
}
