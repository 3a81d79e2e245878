package main

// These stand in for package strings, which sets up Unicode's tables at every start.

func cut(text string, separator byte) (before, after string, found bool) {
	for i := range len(text) {
		if text[i] == separator {
			return text[:i], text[i+1:], true
		}
	}
	return text, "", false
}

// folderOf keeps the last slash.
func folderOf(path string) string {
	for path != "" && path[len(path)-1] != '/' {
		path = path[:len(path)-1]
	}
	return path
}
