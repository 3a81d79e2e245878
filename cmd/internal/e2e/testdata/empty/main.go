// Empty is the cheapest hook that a Go program can be. The benchmarks compare Guard with it.
package main

func main() {}
