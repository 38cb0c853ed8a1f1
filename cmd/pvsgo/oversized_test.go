package main

import (
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"

	"pvsgo/parser/source"
)

func TestAnOversizedFileIsRefused(t *testing.T) {
	t.Parallel()
	dir := t.TempDir()
	large := filepath.Join(dir, "large.pvs")
	for path, text := range map[string]string{large: "", filepath.Join(dir, "user.pvs"): "user: THEORY BEGIN IMPORTING large END user"} {
		if err := os.WriteFile(path, []byte(text), 0o666); err != nil {
			t.Fatal(err)
		}
	}
	if err := os.Truncate(large, source.MaxSize+1); err != nil {
		t.Fatal(err)
	}
	for _, name := range []string{"large.pvs", "user.pvs"} {
		output, err := exec.Command("pvsgo", "check", filepath.Join(dir, name)).CombinedOutput()
		if err == nil || !strings.Contains(string(output), "large.pvs:1:1: the file is larger than the limit of 32 MB") {
			t.Errorf("%s: got %v, %.300s", name, err, output)
		}
	}
}
