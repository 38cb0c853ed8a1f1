// Command stepper computes a workload's bench(N) on its generated Machine.
//
//	stepper machine_loop|risc|rv32i|uart step|snapshot|run N
package main

import (
	"fmt"
	"os"
	"strconv"

	loop "everyday/machine_loop"
	"everyday/pvsrt/num"
	"everyday/risc"
	"everyday/rv32i"
	"everyday/uart"
)

func main() {
	way, n := os.Args[2], must(strconv.ParseInt(os.Args[3], 10, 64))
	if os.Args[1] == "risc" {
		m := must(risc.NewMachine(must(risc.Reset(num.Int(n)))))
		drive(way, n, m.Run, func() { m.Snapshot() }, func(n int64) {
			for range n {
				check(m.Step())
			}
		})
		fmt.Println(must(m.R(5)))
		return
	}
	if os.Args[1] == "rv32i" {
		m := must(rv32i.NewMachine(must(rv32i.Reset(num.Int(n)))))
		drive(way, n, m.Run, func() { m.Snapshot() }, func(n int64) {
			for range n {
				check(m.Step())
			}
		})
		fmt.Println(int64(must(m.X(18))) + int64(must(m.X(6))) + m.Pc())
		return
	}
	if os.Args[1] == "uart" {
		m := must(uart.NewMachine(must(uart.Start(num.Int(n)))))
		drive(way, n, m.Run, func() { m.Snapshot() }, func(n int64) {
			for range n {
				check(m.Step())
			}
		})
		fmt.Println(m.Total())
		return
	}
	m := must(loop.NewMachine(must(loop.Boot(num.Int(n)))))
	drive(way, n, m.Run, func() { m.Snapshot() }, func(n int64) {
		for range n {
			check(m.Step())
		}
	})
	fmt.Println(1024*must(m.Mem(11)).Int64() + m.Pc())
}

func drive(way string, n int64, run func(int64) error, snapshot func(), step func(int64)) {
	const between = 1_000_000
	switch way {
	case "run":
		check(run(n))
	case "step":
		step(n)
	default:
		for ; n > 0; n -= between {
			snapshot()
			step(min(n, between))
		}
	}
}

func check(err error) {
	if err != nil {
		panic(err)
	}
}

func must[T any](x T, err error) T {
	check(err)
	return x
}
