package main

import (
	"cmp"
	"fmt"
	"slices"
)

// A workload is a function of a spec from a size to an integer, with a counterpart in byhand.
type workload struct {
	name        string // of the spec's file too
	function    string // "bench" if empty
	size, small int
	// linear means that the work is in proportion to size, so that a time of PVSio's can be scaled to it.
	linear bool
	// machine means that size counts steps, and that allocations per step are reported.
	machine bool
	// like names the workload whose values and hand-written Go serve for this one.
	like string
	// argument is an expression of the spec. Its value is a second argument,
	// which the program sees only when it runs. Only `build` can do that.
	argument  string
	arguments []string // the value of argument, once it is known
}

// yardstick is the workload whose hand-written time relates this machine to the one that ran PVSio.
var yardstick = workload{name: "machine_loop", size: 200_000_000, small: 1000, linear: true, machine: true}

var suite = []workload{
	yardstick,
	{name: "machine_given", function: "bench_given", size: 200_000_000, small: 1000, linear: true, like: "machine_loop", argument: "program"},
	{name: "risc", size: 200_000_000, small: 100, linear: true, machine: true},
	{name: "machine_trace", function: "trace_bench", size: 200_000, small: 100, linear: true},
	{name: "heapsort", size: 1_000_000, small: 100},
	{name: "search_tree", size: 400_000, small: 100},
	{name: "life", size: 10_000, small: 1},
	{name: "queens", size: 12, small: 6},
	{name: "denotation", size: 100_000, small: 100},
	{name: "intervals", size: 1_000_000, small: 10},
	{name: "bigint", size: 1000, small: 1},
	{name: "lists", size: 20_000, small: 10},
	{name: "sha256", size: 1_000_000, small: 3},
	{name: "rv32i", size: 30_000_000, small: 5000},
	{name: "reachable", size: 2000, small: 2},
	{name: "pump", size: 30_000_000, small: 5000},
	{name: "uart", size: 60_000_000, small: 3600},
}

func (w workload) file() string      { return w.name + ".pvs" }
func (w workload) entry() string     { return cmp.Or(w.function, "bench") }
func (w workload) reference() string { return cmp.Or(w.like, w.name) }

// choose returns the workloads with these names, or if there are none, all that the interface can run.
func choose(names []string, via string) ([]workload, error) {
	runnable := slices.DeleteFunc(slices.Clone(suite), func(w workload) bool { return w.argument != "" && via != viaBuild })
	if len(names) == 0 {
		return runnable, nil
	}
	var chosen []workload
	for _, name := range names {
		i := slices.IndexFunc(runnable, func(w workload) bool { return w.name == name })
		if i < 0 {
			return nil, fmt.Errorf("there is no workload %s for the interface %s", name, via)
		}
		chosen = append(chosen, runnable[i])
	}
	return chosen, nil
}
