package fault

import (
	"io/fs"
	"math"
	"os"
	"path"
	"strconv"
	"strings"
)

// This file asks Linux how much more the process may take. Where its files are missing, there is no bound.

const (
	unbounded = math.MaxInt64 / 2
	// addressSlack is kept for new threads, and for Go, which maps its heap 64 MB at a time.
	addressSlack = 128 << 20
)

func systemRoom() (memory, addresses int64) { return room(os.DirFS("/")) }

// room returns the bytes that are left of the machine's and the cgroups' memory, and of the address space.
func room(root fs.FS) (memory, addresses int64) {
	read := func(name string) string {
		text, _ := fs.ReadFile(root, name) // no text, no bound
		return string(text)
	}
	memory, addresses = unbounded, unbounded
	if kilobytes, ok := figure(read("proc/meminfo"), "MemAvailable:"); ok {
		memory = kilobytes << 10
	}
	for line := range strings.Lines(read("proc/self/cgroup")) {
		_, rest, _ := strings.Cut(strings.TrimSpace(line), ":")
		controllers, group, _ := strings.Cut(rest, ":")
		mount, limitFile, used := "sys/fs/cgroup", "memory.max", "anon "
		if strings.Contains(controllers, "memory") { // version 1
			mount, limitFile, used = "sys/fs/cgroup/memory", "memory.limit_in_bytes", "total_rss "
		} else if controllers != "" {
			continue
		}
		for dir := path.Join(mount, group); strings.HasPrefix(dir, mount); dir = path.Dir(dir) {
			if limit, ok := figure(read(path.Join(dir, limitFile)), ""); ok && limit < unbounded {
				taken, _ := figure(read(path.Join(dir, "memory.stat")), used)
				memory = min(memory, limit-taken)
			}
		}
	}
	limits := read("proc/self/limits")
	for name, used := range map[string]string{"Max address space": "VmSize:", "Max data size": "VmData:"} {
		if limit, ok := figure(limits, name); ok {
			kilobytes, _ := figure(read("proc/self/status"), used)
			addresses = min(addresses, limit-kilobytes<<10-addressSlack)
		}
	}
	return max(memory, 0), max(addresses, 0)
}

// figure returns the number after the label that starts a line of text.
func figure(text, label string) (n int64, ok bool) {
	for line := range strings.Lines(text) {
		if rest, found := strings.CutPrefix(line, label); found {
			word, _, _ := strings.Cut(strings.TrimSpace(rest), " ")
			n, err := strconv.ParseInt(word, 10, 64)
			return n, err == nil
		}
	}
	return 0, false
}
