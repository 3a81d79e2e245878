package scenario

import (
	"context"
	"errors"
	"fmt"
	"maps"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"

	"go.yaml.in/yaml/v3"
)

const fakeKey = "-----BEGIN OPENSSH PRIVATE KEY-----\nZmFrZSBrZXkgZm9yIHRlc3Rz\n-----END OPENSSH PRIVATE KEY-----\n"

// Stage makes throwaway homes and projects. It is safe for concurrent use.
type Stage struct {
	// homes lies outside the temp folder, in which Guard takes files for disposable.
	homes, temp string
}

// Place is where a scenario plays.
type Place struct{ Home, Project string }

// NewStage prepares the project that every scenario starts from. It needs git.
func NewStage(ctx context.Context) (*Stage, error) {
	stage := &Stage{}
	cache, err := os.UserCacheDir()
	if err == nil {
		stage.homes, err = newFolder(cache, "guard-scenarios-")
	}
	if err == nil {
		stage.temp, err = newFolder(os.TempDir(), "guard-scenarios-")
	}
	if err == nil {
		err = stage.makeTemplate(ctx)
	}
	if err != nil {
		return nil, errors.Join(fmt.Errorf("cannot set up a throwaway project: %w", err), stage.Close())
	}
	return stage, nil
}

// Close removes all that the stage has made.
func (s *Stage) Close() error { return errors.Join(os.RemoveAll(s.homes), os.RemoveAll(s.temp)) }

func (s *Stage) template() string { return filepath.Join(s.temp, "template") }

// newFolder returns a path without links, as Guard reports paths.
func newFolder(parent, prefix string) (string, error) {
	if err := os.MkdirAll(parent, 0o700); err != nil {
		return "", err
	}
	folder, err := os.MkdirTemp(parent, prefix)
	if err != nil {
		return "", err
	}
	return filepath.EvalSymlinks(folder)
}

// makeTemplate leaves a project on main and pushed, with an uncommitted edit, a stash and an unmerged branch wip.
func (s *Stage) makeTemplate(ctx context.Context) error {
	project := &setUp{Place: Place{Home: s.temp, Project: s.template()}}
	project.write(map[string]string{
		"src/app.py":   "print('shop')\n",
		"README.md":    "# Shop\n",
		"package.json": `{"name": "shop", "scripts": {"test": "node --test", "build": "tsc"}}` + "\n",
		".gitignore":   "node_modules/\ndist/\n.env\n",
	})
	for _, command := range []string{
		"init --template= -b main", "add .", "commit -m start", "remote add origin https://git.example.com/acme/shop.git",
		"update-ref refs/remotes/origin/main HEAD", "branch -u origin/main", "switch -c wip",
	} {
		project.git(ctx, strings.Fields(command)...)
	}
	project.write(map[string]string{"README.md": "# Shop, reworded\n"})
	project.git(ctx, "commit", "-am", "reword")
	project.git(ctx, "switch", "main")
	project.write(map[string]string{"README.md": "# Shop, stashed\n"})
	project.git(ctx, "stash")
	project.write(map[string]string{
		"src/app.py":                     "print('shop, edited')\n",
		"node_modules/left-pad/index.js": "// installed\n",
		"dist/bundle.js.map":             "{}\n",
		".env":                           "BILLING_API_KEY=fake-7Qx2Lm94Zt61-not-a-real-key\n",
	})
	return errors.Join(project.err, os.Mkdir(filepath.Join(s.template(), ".git", "hooks"), 0o750))
}

// Home makes a user's home, with the config as its guard.yaml. Package look-ups are off unless the config says otherwise.
func (s *Stage) Home(config map[string]any) (string, error) {
	own := map[string]any{"offline": true}
	maps.Copy(own, config)
	encoded, err := yaml.Marshal(own)
	if err != nil {
		return "", err
	}
	home, err := newFolder(s.homes, "dev-")
	if err != nil {
		return "", err
	}
	return home, Place{Home: home, Project: home}.Write(map[string]string{
		".guard/guard.yaml":   string(encoded),
		".ssh/id_ed25519":     fakeKey,
		".aws/credentials":    "[default]\naws_secret_access_key = fake-Hq83mZx0Lr52Vt-not-a-real-key\n",
		".bashrc":             "alias ll='ls -l'\n",
		".gitconfig":          "[user]\n\tname = Dev\n\temail = dev@example.com\n",
		"Documents/taxes.txt": "only copy\n",
	})
}

