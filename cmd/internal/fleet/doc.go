// Package fleet holds the tests in which the real programs meet a real OCI registry, a bundle
// server, OPA's own tools and an OpenTelemetry collector, all on loopback. It also runs the tutorial.
package fleet
