//go:build unix

package whole

import (
	"os"
	"os/exec"
	"strings"
	"syscall"
	"testing"
)

func TestAFailureLeavesNoFolders(t *testing.T) {
	t.Chdir(t.TempDir())
	must(t, os.Mkdir("old", 0o777))
	files := map[string][]byte{"-a b/'c'/d": nil, "old/e/f": nil, "z/" + strings.Repeat("z", 300) + "/g": nil}
	if err := WriteAll(files); err == nil || listing() != "old=" || os.Remove("old") != nil {
		t.Errorf("got %v, and left %s", err, listing())
	}
}

func TestAKeeperRemovesOnlyTheFoldersOfAnUnfinishedWrite(t *testing.T) {
	for told, want := range map[string]string{"": "", "written": "-a 'b'="} {
		t.Chdir(t.TempDir())
		must(t, os.Mkdir("-a 'b'", 0o777), os.WriteFile("-a 'b'/draft", nil, 0o666))
		must(t, exec.Command("/bin/sh", "-c", "told="+told+"\n"+finishOrUndo, "sh", "-a 'b'/draft", "-a 'b'/c", "folder", "-a 'b'").Run())
		if listing() != want {
			t.Errorf("told %q, it left %s", told, listing())
		}
	}
}

func TestTheRightsOfAnOrdinaryUser(t *testing.T) {
	t.Chdir(t.TempDir())
	must(t, os.Chmod(".", 0o777), os.Mkdir("fixed", 0o755), os.WriteFile("fixed/a", nil, 0o666), os.Chmod("fixed/a", 0o666), os.Chmod("fixed", 0o555))
	must(t, os.WriteFile("theirs", nil, 0o644))
	defer os.Chmod("fixed", 0o755)
	refusals := map[string]string{"fixed/a": "its folder is read-only"}
	if os.Geteuid() == 0 {
		if err := syscall.Seteuid(65534); err != nil {
			t.Skip("there is no ordinary user:", err)
		}
		defer syscall.Seteuid(0)
		refusals["theirs"] = "it is read-only"
	}
	for path, want := range refusals {
		if err := Write(path, []byte("new"), Plain); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%s: got %v", path, err)
		}
	}
}
