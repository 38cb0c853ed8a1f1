//go:build unix

package whole

import (
	"errors"
	"fmt"
	"io"
	"os"
	"os/exec"
	"strings"
	"syscall"
	"testing"
	"time"
)

func must(t *testing.T, errs ...error) {
	t.Helper()
	if err := errors.Join(errs...); err != nil {
		t.Fatal(err)
	}
}

// listing shows each file of the current folder with its content.
func listing() string {
	entries, _ := os.ReadDir(".")
	var shown []string
	for _, entry := range entries {
		content, _ := os.ReadFile(entry.Name())
		shown = append(shown, fmt.Sprintf("%s=%.9s", entry.Name(), content))
	}
	return strings.Join(shown, " ")
}

func TestWhatIsThereIsRespected(t *testing.T) {
	t.Chdir(t.TempDir())
	must(t, os.WriteFile("a", nil, 0o600), os.Chmod("a", 0o646), os.Symlink("a", "link"), os.Symlink("b", "dangling"), os.WriteFile("fixed", []byte("old"), 0o444))
	must(t, Write("link", []byte("1"), Executable), Write("dangling", []byte("2"), Plain))
	if err := Write("fixed", nil, Plain); err == nil || err.Error() != "write fixed: it is read-only" {
		t.Errorf("got %v", err)
	}
	if info, _ := os.Stat("a"); listing() != "a=1 b=2 dangling=2 fixed=old link=1" || info.Mode() != 0o757 {
		t.Errorf("got %s, with mode %v", listing(), info.Mode())
	}

	must(t, syscall.Mkfifo("pipe", 0o600))
	written := make(chan error)
	go func() { written <- Write("pipe", []byte("3"), Plain) }()
	if content, err := os.ReadFile("pipe"); string(content) != "3" {
		t.Errorf("a pipe gave %q, %v", content, err)
	}
	must(t, <-written)
}

func TestStandardOutputIsNotReplaced(t *testing.T) {
	t.Chdir(t.TempDir())
	log, err := os.Create("log")
	must(t, err)
	defer func(real *os.File) { os.Stdout = real }(os.Stdout)
	os.Stdout = log
	io.WriteString(log, "1")
	must(t, Write("log", []byte("2"), Plain))
	io.WriteString(log, "3")
	if must(t, log.Close()); listing() != "log=123" {
		t.Errorf("got %s", listing())
	}
}

const before, after = "a=old b=old gone=old", "a=new b=new c=new"

func replaceAll(last []byte) error {
	return WriteAll(map[string][]byte{"a": []byte("new"), "b": []byte("new"), "c": last}, "gone")
}

func die() {
	syscall.Kill(os.Getpid(), syscall.SIGKILL)
	time.Sleep(time.Minute)
}

func TestFaults(t *testing.T) {
	const variable = "WHOLE_TEST_FAULT"
	full := func(write func(long []byte) error) {
		syscall.Setrlimit(syscall.RLIMIT_FSIZE, &syscall.Rlimit{Cur: 100, Max: 100})
		fmt.Print(write(make([]byte, 101)))
		os.Exit(1)
	}
	killAtRename := func(n int) {
		rename = func(from, to string) error {
			if n--; n < 0 {
				die()
			}
			return os.Rename(from, to)
		}
		replaceAll([]byte("new"))
	}
	faults := map[string]struct {
		run         func()
		says, files string
	}{
		"full, one":        {func() { full(func(long []byte) error { return Write("a", long, Plain) }) }, "write a: file too large", before},
		"full, all":        {func() { full(replaceAll) }, "write c: file too large", before},
		"killed, one":      {func() { f, _ := Create("a", Plain); f.WriteString("ne"); die() }, "", before},
		"killed, renaming": {func() { killAtRename(1) }, "", after},
		"killed, written":  {func() { killAtRename(0) }, "", after},
	}
	if name := os.Getenv(variable); name != "" {
		faults[name].run()
	}
	self, err := os.Executable()
	must(t, err)
	for name, fault := range faults {
		t.Chdir(t.TempDir())
		for _, file := range []string{"a", "b", "gone"} {
			must(t, os.WriteFile(file, []byte("old"), 0o600))
		}
		command := exec.Command(self, "-test.run=^"+t.Name()+"$")
		command.Env = append(os.Environ(), variable+"="+name)
		said, _ := command.Output()
		for end := time.Now().Add(20 * time.Second); listing() != fault.files && time.Now().Before(end); {
			time.Sleep(5 * time.Millisecond)
		}
		if string(said) != fault.says || listing() != fault.files {
			t.Errorf("%s: it said %q, and left %s", name, said, listing())
		}
	}
}
