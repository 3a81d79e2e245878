package facts

import (
	"cmp"
	"path"
	"strings"

	"guard/ingest"
	"guard/ingest/places"
	"guard/ingest/secrets"
)

// This file holds the git commands that fetch from remotes, and those that change the configuration.

// contact returns the send to a remote's address, or nil for one on this machine.
func (g *gitCall) contact(address string) *ingest.Send {
	// Git takes anything for a local path that has no colon before its first slash.
	before, _, remote := strings.Cut(address, ":")
	if !unknown(address) && (!remote || strings.Contains(before, "/") || before == "file") {
		return nil
	}
	send := &ingest.Send{Effect: g.effect(), URL: address, Channel: "git", Repository: places.Repository(address), Payload: []string{address}}
	if scheme, rest, ok := strings.Cut(address, "://"); ok {
		authority, _, _ := strings.Cut(rest, "/")
		if at := strings.LastIndexByte(authority, '@'); at >= 0 {
			send.URL, send.Credentials = scheme+"://"+rest[at+1:], []string{rest[:at]}
			send.Payload = []string{send.URL}
		}
	}
	// A variable goes out to log in where the address has a user, or -c may have set a header.
	g.carry(send, g.fromArgs, send.Credentials != nil || g.overrides.Settings != nil)
	return send
}

// carry adds the data of some effects to a send, and names the secret variables among them.
func (g *gitCall) carry(send *ingest.Send, ids []string, logsIn bool) {
	for _, id := range ids {
		get, isSecret := g.scene.byID(id).(*ingest.Get)
		if isSecret {
			_, services := secrets.Variable(get.Name)
			send.Secrets = append(send.Secrets, &ingest.SentSecret{Name: get.Name, Credential: logsIn, Services: services})
		}
		if !isSecret || !logsIn {
			send.From, send.Local = append(send.From, id), true
		}
	}
}

func (g *gitCall) fetch() {
	config := g.config()
	remotes := []string{cmp.Or(g.word(0), config.Get("branch."+g.repo.branches()[0]+".remote"), "origin")}
	if g.has("all") {
		remotes = config.Subsections("remote")
	} else if g.has("multiple") {
		remotes = g.words
	}
	for _, remote := range remotes {
		if send := g.contact(config.FetchURL(remote)); send != nil {
			send.Payload = append(send.Payload, g.wordsFrom(1)...)
			g.scene.Send(send)
		}
	}
	for _, refspec := range g.wordsFrom(1) {
		source, target, _ := strings.Cut(refspec, ":")
		branch := strings.TrimPrefix(target, "refs/heads/")
		if forced := g.has("force") || strings.HasPrefix(source, "+"); forced && branch != "" && !strings.HasPrefix(branch, "refs/") && !g.has("dry-run") {
			g.deleteBranches([]string{branch}, "")
		}
	}
}

func (g *gitCall) clone() {
	address := g.config().FetchURL(g.word(0))
	name := strings.TrimSuffix(path.Base(strings.ReplaceAll(address, ":", "/")), ".git")
	folder := &ingest.Write{Effect: g.effect(), File: g.file(cmp.Or(g.word(1), name)), How: "mkdir"}
	if send := g.contact(address); send != nil {
		send.Fetches = true
		g.scene.Send(send)
		folder.From = []string{send.ID}
	}
	g.scene.Write(folder)
	if folder.Path != "" && folder.Machine == "" && g.scene.repoAt(folder.Path) == nil {
		r := &repo{scene: g.scene, root: folder.Path, switched: []string{knownBranch(g.value("branch"))}}
		r.config().Add("remote."+cmp.Or(g.value("origin"), "origin")+".url", address)
		put(&g.scene.repos, folder.Path, r)
	}
}

func (g *gitCall) remote() {
	key := "remote." + g.word(1) + ".url"
	if g.has("push") {
		key = "remote." + g.word(1) + ".pushurl"
	}
	switch g.word(0) {
	case "add", "set-url":
		if !g.has("delete") {
			g.set(key, g.word(2), g.has("add"))
		}
	case "rename":
		g.set("remote."+g.word(2)+".url", g.config().FetchURL(g.word(1)), false)
	}
}

// set changes the configuration for the rest of the call.
func (g *gitCall) set(key, value string, add bool) {
	config := g.repo.config()
	old := config.All(key)
	if !add {
		config.Remove(key)
		g.scene.unlessItRuns(func() {
			for _, value := range old {
				config.Add(key, value)
			}
			config.Add(key, value)
		})
	}
	config.Add(key, value)
}

func (g *gitCall) configure() {
	words := g.words
	if g.word(0) == "set" {
		words = words[1:]
	}
	if len(words) < 2 || g.has("get", "get-all", "get-regexp", "get-urlmatch", "unset", "unset-all", "rename-section") {
		return
	}
	key, value := words[0], words[1]
	// A project's set-up script repeats this at every install.
	repeated := g.repo.config().Get(key) == value && !g.has("global", "system", "file")
	g.set(key, value, g.has("add", "append"))
	if repeated || !places.GitRuns(key, value) {
		return
	}
	w := &ingest.Write{Effect: g.effect(), File: g.configFile(), How: "append"}
	p := g.scene.locate(&w.Effect, &w.File, true)
	p.kinds |= places.Startup
	p.fill(&w.File)
	record(g.scene, &g.scene.effects.Writes, w)
}

func (g *gitCall) configFile() ingest.File {
	switch {
	case g.has("file"):
		return g.file(g.value("file"))
	case g.has("system"):
		return g.file("/etc/gitconfig")
	case g.has("global"):
		return g.file(g.scene.env.Home + "/.gitconfig")
	case g.repo.Repo != nil:
		return g.file(g.repo.Common + "/config")
	}
	return g.file(".git/config")
}
