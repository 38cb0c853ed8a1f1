package child

import "syscall"

// kernelKills says whether askKernelToKill has an effect.
const kernelKills = true

func askKernelToKill(child *syscall.SysProcAttr) { child.Pdeathsig = syscall.SIGKILL }
