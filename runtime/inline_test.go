package runtime

import (
	"os/exec"
	"regexp"
	"testing"
)

// Generated loops are only fast while these operations call nothing but their slow paths.
func TestFastPathsAreInlined(t *testing.T) {
	assembly, err := exec.Command("go", "build", "-gcflags=-S", "./testdata/inlined").CombinedOutput()
	if err != nil {
		t.Fatalf("%v\n%s", err, assembly)
	}
	functions := regexp.MustCompile(`(?m)^\S+/inlined\.[A-Za-z]+ STEXT.*\n(\t.*\n)+`).FindAll(assembly, -1)
	if len(functions) != 4 {
		t.Fatalf("found %d functions in the assembly, want 4", len(functions))
	}
	// A function that is neither inlined nor a slow path is called or loaded by name.
	mention := regexp.MustCompile(`[\t $]pvsgo/runtime/(?:num|table)\.(?:.*\)\.)?(\w+)(?:\[.*\])?(?:·f)?\(SB\)`)
	slowPath := regexp.MustCompile(`Slow$|^(Cmp|combineBits|Misfit|freeze)$`)
	slowPaths := 0
	for _, function := range functions {
		for _, match := range mention.FindAllSubmatch(function, -1) {
			if slowPaths++; !slowPath.Match(match[1]) {
				t.Errorf("%s is not inlined", match[0])
			}
		}
	}
	if slowPaths == 0 {
		t.Error("found no slow path in the assembly, so its format has changed")
	}
}
