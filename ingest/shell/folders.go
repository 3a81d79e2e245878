package shell

import (
	"path"
)

// folder returns the working directory after a change to text.
func (in *interp) folder(text string) string {
	full := in.absolute(text)
	if !in.shaped(full) {
		return full
	}
	return path.Clean(full)
}

// cd changes the working directory. Where the folder is not there, the change may fail.
func (in *interp) cd(args []value) {
	flags, args := splitFlags(args, "")
	target := in.lookup("HOME")
	if len(args) > 0 {
		target = args[0]
	}
	if target.text == "-" {
		target = in.lookup("OLDPWD")
	}
	before := in.scope.get(dirName)
	after := scalar(value{text: in.folder(target.text)})
	if flags.has('P') && in.shaped(after.text) {
		after.text = in.absolute(target.text)
	}
	in.scope.set("OLDPWD", before)
	if _, visible := in.onDisk(after.text); !visible || in.isDir(after.text) {
		in.scope.set(dirName, after)
		return
	}
	in.scope.set(dirName, scalar(in.choose(after.value, before.value)))
	in.forks = []fork{{dirName, after, before}}
}

func (in *interp) pushd(args []value) {
	stack, dir := in.scope.get(dirStackName), in.scope.get(dirName)
	if len(args) == 0 {
		in.popd()
		stack = in.scope.get(dirStackName)
	} else {
		in.cd(args)
	}
	in.scope.set(dirStackName, variable{value: concat(dir.asList(), stack.value), presence: assigned, list: true})
}

func (in *interp) popd() {
	stack := in.scope.get(dirStackName)
	if stack.text == "" {
		return
	}
	in.scope.set(dirName, scalar(in.nonEmpty(in.item(stack, "0").value, value{text: in.dir()})))
	stack.value = in.dropItems(stack.value, 1)
	in.scope.set(dirStackName, stack)
}
