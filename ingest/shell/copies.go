package shell

import (
	"path"
	"slices"
	"strings"

	"guard/ingest"
	"guard/ingest/facts"
	"guard/ingest/programs"
)

// transfer is a copy, move or link whose paths are values.
type transfer struct {
	*programs.Copy
	// excludes are the patterns of names that are neither copied nor deleted.
	excludes []programs.Value
}

func (in *interp) copyAll(c *invocation, use *programs.Copy) {
	t := transfer{use, c.Excludes}
	for _, source := range use.Sources {
		in.transfer(t, in.argument(c, source), in.argument(c, use.Target))
	}
}

// transfer copies, moves or links one source.
func (in *interp) transfer(t transfer, source, target value) {
	if source.text == "" || target.text == "" {
		return
	}
	if p, ok := in.device(target.text); ok {
		if t.How == "move" {
			in.remove(source, in.isDir(source.text), "")
		} else {
			in.writeTo(p, in.read(source, ingest.Read{}))
		}
		return
	}
	target = in.landing(t, source, target)
	if t.Keep && in.exists(target.text) {
		return
	}
	write := &ingest.Write{File: in.file(target), How: "link"}
	if _, piped := in.device(source.text); piped {
		write.How = "replace"
		in.write(write, in.read(source, ingest.Read{}))
		return
	}
	write.Source = in.file(source).Path
	var from []string
	switch t.How {
	case "symlink":
		if in.known(source.text) {
			write.Source = in.reveal(source.text)
		}
	case "link":
		from = in.readTree(source, t.excludes)
	case "move":
		write.How, write.Recursive, from = "move", in.isDir(source.text), in.readTree(source, t.excludes)
	default:
		write.How, write.Recursive, from = "replace", t.Recursive && in.isDir(source.text), in.readTree(source, t.excludes)
	}
	if t.Mirror {
		in.mirror(t, source.text, target)
	}
	in.write(write, value{from: from})
	if t.How == "move" {
		in.remove(source, write.Recursive, "move")
	}
}

// landing returns the path that a source ends up at.
func (in *interp) landing(t transfer, source, target value) value {
	content := t.Slash && strings.HasSuffix(source.text, "/") || path.Base(source.text) == "."
	into := t.Into || len(t.Sources) > 1 || strings.HasSuffix(target.text, "/") || t.Slash && in.isDir(source.text) || in.isDir(target.text)
	if t.Onto || content || !into {
		return target
	}
	return target.with(strings.TrimSuffix(target.text, "/") + "/" + path.Base(source.text))
}

// mirror deletes from the target what the source lacks.
func (in *interp) mirror(t transfer, source string, target value) {
	if !in.isDir(source) || !in.shaped(target.text) {
		if !in.exists(source) || !in.shaped(target.text) {
			in.remove(target, true, "mirror")
		}
		return
	}
	type pair struct{ source, target string }
	entries, deletes := 0, 0
	for queue := []pair{{source, target.text}}; len(queue) > 0; queue = queue[1:] {
		folders := queue[0]
		if entries > fullSearch || deletes > maxWords {
			in.remove(target.with(folders.target), true, "mirror")
			continue
		}
		kept := in.readDir(folders.source)
		for _, entry := range in.readDir(folders.target) {
			entries++
			inTarget := folders.target + "/" + entry.Name
			at, found := slices.BinarySearchFunc(kept, entry.Name, func(e facts.Entry, name string) int { return strings.Compare(e.Name, name) })
			switch {
			case in.excluded(inTarget[len(target.text):], t.excludes):
			case !found:
				deletes++
				in.remove(target.with(inTarget), entry.Dir, "mirror")
			case entry.Dir && !entry.Link && kept[at].Dir:
				queue = append(queue, pair{path.Join(folders.source, entry.Name), inTarget})
			}
		}
	}
}

// extract unpacks an archive, of whose members only those asked for are known.
func (in *interp) extract(c *invocation, use *programs.Extract) {
	from := []string{c.run.ID}
	if use.Archive.Given() {
		from = union(from, in.readTree(in.argument(c, use.Archive), nil))
	} else {
		from = union(from, in.sources(c.takeStdin(in)))
	}
	into := value{text: "."}
	if use.Into.Given() {
		into = in.argument(c, use.Into)
	}
	for _, member := range use.Members {
		in.write(&ingest.Write{File: in.file(into.with(into.text + "/" + member.Text)), How: "replace"}, value{from: from})
	}
	if len(use.Members) == 0 {
		folder := &ingest.Write{File: in.file(into), How: "mkdir"}
		in.write(folder, value{from: from})
		in.flows.unpacked = append(in.flows.unpacked, folder)
	}
}

// fromArchives returns the unpackings that a file which is not there yet may come from.
func (in *interp) fromArchives(read *ingest.Read) (from []string) {
	for _, folder := range in.flows.unpacked {
		if in.spend(idBytes) && !read.Exists && folder.Path != "" && strings.HasPrefix(read.Path, folder.Path+"/") {
			from = append(from, folder.ID)
		}
	}
	return from
}
