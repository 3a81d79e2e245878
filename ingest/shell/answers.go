package shell

import (
	"slices"
	"strings"

	"guard/ingest"
)

// answer returns the output of a question about the machine, without its last line break.
func (in *interp) answer(c *invocation) (value, bool) {
	switch c.name {
	case "whoami":
		return in.lookup("USER"), true
	case "date", "hostname", "uname", "arch", "nproc", "uuidgen", "id":
		return in.newHole(hole{kind: simple, spelled: spelledUnknown}), true
	case "ls":
		return in.list(c.args)
	case "gh":
		return in.askForge(c)
	case "git":
		return in.askGit(strings.Join(textsOf(c.args), " "))
	}
	if slices.Contains(c.Does, "prints_cache_folder") {
		// Wherever it really is, it is a cache.
		return concat(in.lookup("HOME"), value{text: "/.cache/" + c.name}), true
	}
	return value{}, false
}

func (in *interp) askGit(question string) (value, bool) {
	var answer string
	switch question {
	case "rev-parse --show-toplevel":
		answer = in.scene.Project()
	case "branch --show-current", "rev-parse --abbrev-ref HEAD", "symbolic-ref --short HEAD":
		switches := func(run *ingest.Run) bool { return run.Command == "switch" || run.Command == "checkout" }
		if !slices.ContainsFunc(in.scene.Effects().Runs["git"], switches) {
			answer = in.scene.Branch()
		}
	}
	return value{text: in.adopt(answer)}, answer != "" && in.findUp(".git") == in.scene.Project()
}

// askForge answers gh's question for the name of the repository that it works on.
func (in *interp) askForge(c *invocation) (value, bool) {
	sends := in.scene.Effects().Sends
	if c.Command != "repo view" || len(sends) == 0 {
		return value{}, false
	}
	_, full, _ := strings.Cut(sends[len(sends)-1].Repository, "/")
	owner, name, _ := strings.Cut(full, "/")
	var answer string
	switch c.Flags["jq"] {
	case ".nameWithOwner":
		answer = full
	case ".owner.login":
		answer = owner
	case ".name":
		answer = name
	}
	return value{text: in.adopt(answer)}, answer != ""
}

// list is what ls prints of one folder or of files, where it prints only names.
func (in *interp) list(args []value) (value, bool) {
	flags, names := splitFlags(args, "")
	for letter := range flags {
		if strings.IndexByte("1Ad", letter) < 0 {
			return value{}, false
		}
	}
	if len(names) == 0 {
		names = []value{{text: "."}}
	}
	if flags.has('d') || !slices.ContainsFunc(names, func(name value) bool { return in.isDir(name.text) }) {
		return join(names, "\n"), in.exists(names[0].text)
	}
	folder := in.absolute(names[0].text)
	return in.later(nil, func(limit int) value {
		var lines []value
		entries := in.readDir(folder)
		for _, entry := range entries {
			if flags.has('A') || !strings.HasPrefix(entry.Name, ".") {
				lines = append(lines, value{text: entry.Name, matched: true})
			}
		}
		if len(entries) > min(limit, maxWords) {
			return in.unknown(spelledUnknown, nil)
		}
		return join(lines, "\n")
	}), len(names) == 1
}
