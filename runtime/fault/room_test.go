package fault

import (
	"errors"
	"testing"
	"testing/fstest"
)

func TestRoomIsTheLeastThatAnyLimitLeaves(t *testing.T) {
	const machine = "MemTotal: 9000 kB\nMemAvailable:    8000 kB\n"
	for name, c := range map[string]struct {
		files             map[string]string
		memory, addresses int64
	}{
		"no files": {nil, unbounded, unbounded},
		"machine":  {map[string]string{"proc/meminfo": machine}, 8000 << 10, unbounded},
		"a parent cgroup": {map[string]string{
			"proc/meminfo": machine, "proc/self/cgroup": "0::/a/b\n", "sys/fs/cgroup/a/b/memory.max": "max\n",
			"sys/fs/cgroup/a/memory.max": "5000\n", "sys/fs/cgroup/a/memory.stat": "anon_thp 7\nanon 1000\nfile 3000\n",
		}, 4000, unbounded},
		"version 1, in a container": {map[string]string{
			"proc/self/cgroup": "5:cpu:/x\n4:memory:/docker/x\n", "sys/fs/cgroup/memory/memory.limit_in_bytes": "700\n",
			"sys/fs/cgroup/memory/memory.stat": "total_rss 200\n",
		}, 500, unbounded},
		"ulimit": {map[string]string{
			"proc/self/limits": "Max data size   unlimited   unlimited   bytes\nMax address space   1073741824   unlimited   bytes\n",
			"proc/self/status": "VmSize:\t  1024 kB\n",
		}, unbounded, 1<<30 - 1<<20 - addressSlack},
	} {
		root := fstest.MapFS{}
		for file, text := range c.files {
			root[file] = &fstest.MapFile{Data: []byte(text)}
		}
		if memory, addresses := room(root); memory != c.memory || addresses != c.addresses {
			t.Errorf("%s: got %d and %d, want %d and %d", name, memory, addresses, c.memory, c.addresses)
		}
	}
}

func TestAwaitAbandonsWork(t *testing.T) {
	done, release, cause := make(chan struct{}), make(chan int), errors.New("stop")
	defer AbandonAt(done, cause)()
	defer close(release)
	if got := Await(func() int { return 7 }); got != 7 {
		t.Errorf("got %d", got)
	}
	defer func() {
		if raised := recover(); raised != cause {
			t.Errorf("got %v", raised)
		}
	}()
	Await(func() int { close(done); return <-release })
}
