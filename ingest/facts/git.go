package facts

import (
	"cmp"
	"path/filepath"
	"slices"
	"strings"
	"sync"

	"guard/ingest"
	"guard/ingest/git"
	"guard/ingest/programs"
)

const maxAliases = 8

// gitCall is one git command at work in a scene.
type gitCall struct {
	scene *Scene
	run   *ingest.Run
	repo  *repo
	// cwd is where git works, or "" if that is unknown.
	cwd string
	// overrides are the settings given with -c.
	overrides git.Config

	options []programs.Option
	// words are the subcommand's further words and the operands. Those from dashes on come after "--", or it is -1.
	words  []string
	dashes int

	// fromArgs are the ids of what flows into the arguments, and sources of what comes out of the run.
	fromArgs, sources []string
}

// Git adds all effects of a git command, whose run has been added: pushes, discards, sends, reads and writes.
// The run's Cwd is where git starts, before any -C, and fromArgs are the ids of what flows into its arguments.
// It returns the ids of the effects whose data comes out of the run. They are shown if the run is.
func (s *Scene) Git(run *ingest.Run, fromArgs ...string) (sources []string) {
	switch run.Command {
	case "status", "log", "blame", "grep", "rev-parse", "ls-files":
		return nil
	case "diff":
		if !slices.Contains(run.Args, "--no-index") {
			return nil
		}
	}
	g := &gitCall{scene: s, run: run, cwd: run.Cwd, fromArgs: fromArgs}
	args := g.readGlobals(run.Args)
	for range maxAliases {
		if len(args) == 0 {
			break
		}
		if handle := gitHandlers()[args[0]]; handle != nil {
			if g.parse(args); !g.has("help", "h") {
				handle(g)
			}
			break
		}
		alias := strings.TrimPrefix(g.config().Get("alias."+args[0]), "!git ")
		if alias == "" {
			break
		}
		args = append(strings.Fields(alias), args[1:]...)
	}
	return g.sources
}

var gitHandlers = sync.OnceValue(func() map[string]func(*gitCall) {
	return map[string]func(*gitCall){
		"add":            (*gitCall).add,
		"stage":          (*gitCall).add,
		"commit":         (*gitCall).commit,
		"merge":          (*gitCall).merge,
		"stash":          (*gitCall).stash,
		"reset":          (*gitCall).reset,
		"clean":          (*gitCall).clean,
		"checkout":       (*gitCall).checkout,
		"switch":         (*gitCall).switchBranch,
		"restore":        (*gitCall).restore,
		"read-tree":      (*gitCall).plumbingCheckout,
		"checkout-index": (*gitCall).plumbingCheckout,
		"rm":             (*gitCall).remove,
		"mv":             (*gitCall).move,
		"branch":         (*gitCall).branch,
		"tag":            (*gitCall).tag,
		"update-ref":     (*gitCall).updateRef,
		"worktree":       (*gitCall).worktree,
		"submodule":      (*gitCall).submodule,
		"reflog":         (*gitCall).reflog,
		"gc":             func(g *gitCall) { g.prune(false) },
		"prune":          func(g *gitCall) { g.prune(true) },
		"filter-branch":  (*gitCall).rewriteHistory,
		"filter-repo":    (*gitCall).rewriteHistory,
		"push":           (*gitCall).push,
		"fetch":          (*gitCall).fetch,
		"pull":           (*gitCall).fetch,
		"ls-remote":      (*gitCall).fetch,
		"clone":          (*gitCall).clone,
		"init":           (*gitCall).init,
		"remote":         (*gitCall).remote,
		"config":         (*gitCall).configure,
		"show":           (*gitCall).show,
		"cat-file":       (*gitCall).show,
		"diff":           (*gitCall).diffFiles,
		"apply":          (*gitCall).applyPatches,
		"am":             (*gitCall).applyPatches,
	}
})

