//go:build unix

package smt

import (
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"runtime"
	"strings"
	"testing"
	"time"

	"pvsgo/runtime/sym"
	"pvsgo/runtime/types"
	"pvsgo/runtime/value"
)

// fake returns a solver that runs a shell command for each check, and the file in which it logs its
// input. The variable n counts its checks. It appends its process id to that file's name plus ".pids".
func fake(t *testing.T, onCheck string) (options Options, log string) {
	log = filepath.Join(t.TempDir(), "log")
	script := `echo $$ >> "$0.pids"; n=0
while read -r line; do
	printf '%s\n' "$line" >> "$0"
	case $line in
	'(check-sat'*) n=$((n + 1)); ` + onCheck + ` ;;
	'(echo'*) echo '"` + endMark + `"' ;;
	esac
done`
	return Options{Command: []string{"sh", "-c", script, log}}, log
}

func contents(path string) string {
	text, _ := os.ReadFile(path) // a missing file is an empty one
	return string(text)
}

func running(pid string) bool {
	if runtime.GOOS != "linux" {
		return exec.Command("kill", "-0", pid).Run() == nil
	}
	stat := contents("/proc/" + pid + "/stat")
	return stat != "" && !strings.Contains(stat, ") Z ")
}

func flag(i int) value.Value { return value.Symbol(fmt.Sprint("p", i), types.Boolean) }

func TestBadSolversDecideNothing(t *testing.T) {
	for _, c := range []struct {
		name, onCheck, trouble string
		starts                 int
		timeout                time.Duration
	}{
		{"unknown", "echo unknown", "", 1, 0},
		{"dies", "exit 1", "it exited", maxFailures, 0},
		{"dies after one answer", "echo unsat; exit 1", "it exited", maxFailures, 0},
		{"hangs", "exec sleep 600", "no answer", -1, 40 * time.Millisecond},
		{"complains", `echo '(error "bad")'; [ $n = 1 ] && echo unsat || echo sat`, "(error", maxFailures, 0},
		{"skips an answer", "[ $n = 1 ] && echo unsat", "it replied", maxFailures, 0},
		{"answers twice", "echo unsat; echo sat", "it replied", maxFailures, 0},
	} {
		t.Run(c.name, func(t *testing.T) {
			options, log := fake(t, c.onCheck)
			options.Timeout = c.timeout
			s := New(options)
			for i := range 2 * maxFailures {
				if got := s.Decide(sym.New(sym.Options{}), flag(i)); got != sym.Undecided {
					t.Errorf("query %d is %v", i, got)
				}
			}
			s.Close()
			if err := s.Err(); (err == nil) != (c.trouble == "") || err != nil && !strings.Contains(err.Error(), c.trouble) {
				t.Errorf("the error is %v, want %q", err, c.trouble)
			}
			pids := strings.Fields(contents(log + ".pids"))
			if c.starts >= 0 && len(pids) != c.starts {
				t.Errorf("started %d times, want %d", len(pids), c.starts)
			}
			for _, pid := range pids {
				if running(pid) {
					t.Errorf("process %s outlives Close", pid)
				}
			}
		})
	}
}

func TestRestartResendsThePath(t *testing.T) {
	options, log := fake(t, `[ -e "$0.once" ] || { : > "$0.once"; exit 1; }; [ $n = 1 ] && echo sat || echo unsat`)
	s := New(options)
	defer s.Close()
	c := sym.New(sym.Options{Strategy: s})
	c.Assume(value.Less(value.Symbol("x", types.Int), value.Int(4243)))
	if first, second := c.Decide(flag(1)), c.Decide(flag(2)); first != sym.Undecided || second != sym.True {
		t.Errorf("got %v and %v", first, second)
	}
	if n := strings.Count(contents(log), "4242"); n != 2 {
		t.Errorf("the fact was sent %d times", n)
	}
}

func TestStartsLateAndRepeatsNothing(t *testing.T) {
	options, log := fake(t, "echo sat")
	s := New(options)
	defer s.Close()
	c := sym.New(sym.Options{Strategy: s})
	c.Assume(value.Less(value.Symbol("x", types.Int), value.Int(4243)))
	if s.process != nil {
		t.Error("started before any query")
	}
	for _, cond := range []value.Value{flag(1), flag(2), flag(1), value.Not(flag(2))} {
		c.Decide(cond)
	}
	if sent := contents(log); strings.Count(sent, "4242") != 1 || strings.Count(sent, "(check-sat") != 4 {
		t.Errorf("sent:\n%s", sent)
	}
}

func TestTextIsLinearAndHoldsNoNames(t *testing.T) {
	const depth, name = 200, `mine|α?) (exit)`
	options, log := fake(t, "echo sat")
	s := New(options)
	defer s.Close()
	binder, x := value.Variable(name, types.Int, 0)
	for _, start := range []value.Value{value.Symbol(name, types.Int), x} {
		for range depth {
			start = value.Call(name, []int{2}, types.Int, start, start)
		}
		cond := value.Less(start, value.Int(0))
		if !cond.Term().Closed() {
			cond = value.Bind(value.OpForall, types.Boolean, []value.Value{binder}, cond)
		}
		s.Decide(sym.New(sym.Options{}), cond)
	}
	if sent := contents(log); len(sent) > 3*depth*200 || strings.Contains(sent, "mine") || !strings.Contains(sent, "(forall") {
		t.Errorf("sent %d bytes:\n%.2000s", len(sent), sent)
	}
}
