package archive

import (
	"slices"
	"strconv"
	"strings"
)

// OlderThan reports whether the bundle comes before the other. Revisions such as 12, r12 and
// v1.2.0 decide. Where they do not, the times of building do, if both bundles have one.
func (b *Bundle) OlderThan(other *Bundle) bool {
	ours, theirs := versionOf(b.Revision), versionOf(other.Revision)
	if order := slices.Compare(ours, theirs); ours != nil && theirs != nil && order != 0 {
		return order < 0
	}
	return !b.Built.IsZero() && b.Built.Before(other.Built)
}

// versionOf returns nil for a revision that is not a version number.
func versionOf(revision string) (numbers []int) {
	// A short commit id may happen to be all digits, and has no order.
	const shortCommit = 7
	if _, err := strconv.Atoi(revision); err == nil && len(revision) == shortCommit {
		return nil
	}
	for part := range strings.SplitSeq(strings.TrimLeft(revision, "vVrR"), ".") {
		number, err := strconv.Atoi(part)
		if err != nil {
			return nil
		}
		numbers = append(numbers, number)
	}
	return numbers
}
