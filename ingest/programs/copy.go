package programs

import (
	"cmp"
	"strings"
)

type copyRule struct {
	when     `yaml:",inline"`
	Copy, To selector
	How      string
	// Remote is the channel that reaches a path such as host:path. Without it, all paths are local.
	Remote string
	// Host is the service that holds remote paths, where they name a bucket and not a host.
	Host                                       selector
	Into, Onto, Recursive, Slash, Keep, Mirror condition
}

func (r *copyRule) apply(c *call) {
	sources, target := r.Copy.values(c), r.To.value(c)
	if len(sources) == 0 || !target.Given() {
		return
	}
	if r.isRemote(target) {
		r.upload(c, sources, target)
		return
	}
	var local, remote []Value
	for _, source := range sources {
		if r.isRemote(source) {
			remote = append(remote, source)
		} else if source.Given() {
			local = append(local, source)
		}
	}
	if len(remote) > 0 {
		r.download(c, remote, target)
	}
	if len(local) > 0 {
		c.add(&Copy{
			Sources: local, Target: target, How: cmp.Or(r.How, "copy"),
			Into: len(sources) > 1 || r.Into.holds(c), Onto: len(sources) == 1 && r.Onto.holds(c),
			Recursive: r.Recursive.holds(c), Slash: r.Slash.holds(c), Keep: r.Keep.holds(c), Mirror: r.Mirror.holds(c),
		})
	}
}

// isRemote follows scp: a colon before any slash makes a path remote.
func (r *copyRule) isRemote(path Value) bool {
	i := strings.IndexAny(path.Text, ":/")
	return r.Remote != "" && i >= 0 && path.Text[i] == ':'
}

func (r *copyRule) send(address, service Value) *Send {
	send := &Send{Channel: r.Remote}
	send.aim(address)
	if r.Host != nil {
		// The name of a bucket is no address.
		send.URL, send.Host = Value{}, hostOf(service)
		send.carry(Literal, []Value{address}, Part{})
	}
	return send
}

func (r *copyRule) upload(c *call, sources []Value, target Value) {
	send, recursive := r.send(target, r.Host.value(c)), r.Recursive.holds(c)
	c.add(send)
	for _, source := range sources {
		if !r.isRemote(source) {
			send.Body = true
			send.carry(File, []Value{source}, Part{Recursive: recursive})
		}
	}
	if r.Mirror.holds(c) {
		path := target.from(strings.IndexByte(target.Text, ':') + 1)
		if strings.HasPrefix(path.Text, "//") || !path.Given() {
			path = target
		}
		c.add(&Delete{Path: path, Recursive: true, Mirror: true, Machine: cmp.Or(send.Host, target)})
	}
}

func (r *copyRule) download(c *call, sources []Value, target Value) {
	service := r.Host.value(c)
	if r.Mirror.holds(c) {
		c.add(&Delete{Path: target, Recursive: true, Mirror: true})
	}
	for _, source := range sources {
		send := r.send(source, service)
		c.add(send)
		if isStandard(target) {
			continue
		}
		send.Response = Stored
		if name := source.from(strings.LastIndexAny(source.Text, ":/") + 1); name.Given() {
			c.add(&Write{Path: target, Name: name, How: "replace"})
		} else {
			// A folder's content arrives under names that cannot be known.
			c.add(&Write{Path: target, How: "mkdir"})
		}
	}
}
