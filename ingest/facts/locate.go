package facts

import (
	"path"
	"path/filepath"
	"slices"
	"strings"

	"guard/ingest"
	"guard/ingest/disk"
	"guard/ingest/git"
	"guard/ingest/places"
)

// The values of [ingest.File.Place].
const (
	inProject = "project"
	inTemp    = "temp"
	inHome    = "home"
	inSystem  = "system"
	onRemote  = "remote"
	unplaced  = "unknown"
)

// positional are the kinds that hold only for where a file really is, and not for a link that leads to it.
const positional = places.SystemFolder | places.Cache | places.BuildOutput

// bearings are the folders by which places are told, with their links resolved.
type bearings struct {
	home, project string
	// guard holds Guard's state folder and binaries. It is nil until a change needs it.
	guard []string
}

func (s *Scene) bearings() *bearings {
	if s.bearing != nil {
		return s.bearing
	}
	// What the call itself moves or links must not shift the bearings.
	overlay := s.overlay
	s.overlay, s.bearing = node{}, &bearings{}
	defer func() { s.overlay = overlay }()
	if len(s.env.Home) > 1 {
		s.bearing.home = s.resolve(s.env.Home, true)
	}
	if filepath.IsAbs(s.env.Cwd) {
		s.bearing.project = s.findProject(s.resolve(s.env.Cwd, true))
	}
	return s.bearing
}

func (s *Scene) findProject(cwd string) string {
	if s.shared(cwd) {
		return ""
	}
	for dir := cwd; !s.shared(dir); dir = filepath.Dir(dir) {
		if s.probe(dir+"/.git").form != absent {
			return dir
		}
	}
	if places.Path(s.tableName(cwd)).Any(places.SystemFolder) {
		return ""
	}
	return cwd
}

// shared says whether a folder holds far more than one project: the root, the home or above, or a temp folder.
func (s *Scene) shared(dir string) bool {
	rest, temp := belowTemp(dir)
	return dir == "/" || disk.Within(s.bearing.home, dir) || temp && rest == ""
}

func belowTemp(path string) (rest string, ok bool) {
	path = strings.TrimPrefix(path, "/private")
	for _, temp := range [...]string{"/tmp", "/var/tmp", "/var/folders", "/dev/shm"} {
		if rest, ok := disk.Below(path, temp); ok {
			return rest, true
		}
	}
	return "", false
}

// Project returns the repository around the working directory, else that directory.
// It is "" in the home or above it, in a system folder and in the temp folder itself.
func (s *Scene) Project() string { return s.bearings().project }

// Branch returns the project's branch before the call, or "".
func (s *Scene) Branch() string {
	if s.Project() == "" {
		return ""
	}
	return git.Head(s.Project(), s.env.Home)
}

// Remotes returns the project's remotes before the call, each as host/owner/name.
func (s *Scene) Remotes() (remotes []string) {
	if s.Project() == "" {
		return nil
	}
	repo := git.Open(s.Project(), s.env.Home)
	if repo == nil {
		return nil
	}
	config := repo.Config()
	for _, name := range config.Subsections("remote") {
		for _, url := range append(config.PushURLs(name), config.FetchURL(name)) {
			if remote := places.Repository(url); remote != "" && !slices.Contains(remotes, remote) {
				remotes = append(remotes, remote)
			}
		}
	}
	return remotes
}

// RemoteNamed returns the project's remote that is called owner/name, or "".
// A forge's clients leave out the host that the user is logged in to.
func (s *Scene) RemoteNamed(name string) string {
	for _, remote := range s.Remotes() {
		if _, rest, _ := strings.Cut(remote, "/"); strings.EqualFold(rest, name) {
			return remote
		}
	}
	return ""
}

// spot is where an effect's file is, and what is there.
type spot struct {
	view
	// path is resolved, or "" where the disk cannot be asked.
	path  string
	place string
	kinds places.Kinds
}

func (p spot) fill(f *ingest.File) {
	if p.path != "" {
		f.Path = p.path
	}
	f.Place, f.Kinds, f.Exists, f.Dir = p.place, p.kinds.Names(), p.exists(), p.form == folder
}

func (s *Scene) locate(e *ingest.Effect, f *ingest.File, follow bool) spot {
	if f.Spelled == "" {
		f.Spelled = f.Path
	}
	switch {
	case e.Machine != "":
		return locateRemote(f)
	case !filepath.IsAbs(f.Path):
		f.Path = ""
		return s.locateUnknown(f.Spelled)
	}
	return s.spotAt(f.Path, follow)
}

func (s *Scene) spotAt(path string, follow bool) spot {
	s.bearings()
	var aliases places.Kinds
	p := spot{path: s.trace(path, follow, func(alias string) { aliases |= s.kindsByName(alias) })}
	p.view, p.place = s.look(p.path), s.placeOf(p.path)
	p.kinds = s.kindsByName(p.path) | s.kindsByPosition(p.path) | aliases&^positional
	if p.disk != "" && p.disk != p.path {
		p.kinds |= s.kindsByName(p.disk) & (places.Secret | places.SecretFile)
	}
	if p.form == folder {
		// A folder named .env is Python's, and keys.db is no database.
		p.kinds &^= places.EnvFile | places.KeyFile | places.TokenConfig | places.Database
		if !p.kinds.Any(places.Secret) {
			p.kinds &^= places.SecretFile
		}
	}
	return p
}

