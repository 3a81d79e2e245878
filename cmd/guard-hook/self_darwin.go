package main

import (
	"os"
	"path/filepath"
)

// identify returns this program's real path and its arguments.
func identify() (program string, arguments []string, err error) {
	if program, err = os.Executable(); err == nil {
		program, err = filepath.EvalSymlinks(program)
	}
	return program, os.Args[1:], err
}
