// Command ptc times pvsgo ptc on examples/dice.pvs, and prints Markdown. Run it in the checkout.
package main

import (
	"log"
	"os"
	"path/filepath"

	"pvsgo/benchmarks/figures"
	"pvsgo/benchmarks/scratch"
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
	if len(os.Args) > 1 {
		log.Fatal("usage: ptc")
	}
	if err := run(); err != nil {
		log.Fatal(err)
	}
}

func run() error {
	folder, err := scratch.New()
	if err != nil {
		return err
	}
	defer folder.Remove()
	table := figures.Table{{"Process", "`--runs`", "Processor time, s"}}
	for _, job := range jobs {
		var times []float64
		for range repeats {
			got, err := folder.Pvsgo("ptc", filepath.Join(folder.Checkout, "examples", "dice.pvs"), job.process, "--runs", job.runs, "--seed", "1")
			if err != nil {
				return err
			}
			times = append(times, got.Seconds)
		}
		table = append(table, []string{"`" + job.process + "`", job.runs, figures.Format(figures.Median(times))})
	}
	return table.Write(os.Stdout)
}
