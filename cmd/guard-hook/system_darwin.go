package main

import (
	"os"
	"path/filepath"
	"time"
)

func commandLine() []string { return os.Args }

// ownPath returns a path of this program that does not end in a link.
func ownPath(string) (string, error) {
	path, err := os.Executable()
	if err != nil {
		return "", err
	}
	return filepath.EvalSymlinks(path)
}

func sleepOneSecond() { time.Sleep(time.Second) }
