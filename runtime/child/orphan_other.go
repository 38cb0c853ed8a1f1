//go:build unix && !linux

package child

import "syscall"

const kernelKills = false

func askKernelToKill(*syscall.SysProcAttr) {}
