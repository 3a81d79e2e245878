package shell

import (
	"slices"

	"guard/ingest"
)

// Past these bounds the rest of something is unknown.
const (
	maxChoices    = 16      // texts that a variable may have
	maxPicks      = 32      // ways in which one command is applied
	maxWords      = 1024    // words from one brace, glob or search
	maxIterations = 1024    // rounds of all loops together
	maxCounted    = 8       // rounds of a loop that only counts
	maxLoopWork   = 2 << 20 // work after which a loop gets no more than those
	maxValueBytes = 4 << 20 // one variable or stream
	quickSearch   = 500     // directory entries looked at for a command that only reads
	fullSearch    = 20_000  // and for any other
)

// Past these the command is refused.
const (
	maxBraceWords = 10_000_000
	// maxWork is counted in bytes of text handled, which bounds memory as well as time.
	maxWork = 48 << 20
	// workPerByte comes on top for each byte of the command, so that a script is not refused for being long.
	workPerByte = 100
	// What some steps count as.
	stepBytes   = 384
	effectBytes = 640
	entryBytes  = 128
	idBytes     = 16
)

// exceed reports a limit, and ends the analysis.
func (in *interp) exceed(detail string) {
	if !in.stopped {
		in.gap("limit", detail)
		in.stopped = true
	}
}

func (in *interp) gap(kind, detail string) {
	in.scene.Add(&ingest.Gap{Effect: in.effect(nil), Kind: kind, Detail: detail})
}

// spend counts work, and reports whether the analysis goes on.
func (in *interp) spend(bytes int) bool {
	if in.work += bytes; in.work > in.budget {
		in.exceed("the command expands past the limit of what can be followed")
	}
	return !in.stopped
}

// outOfRounds reports whether a loop that has had so many rounds gets only one more, for all the rest.
func (in *interp) outOfRounds(rounds int, counting bool) bool {
	return in.iterations >= maxIterations || rounds >= maxCounted && (counting || in.work > maxLoopWork)
}

// descend enters a level of nesting, and reports whether the analysis goes on. Only then must ascend follow.
func (in *interp) descend() bool {
	if in.depth >= ingest.MaxNesting {
		in.exceed(tooDeep)
	}
	if !in.stopped {
		in.depth++
	}
	return !in.stopped
}

func (in *interp) ascend() { in.depth-- }

const tooDeep = "the command nests deeper than the limit of 64"

// activation is a function, script or task that is running.
type activation struct {
	name string
	// doubt is how many undecided conditions led to it.
	doubt int
}

// recurse runs body as the named function, script or task. Recursion that hangs on an undecided
// condition is followed once more with unknown arguments. Any other ends by itself or at the limit.
func (in *interp) recurse(name string, args []value, body func(args []value) status) status {
	rounds, doubt := 0, in.doubt
	for _, v := range slices.Backward(in.active) {
		if a := v; a.name == name && a.doubt < doubt {
			rounds, doubt = rounds+1, a.doubt
		}
	}
	if rounds > 2 || !in.descend() {
		return either
	}
	defer in.ascend()
	if rounds == 2 && len(args) > 0 {
		args = []value{in.blur(concat(args...))}
	}
	in.active = append(in.active, activation{name, in.doubt})
	result := body(args)
	in.active = in.active[:len(in.active)-1]
	return result
}
