package host

import (
	"cmp"
	"context"
	"errors"
	"io"
	"math"
	"math/big"
	"math/rand/v2"
	"os"
	"os/exec"
	"strings"
	"sync"
	"time"

	"pvsgo/runtime/child"
	"pvsgo/runtime/num"
	"pvsgo/runtime/value"
)

var generator = struct {
	sync.Mutex
	*rand.PCG
}{PCG: rand.NewPCG(rand.Uint64(), rand.Uint64())}

// Seed makes the random numbers from here on depend on n alone. Without it, each run has its own.
func Seed(n int64) {
	generator.Lock()
	defer generator.Unlock()
	generator.Seed(uint64(n), 0x9E3779B97F4A7C15)
}

// DrawSeed returns a seed for another process that goes on from here.
func DrawSeed() int64 {
	generator.Lock()
	defer generator.Unlock()
	return int64(generator.Uint64())
}

var systemOperations = map[string]definition{
	"pvsgo_random": {nature: acting, worldly: true, run: func(op *Op, args []value.Value) value.Value {
		bound := args[0].Num()
		if !bound.IsInteger() || bound.Sign() <= 0 {
			panic(op.fault("no natural number can be drawn below %s", bound.Brief()))
		}
		return value.Number(draw(bound))
	}},
	"pvsgo_clock": {nature: acting, worldly: true, run: func(*Op, []value.Value) value.Value {
		return value.Int(time.Now().UnixNano())
	}},
	"pvsgo_processor_time": {nature: acting, worldly: true, run: func(*Op, []value.Value) value.Value {
		return value.Int(processorTime().Nanoseconds())
	}},
	"pvsgo_time_zone": {nature: ordered, worldly: true, run: func(op *Op, _ []value.Value) value.Value {
		now := time.Now()
		_, ahead := now.Zone()
		return value.Record(op.Result, value.Int(int64(ahead)), value.Bool(now.IsDST()))
	}},
	"pvsgo_sleep": {nature: acting, worldly: true, run: func(op *Op, args []value.Value) value.Value {
		op.beforeOthersLook()
		select {
		case <-time.After(time.Duration(min(op.natural(args[0]), math.MaxInt64/int64(time.Second))) * time.Second):
		case <-Context().Done():
		}
		heedInterrupt()
		return value.True
	}},
	"pvsgo_environment": {nature: ordered, worldly: true, run: func(op *Op, args []value.Value) value.Value {
		if text, set := os.LookupEnv(op.text(args[0])); set {
			return op.string(text)
		}
		return args[1]
	}},
	"pvsgo_shell": {nature: acting, worldly: true, run: shell},
}

// draw returns a natural number below bound, each as likely as any other.
func draw(bound num.Num) num.Num {
	generator.Lock()
	defer generator.Unlock()
	if n, ok := bound.Word(); ok {
		return num.Int(rand.New(generator.PCG).Int64N(n))
	}
	limit := bound.Big()
	bytes := make([]byte, (limit.BitLen()+7)/8)
	for {
		for i := range bytes {
			bytes[i] = byte(generator.Uint64())
		}
		bytes[0] >>= 8*len(bytes) - limit.BitLen()
		if n := new(big.Int).SetBytes(bytes); n.Cmp(limit) < 0 {
			return num.FromBig(n)
		}
	}
}

// killedStatus stands for a command that a signal ended.
const killedStatus = 128

// combinedOutput waits for all that the command and its children write, unless it is interrupted.
func combinedOutput(command *exec.Cmd) ([]byte, error) {
	pipe, err := command.StdoutPipe()
	if err != nil {
		return nil, err
	}
	command.Stderr = command.Stdout
	process, err := child.StartJob(command)
	if err != nil {
		return nil, err
	}
	defer context.AfterFunc(Context(), func() { pipe.Close() })()
	output, err := io.ReadAll(pipe)
	return output, cmp.Or(process.Wait(), err)
}

func shell(op *Op, args []value.Value) value.Value {
	op.beforeOthersLook()
	command := exec.CommandContext(Context(), "sh", "-c", op.text(args[0]))
	output, err := combinedOutput(command)
	heedInterrupt()
	status := 0
	if failure, ok := errors.AsType[*exec.ExitError](err); !ok {
		op.must(err)
	} else if status = failure.ExitCode(); status < 0 {
		status = killedStatus
	}
	text := value.String(op.Result.Fields[1].Type, strings.Trim(string(output), " \n"))
	return value.Record(op.Result, value.Int(int64(status)), text)
}
