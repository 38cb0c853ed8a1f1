package main

import (
	"context"
	"encoding/json"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
)

// chooser is the environment variable that names the fault to turn on, so that one build serves them all.
const chooser = "PVSGO_PLANTED"

const switchSource = `package %s

import "os"

var plantedFault = os.Getenv(%q)

func planted[T any](name string, right, wrong T) T {
	if name == plantedFault {
		return wrong
	}
	return right
}
`

// plant returns the files that differ when every fault is in place, by their paths.
func plant() (map[string]string, error) {
	module, err := exec.Command("go", "env", "GOMOD").Output()
	if err != nil {
		return nil, err
	}
	files := map[string]string{}
	for _, f := range faults {
		file := filepath.Join(filepath.Dir(strings.TrimSpace(string(module))), "translate", "passes", f.file)
		if files[file] == "" {
			source, err := os.ReadFile(file)
			if err != nil {
				return nil, err
			}
			files[file] = string(source)
			files[filepath.Join(filepath.Dir(file), "planted.go")] = fmt.Sprintf(switchSource, f.pass(), chooser)
		}
		old := strings.NewReplacer("«", "", "»", "").Replace(f.right)
		if n := strings.Count(files[file], old); n != 1 {
			return nil, fmt.Errorf("%s has %q %d times, not once; bring the fault %s up to date", f.file, old, n, f.name)
		}
		switched := strings.NewReplacer("«", fmt.Sprintf("planted(%q, ", f.name), "»", ", "+f.wrong+")").Replace(f.right)
		files[file] = strings.Replace(files[file], old, switched, 1)
	}
	return files, nil
}

// build returns the path of the long run with every fault in place, which it puts in dir.
func build(ctx context.Context, dir string) (string, error) {
	files, err := plant()
	if err != nil {
		return "", err
	}
	replace := map[string]string{}
	for file, text := range files {
		replace[file] = filepath.Join(dir, fmt.Sprint(len(replace), ".go"))
		if err := os.WriteFile(replace[file], []byte(text), 0o600); err != nil {
			return "", err
		}
	}
	overlay, long := filepath.Join(dir, "overlay.json"), filepath.Join(dir, "long.exe")
	listing, err := json.Marshal(map[string]any{"Replace": replace})
	if err != nil {
		return "", err
	}
	if err := os.WriteFile(overlay, listing, 0o600); err != nil {
		return "", err
	}
	if output, err := exec.CommandContext(ctx, "go", "build", "-overlay", overlay, "-o", long, "pvsgo/gen/agreement/long").CombinedOutput(); err != nil {
		return "", fmt.Errorf("%w: %s", err, output)
	}
	return long, nil
}
