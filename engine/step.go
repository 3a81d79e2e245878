package engine

import (
	"cmp"
	"path/filepath"
	"time"

	"guard/graph"
	"guard/ingest"
	"guard/ingest/facts"
	"guard/ingest/secrets"
	"guard/ingest/tools"
	"guard/rego"
)

// wholeCall is the id by which a mark or a finding names the call itself.
const wholeCall = "call"

// step is one call or prompt on its way through the engine.
type step struct {
	*visit
	// scene is nil for a step that is read back from the graph.
	scene   *facts.Scene
	input   *Input
	effects []ingest.Any
	command string
	// output is what the model was shown, once that is known.
	output string
	node   graph.Node
	// recalled says that the step comes from the transcript, and so may lie far back.
	recalled bool
	// earlier is the progress of this very call, if it has been reported before.
	earlier graph.Progress

	// mask holds the secrets that must not be stored, and learned those to recognise from now on.
	mask    mask
	learned map[uint64]graph.Secret
	// own holds, by effect, the labels that start at it.
	own      map[string][]source
	carried  map[string]labels
	failures []rego.Failure
}

func (v *visit) sceneIn(cwd string) *facts.Scene {
	return facts.NewScene(facts.Env{
		Cwd: cwd, Home: v.options.UserHome, GuardHome: v.options.Home, GuardPrograms: v.options.Programs,
		Made: func(path string) bool {
			// A note that cannot be read leaves the file the user's, which is the careful answer.
			made, _ := v.store.Note(v.conversation, madeNote+path)
			return made != ""
		},
	})
}

// analyse works out what a call would do. It takes no lock, since git or a large folder can make it slow.
func (v *visit) analyse(event ingest.Event) *step {
	cwd := v.cwd
	if filepath.IsAbs(event.Cwd) {
		cwd = filepath.Clean(event.Cwd)
	}
	scene := v.sceneIn(cwd)
	tools.Analyze(scene, event.Agent, event.Call)
	s := v.stepWith(scene.All(), &Input{
		Call:    CallInput{ID: wholeCall, Agent: event.Agent, Tool: event.Call.Tool, Input: event.Call.Input, Cwd: cwd},
		Effects: *scene.Effects(),
		Facts:   Facts{Home: v.options.UserHome, Project: scene.Project(), Git: GitFacts{Branch: scene.Branch()}},
		Now:     v.options.Now().Format(time.RFC3339),
	})
	s.scene, s.command = scene, commandOf(event)
	s.findSecrets(scene.Secrets())
	return s
}

func commandOf(event ingest.Event) string {
	return cmp.Or(tools.Command(event.Agent, event.Call), event.Call.Tool)
}

func (v *visit) stepOf(input *Input) *step { return v.stepWith(input.All(), input) }

func (v *visit) stepWith(effects []ingest.Any, input *Input) *step {
	return &step{visit: v, input: input, effects: effects, node: graph.Node{Tool: input.Call.Tool}}
}

// learn makes secrets recognisable at once. They are stored with the step's node.
func (s *step) learn(found []secrets.Secret, usersOwn bool) {
	for _, secret := range found {
		s.mask.add(secret.Value)
		if known, fresh := s.vault.learn(secret, usersOwn, s.options.Now()); fresh {
			s.learned = setIn(s.learned, known.ID, known)
		}
	}
}

// record appends the step's node, with what it has learned.
func (s *step) record(tx *graph.Tx, event ingest.Event) {
	s.append(tx, &s.node, event)
	for _, secret := range s.learned {
		secret.Node = cmp.Or(secret.Node, s.node.ID)
		tx.SetSecret(secret)
	}
}

// commit runs a change that records the step.
func (s *step) commit(change func(*graph.Tx) error) error {
	err := s.update(s.conversation, change)
	if err == nil && s.node.ID != 0 {
		s.vault.stored(s.learned, s.node.ID)
	}
	return err
}
