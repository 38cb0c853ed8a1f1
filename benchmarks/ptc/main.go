// Command ptc times pvsgo ptc on examples/dice.pvs, and prints Markdown. Run it in the checkout, with the path of a built pvsgo.
package main

import (
	"fmt"
	"log"
	"os"
	"os/exec"
	"slices"
	"time"
)

// repeats leaves a median that the first run, which may fill the cache, does not sway.
const repeats = 3

var jobs = []struct{ process, runs string }{
	{"probably_prime(10^199 + 153, 20)", "1"},
	{"coins", "10000000"},
	{"biased", "10000000"},
}

func main() {
	log.SetFlags(0)
	if len(os.Args) != 2 {
		log.Fatal("usage: ptc PVSGO")
	}
	fmt.Println("| Process | `--runs` | Processor time |\n|---|---|---|")
	for _, job := range jobs {
		var times []time.Duration
		for range repeats {
			command := exec.Command(os.Args[1], "ptc", "examples/dice.pvs", job.process, "--runs", job.runs, "--seed", "1")
			if output, err := command.CombinedOutput(); err != nil {
				log.Fatalf("%s: %v\n%s", command, err, output)
			}
			times = append(times, command.ProcessState.UserTime()+command.ProcessState.SystemTime())
		}
		slices.Sort(times)
		fmt.Printf("| `%s` | %s | %.2f s |\n", job.process, job.runs, times[repeats/2].Seconds())
	}
}
