package ingest

import (
	"cmp"
	"slices"
	"strconv"
	"strings"
)

// EffectID is the id of a call's nth effect.
func EffectID(n int) string { return "e" + strconv.Itoa(n) }

// ByID finds an effect among all those of a call, in their order. It returns nil if there is none.
func ByID(all []Any, id string) Any {
	// It stands at its number, or earlier if effects have been taken back.
	for i := min(numberOf(id), len(all)) - 1; i >= 0 && CompareIDs(all[i].Base().ID, id) >= 0; i-- {
		if all[i].Base().ID == id {
			return all[i]
		}
	}
	return nil
}

func numberOf(id string) int {
	number, _ := strconv.Atoi(strings.TrimPrefix(id, "e")) // Anything else is no effect's id.
	return number
}

// CompareIDs orders effects' ids by their number.
func CompareIDs(a, b string) int { return cmp.Or(cmp.Compare(len(a), len(b)), cmp.Compare(a, b)) }

// All returns every effect in the order of its id, which is the order of discovery.
func (e *Effects) All() []Any {
	var all []Any
	for _, runs := range e.Runs {
		all = gather(all, runs)
	}
	all = gather(all, e.Reads)
	all = gather(all, e.Writes)
	all = gather(all, e.Deletes)
	all = gather(all, e.Sends)
	all = gather(all, e.Sets)
	all = gather(all, e.Gets)
	all = gather(all, e.Installs)
	all = gather(all, e.Queries)
	all = gather(all, e.Executes)
	all = gather(all, e.Pushes)
	all = gather(all, e.Discards)
	all = gather(all, e.Gaps)
	return ordered(all)
}

// ordered reads each id once, since a long script has tens of thousands.
func ordered(effects []Any) []Any {
	places := make([][2]int, len(effects))
	for i, effect := range effects {
		places[i] = [2]int{numberOf(effect.Base().ID), i}
	}
	slices.SortFunc(places, func(a, b [2]int) int { return a[0] - b[0] })
	sorted := make([]Any, len(effects))
	for i, place := range places {
		sorted[i] = effects[place[1]]
	}
	return sorted
}

func gather[T Any](all []Any, effects []T) []Any {
	for _, effect := range effects {
		all = append(all, effect)
	}
	return all
}
