// Package e2e drives real agents, with Guard installed, against the scripted model.
//
// The tests find the clients in the folder that GUARD_CLIENTS names (`make clients`
// installs them), and skip without it unless GUARD_REQUIRE_CLIENTS=1. They run in a
// network namespace that has only loopback, each with a throwaway home.
package e2e