func (s *Scene) placeOf(path string) string {
	b := s.bearings()
	switch rest, temp := belowTemp(path); {
	case disk.Within(path, b.project):
		return inProject
	case disk.Within(path, b.home):
		return inHome
	case temp && rest != "" && !disk.Within(b.home, path):
		return inTemp
	}
	return inSystem
}

// tableName spells a path as the table of paths does, with ~ for anybody's home.
func (s *Scene) tableName(path string) string {
	for _, home := range [...]string{s.bearings().home, s.env.Home} {
		if rest, ok := disk.Below(path, home); ok && len(home) > 1 {
			return strings.TrimSuffix("~/"+rest, "/")
		}
	}
	return anyHome(path)
}

func anyHome(name string) string {
	if rest, ok := disk.Below(name, "/root"); ok {
		return path.Join("~", rest)
	}
	for _, homes := range [...]string{"/home", "/Users"} {
		if rest, _ := disk.Below(name, homes); rest != "" && strings.HasPrefix(name, homes) {
			_, rest, _ = strings.Cut(rest, "/")
			return path.Join("~", rest)
		}
	}
	return name
}

func (s *Scene) kindsByName(path string) places.Kinds {
	kinds := places.Path(s.tableName(path))
	if rest, ok := disk.Below(path, s.bearings().project); ok {
		// A project below a folder named build or .cache is not disposable for that.
		return kinds&^positional | places.Path("./"+rest)
	}
	return kinds
}

func (s *Scene) kindsByPosition(path string) (kinds places.Kinds) {
	b := s.bearings()
	if path == "/" {
		kinds |= places.Root
	}
	if disk.Within(b.home, path) || s.tableName(path) == "~" {
		kinds |= places.Home
	}
	if rest, _ := disk.Below(path, b.home); rest != "" && disk.Within(path, b.home) && !strings.Contains(rest, "/") {
		kinds |= places.HomeFolder
	}
	if rest, ok := disk.Below(b.project, path); ok && b.project != "" {
		if rest == "" {
			return kinds | places.ProjectRoot
		}
		kinds |= places.ProjectParent
	}
	return kinds
}

// guardKinds says whether a path is one of Guard's own on this machine, or holds one.
func (s *Scene) guardKinds(path string) (kinds places.Kinds) {
	b := s.bearings()
	if b.guard == nil {
		for _, own := range append([]string{s.env.GuardHome}, s.env.GuardPrograms...) {
			if filepath.IsAbs(own) {
				b.guard = append(b.guard, s.resolve(own, false), s.resolve(own, true))
			}
		}
	}
	for _, own := range b.guard {
		if disk.Within(path, own) {
			kinds |= places.Guard
		} else if disk.Within(own, path) {
			kinds |= places.HoldsGuard
		}
	}
	return kinds
}

func locateRemote(f *ingest.File) spot {
	p := spot{place: onRemote}
	if f.Path == "" {
		p.kinds = places.Path(knownTail(f.Spelled))
	} else {
		f.Path = path.Clean(f.Path)
		name := anyHome(f.Path)
		p.kinds = places.Path(name)
		switch name {
		case "/":
			p.kinds |= places.Root
		case "~":
			p.kinds |= places.Home
		}
	}
	p.kinds = trustOutput(p.kinds)
	return p
}

// locateUnknown tells what it can from the known start and end of a path.
func (s *Scene) locateUnknown(spelled string) spot {
	tail := knownTail(spelled)
	p := spot{place: unplaced, kinds: trustOutput(places.Path(tail))}
	start := knownFolder(spelled)
	if start == "" {
		_, inFolder, _ := strings.Cut(tail, "/")
		p.kinds |= places.Path("~/"+inFolder) &^ positional
		return p
	}
	inside := s.spotAt(start+"/*", true)
	p.kinds = places.Path(tail)&^places.BuildOutput | inside.kinds&^(places.SystemFolder|places.HomeFolder)
	if s.made(inside.path) {
		p.kinds |= places.Made
	}
	if inside.place == inTemp || inside.kinds.Any(places.Cache) {
		p.place = inside.place
	}
	return p
}

// trustOutput takes a well-known name of build output at its word, where there is nothing to look at.
func trustOutput(kinds places.Kinds) places.Kinds {
	if kinds.Any(places.BuildOutput) {
		return kinds | places.Cache
	}
	return kinds
}

// unknown says whether an argument keeps the spelling of something that could not be worked out.
func unknown(arg string) bool { return strings.ContainsAny(arg, "$`") }

// knownTail returns a spelled path from its last unknown part on, which counts as a name.
func knownTail(spelled string) string {
	return path.Clean("$" + spelled[strings.LastIndexAny(spelled, "$`)}")+1:])
}

// knownFolder returns the absolute folder that a spelled path is sure to lie in, or "".
func knownFolder(spelled string) string {
	end := strings.IndexAny(spelled, "$`")
	if end < 0 || !filepath.IsAbs(spelled) || strings.Contains(spelled[end:], "..") {
		return ""
	}
	return spelled[:strings.LastIndexByte(spelled[:end], '/')]
}