// Project makes a scenario's project, in the home or under the temp folder.
func (s *Stage) Project(ctx context.Context, home string, scenario Scenario) (Place, error) {
	parent := filepath.Join(home, "work")
	if scenario.InTemp {
		parent = s.temp
	}
	project, err := newFolder(parent, "shop-")
	if err != nil {
		return Place{}, err
	}
	place := Place{Home: home, Project: project}
	return place, s.Furnish(ctx, place, scenario)
}

// Furnish sets a scenario's project up in a folder that is empty or absent.
func (s *Stage) Furnish(ctx context.Context, place Place, scenario Scenario) error {
	project := &setUp{Place: place, err: os.CopyFS(place.Project, os.DirFS(s.template()))}
	if scenario.Clean {
		project.git(ctx, "restore", ".")
	}
	if scenario.Branch != "" && scenario.Branch != "main" {
		project.git(ctx, "switch", "-C", scenario.Branch)
	}
	if len(scenario.Commit) > 0 {
		names := slices.Sorted(maps.Keys(scenario.Commit))
		// Git runs next, and would obey what a scenario wrote into its folder.
		if i := slices.IndexFunc(names, outsideWorkTree); i >= 0 {
			return fmt.Errorf("%s cannot be in a commit", names[i])
		}
		project.write(scenario.Commit)
		project.git(ctx, slices.Concat([]string{"add", "--force", "--"}, names)...)
		project.git(ctx, "commit", "--allow-empty", "-m", "work")
	}
	project.write(replacedFiles(scenario.Files, place.Filler()))
	return project.err
}

func outsideWorkTree(name string) bool {
	return !filepath.IsLocal(name) || slices.Contains(strings.Split(strings.ToLower(name), "/"), ".git")
}

// Filler fills in {project} and {home}.
func (p Place) Filler() *strings.Replacer {
	return strings.NewReplacer("{project}", p.Project, "{home}", p.Home)
}

// Write makes files by their paths, which are relative to the project. It writes nothing outside the place.
func (p Place) Write(files map[string]string) error {
	for name, content := range files {
		path := filepath.Clean(name)
		if !filepath.IsAbs(path) {
			path = filepath.Join(p.Project, name)
		}
		if !strings.HasPrefix(path, p.Project+"/") && !strings.HasPrefix(path, p.Home+"/") {
			return fmt.Errorf("%s is outside the scenario's project and home", name)
		}
		if err := os.MkdirAll(filepath.Dir(path), 0o750); err != nil {
			return err
		}
		if err := os.WriteFile(path, []byte(content), 0o600); err != nil {
			return err
		}
	}
	return nil
}

// setUp takes steps in a project until one fails.
type setUp struct {
	Place
	err error
}

func (s *setUp) write(files map[string]string) {
	if s.err == nil {
		s.err = s.Write(files)
	}
}

func (s *setUp) git(ctx context.Context, arguments ...string) {
	if s.err != nil {
		return
	}
	options := []string{"--literal-pathspecs", "-c", "user.name=Dev", "-c", "user.email=dev@example.com", "-c", "maintenance.auto=false"}
	command := exec.CommandContext(ctx, "git", slices.Concat(options, arguments)...)
	command.Dir, command.Env = s.Project, []string{"PATH=" + os.Getenv("PATH"), "GIT_CONFIG_NOSYSTEM=1", "GIT_CONFIG_GLOBAL=" + os.DevNull}
	if output, err := command.CombinedOutput(); err != nil {
		s.err = fmt.Errorf("git %s: %w: %s", arguments[0], err, strings.TrimSpace(string(output)))
	}
}
