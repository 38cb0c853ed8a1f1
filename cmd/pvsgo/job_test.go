//go:build linux

package main

import "testing"

func TestACommandOfASpecCanUseTheTerminal(t *testing.T) {
	t.Parallel()
	const ask = `system_call("stty echo </dev/tty; echo asked$((1+1)) >/dev/tty; read word </dev/tty; echo got $word")` + "\r"
	s := startScreen(t, folderWith(t, map[string]string{"t.pvs": promptSpec}), nil, "repl", "t.pvs", "--engine", "interp")
	s.await("t> ")
	s.press(ask, "asked2")
	s.press("secret\r", `\(0, "got secret"\)\nt> `)
	s.press(ask, "asked2")
	s.press(ctrlC, "Interrupted.\nt> ")
	s.awaitOthers(func(names []string) bool { return names == nil })
	s.press("6 * 7\r", "\n42\nt> ")
	s.press(`system_call("stty sane </dev/tty")`+"\r", `\(0, ""\)\nt> `)
	s.press(arrowUp, "stty sane") // the editor has its mode again, so it needs no Enter
}
