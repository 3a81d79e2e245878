package filter

import (
	"cmp"
	"fmt"
	"math"
	"slices"
	"strconv"
	"strings"
)

// ends is head or tail.
func ends(o options) Filter {
	count := cmp.Or(o.text("bytes"), o.text("lines"), "10")
	n, err := strconv.Atoi(count)
	if err != nil || !o.only("lines bytes quiet") {
		return nil
	}
	bounds := func(length int) (start, end int) {
		switch {
		case o.Filter == "head" && n < 0:
			return 0, max(length+n, 0)
		case o.Filter == "head":
			return 0, min(n, length)
		case count[0] == '+':
			return min(max(n-1, 0), length), length
		}
		return max(length-max(n, -n, 0), 0), length
	}
	return func(input string) (string, bool) {
		if o.has("bytes") {
			start, end := bounds(len(input))
			return input[start:end], true
		}
		lines := slices.Collect(strings.Lines(input))
		start, end := bounds(len(lines))
		return strings.Join(lines[start:end], ""), true
	}
}

// reorder is a program that keeps the characters of each line that it prints.
func reorder(program string, o options) Filter {
	switch {
	case program == "cat" && o.only("number"):
		return byLine(func(line string, number int) []string { return []string{fmt.Sprintf("%6d\t%s", number, line)} })
	case program == "rev":
		return byLine(func(line string, _ int) []string {
			letters := []rune(line)
			slices.Reverse(letters)
			return []string{string(letters)}
		})
	case program == "sort" && o.only("unique reverse") || o.only(""):
		return byLines(func(lines []string) []string {
			if program == "sort" {
				slices.Sort(lines)
			}
			if program == "uniq" || o.has("unique") {
				lines = slices.Compact(lines)
			}
			if program == "tac" || o.has("reverse") {
				slices.Reverse(lines)
			}
			return lines
		})
	}
	return nil
}

func cut(o options) Filter {
	selected := positions(cmp.Or(o.text("fields"), o.text("characters"), o.text("bytes")))
	if selected == nil || !o.only("delimiter fields characters bytes only-delimited complement") {
		return nil
	}
	delimiter := ""
	if o.has("fields") {
		delimiter = cmp.Or(o.text("delimiter"), "\t")
	}
	return byLine(func(line string, _ int) []string {
		if !strings.Contains(line, delimiter) {
			if o.has("only-delimited") {
				return nil
			}
			return []string{line}
		}
		var kept []string
		for i, field := range strings.Split(line, delimiter) {
			if selected(i+1) != o.has("complement") {
				kept = append(kept, field)
			}
		}
		return []string{strings.Join(kept, delimiter)}
	})
}

// positions reads a list such as 1,3-5,8-.
func positions(list string) func(int) bool {
	var ranges [][2]int
	for item := range strings.SplitSeq(list, ",") {
		from, to, isRange := strings.Cut(item, "-")
		if !isRange {
			to = from
		}
		first, firstErr := strconv.Atoi(cmp.Or(from, "1"))
		last, lastErr := strconv.Atoi(cmp.Or(to, strconv.Itoa(math.MaxInt)))
		if item == "" || firstErr != nil || lastErr != nil || len(ranges) > maxSteps {
			return nil
		}
		ranges = append(ranges, [2]int{first, last})
	}
	return func(n int) bool {
		return slices.ContainsFunc(ranges, func(r [2]int) bool { return r[0] <= n && n <= r[1] })
	}
}
