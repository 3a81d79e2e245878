package packages

import (
	"strings"
	"testing"
)

var ranges = []struct{ ecosystem, spelled, in, out string }{
	{npm, "", "1.0.0", "2.0.0-rc.1 nonsense"},
	{npm, "*", "0.0.1", "2.0.0-rc.1"},
	{npm, "^1.2.3", "1.2.3 1.10.0", "1.2.2 2.0.0 1.3.0-beta.1"},
	{npm, "^0.2.3", "0.2.9", "0.3.0"},
	{npm, "~1.2", "1.2.0 1.2.9", "1.3.0"},
	{npm, "18", "18.3.1", "19.0.0 1.8.0"},
	{npm, "1.x || >=3 <=4.1", "1.5.0 4.1.9", "2.0.0 4.2.0"},
	{npm, "1.2.0 - 1.4", "1.2.0 1.4.7", "1.1.9 1.5.0"},
	{npm, "^2.0.0-rc.2", "2.0.0-rc.10 2.1.0", "2.0.0-rc.1"},
	{npm, "next", "", "1.0.0"},
	{pypi, "==2.0", "2.0.0 2", "2.0.1"},
	{pypi, ">=1.4, <2, !=1.5.*", "1.4 1.6.post1", "1.5.2 2.0 1.7rc1 1.8.dev0"},
	{pypi, "~=1.4.2", "1.4.9", "1.5.0"},
	{gems, "~> 7.1", "7.1.0 7.9", "8.0 7.2.0.beta1"},
	{crates, "1.0", "1.0.219", "2.0.0"},
}

func TestSatisfies(t *testing.T) {
	for _, c := range ranges {
		for want, versions := range map[bool]string{true: c.in, false: c.out} {
			for version := range strings.FieldsSeq(versions) {
				if satisfies(c.ecosystem, version, c.spelled) != want {
					t.Errorf("%s in %q on %s: want %v", version, c.spelled, c.ecosystem, want)
				}
			}
		}
	}
}

func FuzzVersions(f *testing.F) {
	for _, c := range ranges {
		f.Add(c.in, c.spelled)
	}
	f.Fuzz(func(t *testing.T, a, b string) {
		satisfies(npm, a, b)
		if compareVersions(a, b) != -compareVersions(b, a) {
			t.Errorf("%q and %q have no order", a, b)
		}
	})
}