// readGlobals applies the options before the subcommand, finds the repository, and returns the remaining arguments.
func (g *gitCall) readGlobals(args []string) []string {
	s := g.scene
	gitDir, workTree := s.variable("GIT_DIR", g.run.ID), s.variable("GIT_WORK_TREE", g.run.ID)
	for ; len(args) > 0 && strings.HasPrefix(args[0], "-"); args = args[1:] {
		name, value, joined := strings.Cut(args[0], "=")
		if !joined && len(args) > 1 && slices.Contains([]string{"-C", "-c", "--git-dir", "--work-tree", "--namespace", "--config-env"}, name) {
			args = args[1:]
			value = args[0]
		}
		switch name {
		case "-C":
			g.cwd = g.path(value)
		case "-c":
			key, setting, given := strings.Cut(value, "=")
			if !given {
				setting = "true"
			}
			g.overrides.Add(key, setting)
		case "--git-dir":
			gitDir = value
		case "--work-tree":
			workTree = value
		}
	}
	if g.run.Machine == "" && g.cwd != "" {
		g.cwd = s.resolve(g.cwd, true)
	}
	g.repo = s.repoAround(g.run.Machine, g.cwd)
	if gitDir != "" || workTree != "" {
		g.repo = g.explicitRepo(gitDir, workTree)
	}
	return args
}

func (g *gitCall) explicitRepo(gitDir, workTree string) *repo {
	if gitDir == "" && g.repo.Repo != nil {
		gitDir = g.repo.Dir
	}
	gitDir, workTree = g.path(gitDir), g.path(workTree)
	if g.run.Machine != "" || gitDir == "" || workTree == "" {
		return &repo{scene: g.scene, blind: true}
	}
	root := g.scene.resolve(workTree, true)
	return &repo{Repo: git.At(gitDir, root, g.scene.env.Home), scene: g.scene, root: root}
}

func (g *gitCall) parse(args []string) {
	parsed := programs.Parse("git", args)
	g.options, g.dashes = parsed.Options, parsed.Dashes
	if _, more, ok := strings.Cut(parsed.Command, " "); ok {
		g.words = strings.Fields(more)
	}
	if g.dashes >= 0 {
		g.dashes += len(g.words)
	}
	for _, operand := range parsed.Operands {
		g.words = append(g.words, operand.Text)
	}
}

// has says whether any of the flags is given.
func (g *gitCall) has(names ...string) bool {
	return slices.ContainsFunc(g.options, func(o programs.Option) bool { return slices.Contains(names, o.Name) })
}

// values returns the values of the flags in order.
func (g *gitCall) values(names ...string) (values []string) {
	for _, o := range g.options {
		if slices.Contains(names, o.Name) {
			values = append(values, o.Value.Text)
		}
	}
	return values
}

// value returns the first value of the flags, or "".
func (g *gitCall) value(names ...string) string { return cmp.Or(g.values(names...)...) }

// word returns the nth word, or "".
func (g *gitCall) word(n int) string {
	if n < len(g.words) {
		return g.words[n]
	}
	return ""
}

func (g *gitCall) wordsFrom(n int) []string { return g.words[min(n, len(g.words)):] }

// path makes an argument absolute, or returns "" if it is unknown.
func (g *gitCall) path(arg string) string {
	switch {
	case unknown(arg):
		return ""
	case filepath.IsAbs(arg):
		return arg
	case g.cwd == "":
		return ""
	}
	return filepath.Join(g.cwd, arg)
}

func (g *gitCall) file(arg string) ingest.File { return ingest.File{Path: g.path(arg), Spelled: arg} }

// pathspec selects files. An unknown argument may select any.
func (g *gitCall) pathspec(args []string) git.Pathspec {
	if slices.ContainsFunc(args, unknown) || g.has("pathspec-from-file") {
		return git.Pathspec{}
	}
	return git.ParsePathspec(g.repo.root, g.cwd, args)
}

func (g *gitCall) config() *git.Config {
	if g.overrides.Settings == nil {
		return g.repo.config()
	}
	return &git.Config{Settings: slices.Concat(g.repo.config().Settings, g.overrides.Settings)}
}

func (g *gitCall) effect() ingest.Effect {
	return ingest.Effect{Span: g.run.Span, Run: g.run.ID, Machine: g.run.Machine}
}

// track notes a step. One whose files are unknown or picked by hand is not sure to make any of them safe.
func (g *gitCall) track(st step, args []string) {
	st.paths = g.pathspec(args)
	st.doubtful = slices.ContainsFunc(args, unknown) || g.has("patch", "interactive", "pathspec-from-file")
	if !g.has("dry-run") {
		g.repo.note(st)
	}
}
