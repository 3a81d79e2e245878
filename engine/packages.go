package engine

import (
	"context"
	"reflect"
	"slices"
	"sync"

	"guard/engine/settings"
	"guard/ingest/manifests"
	"guard/ingest/packages"
	"guard/ingest/places"
)

// lookUps keeps a client, and with it the cached answers, for as long as its options stay the same.
type lookUps struct {
	sync.Mutex
	settings *settings.Merged
	options  packages.Options
	client   *packages.Client
}

// lookUpPackages fills in the facts about the packages that the call installs or pushes.
// Nothing is looked up for a rule that is off.
func (s *step) lookUpPackages(ctx context.Context) {
	var requests []packages.Request
	var causes []string
	if s.active.Config.Rules["supply_chain"] != "off" {
		for _, install := range s.input.Installs {
			request := packages.Request{Private: isPrivateRegistry(install.Registry)}
			request.Ecosystem, request.Name, request.Version = install.Ecosystem, install.Name, install.Version
			requests, causes = append(requests, request), append(causes, install.ID)
		}
	}
	if len(s.input.Pushes) > 0 && s.active.Config.Rules["dep_scan"] != "off" {
		project := s.packageManagers()
		for _, push := range s.input.Pushes {
			for _, dependency := range push.Dependencies {
				private := project.Registry(dependency.Ecosystem, dependency.Name) != ""
				requests, causes = append(requests, packages.Request{Dependency: dependency, Private: private, Pinned: true}), append(causes, push.ID)
			}
		}
	}
	if len(requests) == 0 {
		return
	}
	for i, report := range s.packageClient().Look(ctx, requests) {
		s.input.Facts.Packages = append(s.input.Facts.Packages, PackageFacts{
			At: causes[i], Dependency: report.Dependency, Status: report.Status, Detail: report.Detail,
			AgeHours: report.AgeHours, Vulnerabilities: report.Vulnerabilities,
		})
	}
	unanswered := func(facts PackageFacts) bool { return facts.Status == packages.Unreachable }
	if i := slices.IndexFunc(s.input.Facts.Packages, unanswered); i >= 0 {
		facts := s.input.Facts.Packages[i]
		s.warnings = append(s.warnings, facts.Name+" could not be looked up: "+facts.Detail)
	}
}

func isPrivateRegistry(registry string) bool {
	return registry != "" && !slices.Contains(places.HostKinds(places.Host(registry)), "registry")
}

// packageManagers is the project's configuration of registries. A push can add thousands of packages, so each file is read once.
func (s *step) packageManagers() manifests.Surroundings {
	texts := map[string]string{}
	return manifests.Surroundings{
		Folders: []string{s.input.Call.Cwd, s.input.Facts.Project},
		Home:    s.options.UserHome,
		Getenv:  func(string) string { return "" },
		Read: func(path string) string {
			if _, read := texts[path]; !read {
				texts[path], _ = s.scene.ReadFile(path)
			}
			return texts[path]
		},
	}
}

func (s *step) packageClient() *packages.Client {
	s.lookUps.Lock()
	defer s.lookUps.Unlock()
	if s.lookUps.settings != s.active.Merged {
		options := s.active.Packages
		options.Offline, options.CacheDir = s.active.Offline, s.options.Home
		options.OSVExport = settings.Expand(options.OSVExport, s.options.UserHome)
		if s.lookUps.client == nil || !reflect.DeepEqual(options, s.lookUps.options) {
			s.lookUps.options, s.lookUps.client = options, packages.New(options)
		}
		s.lookUps.settings = s.active.Merged
	}
	return s.lookUps.client
}
