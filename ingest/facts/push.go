package facts

import (
	"cmp"
	"slices"
	"strings"

	"guard/ingest"
	"guard/ingest/git"
)

// refspec is one thing that a push sends.
type refspec struct {
	// source is a revision or a pattern of references, or "" for a delete.
	source string
	// branch is the name on the remote, a pattern, or "" if it is unknown or a tag.
	branch     string
	tag, force bool
}

func (g *gitCall) push() {
	config := g.config()
	current := g.repo.branches()[0]
	remote := cmp.Or(g.word(0), g.value("repo"), config.Get("branch."+current+".pushRemote"),
		config.Get("remote.pushDefault"), config.Get("branch."+current+".remote"), "origin")
	addresses := config.PushURLs(remote)
	var carried []string
	if !g.has("dry-run") {
		mirror := g.has("mirror") || config.True("remote."+remote+".mirror")
		for _, spec := range g.refspecs(config, remote, mirror) {
			push := &ingest.Push{
				Effect: g.effect(), Remote: remote, Branch: spec.branch, Tag: spec.tag,
				Force:  spec.force || mirror || g.has("force", "force-with-lease"),
				Delete: spec.source == "" || (mirror || g.has("prune")) && strings.Contains(spec.branch, "*"),
			}
			if send := g.contact(addresses[0]); send != nil {
				push.Repository = send.Repository
				if remote == addresses[0] {
					push.Remote = send.URL
				}
			}
			if spec.source != "" {
				carried = append(carried, g.scan(push, spec.source)...)
				g.repo.keep(g.repo.revision(spec.source))
			}
			g.scene.Add(push)
		}
	}
	for _, address := range addresses {
		if send := g.contact(address); send != nil {
			send.Body, send.Local = !g.has("dry-run"), !g.has("dry-run")
			send.Payload = slices.Concat(send.Payload, g.wordsFrom(1), g.values("push-option"), carried, g.repo.messages)
			g.carry(send, g.repo.messageSources, false)
			g.scene.Send(send)
		}
	}
}

func (g *gitCall) refspecs(config *git.Config, remote string, mirror bool) (specs []refspec) {
	args := g.wordsFrom(1)
	if g.has("tags") {
		specs = append(specs, refspec{source: "refs/tags/*", tag: true})
	}
	switch {
	case len(args) > 0:
	case mirror || g.has("all", "branches"):
		return append(specs, refspec{source: "refs/heads/*", branch: "*"})
	case g.has("tags"):
	case config.Get("remote."+remote+".push") != "":
		args = config.All("remote." + remote + ".push")
	case config.Get("push.default") == "matching":
		args = []string{":"}
	case config.Get("push.default") != "nothing":
		args = []string{"HEAD"}
	}
	for i := 0; i < len(args); i++ {
		arg := args[i]
		if arg == "tag" && i+1 < len(args) {
			i++
			arg = "refs/tags/" + args[i]
		}
		specs = append(specs, g.refspec(config, arg)...)
	}
	return specs
}

// refspec reads [+]SOURCE[:TARGET]. HEAD gives one for each branch that may be current.
func (g *gitCall) refspec(config *git.Config, arg string) (specs []refspec) {
	arg, force := strings.CutPrefix(arg, "+")
	if arg == ":" {
		return []refspec{{source: "refs/heads/*", branch: "*", force: force}}
	}
	source, target, explicit := strings.Cut(arg, ":")
	source, target = ownBranch(source), ownBranch(cmp.Or(target, source))
	targets := []string{target}
	if isHead(target) {
		targets = g.repo.branches()
	}
	if g.has("delete") {
		source, explicit = "", true
	}
	for _, target := range targets {
		if mode := config.Get("push.default"); !explicit && (mode == "upstream" || mode == "tracking") {
			target = cmp.Or(config.Get("branch."+target+".merge"), target)
		}
		spec := refspec{source: source, force: force, tag: g.isTag(target)}
		if !spec.tag {
			spec.branch = knownBranch(strings.TrimPrefix(strings.TrimPrefix(target, "refs/"), "heads/"))
		}
		specs = append(specs, spec)
	}
	return specs
}

// ownBranch turns the usual ways of asking git for the current branch into HEAD.
func ownBranch(arg string) string {
	switch strings.Trim(arg, "\"$()`") {
	case "git branch --show-current", "git rev-parse --abbrev-ref HEAD", "git symbolic-ref --short HEAD":
		return "HEAD"
	}
	return arg
}

func (g *gitCall) isTag(name string) bool {
	if strings.HasPrefix(name, "refs/tags/") || strings.HasPrefix(name, "tags/") {
		return true
	}
	// A protected branch may exist only on the remote, so a tag of its name must not hide it.
	return g.repo.Repo != nil && name != "" && g.repo.Ref("refs/tags/"+name) != "" &&
		g.repo.Ref("refs/heads/"+name) == "" && g.repo.Ref("refs/remotes/origin/"+name) == ""
}
