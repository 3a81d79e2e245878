package engine

import "context"

// lookUpPackages fills in the facts about the packages that the call installs.
func (s *step) lookUpPackages(context.Context) {}
