package child

import (
	"os"
	"os/exec"
	"syscall"
	"unsafe"
)

var (
	kernel32  = syscall.NewLazyDLL("kernel32.dll")
	createJob = kernel32.NewProc("CreateJobObjectW")
	limitJob  = kernel32.NewProc("SetInformationJobObject")
	joinJob   = kernel32.NewProc("AssignProcessToJobObject")
	endJob    = kernel32.NewProc("TerminateJobObject")
)

const (
	extendedLimitInformation = 9
	killOnJobClose           = 0x2000
)

// jobLimits is JOBOBJECT_EXTENDED_LIMIT_INFORMATION, which takes 112 bytes, or 144 with 64-bit words.
type jobLimits struct {
	_     [2]int64
	flags uint32
	_     [60 + 8*unsafe.Sizeof(uintptr(0))]byte
}

// A tie is a job, whose processes Windows kills when its handle is closed. A child that cannot join one still runs.
type tie struct{ job uintptr }

func (t *tie) prepare(*exec.Cmd, bool) {
	t.job, _, _ = createJob.Call(0, 0)
	t.limit(killOnJobClose)
}

func (t *tie) limit(flags uint32) {
	limits := jobLimits{flags: flags}
	_, _, _ = limitJob.Call(t.job, extendedLimitInformation, uintptr(unsafe.Pointer(&limits)), unsafe.Sizeof(limits))
}

func (t *tie) attach(process *os.Process) {
	_ = process.WithHandle(func(handle uintptr) { _, _, _ = joinJob.Call(t.job, handle) })
}

func (t *tie) killGroup() { _, _, _ = endJob.Call(t.job, 1) }

func (t *tie) release() {
	t.limit(0)
	_ = syscall.CloseHandle(syscall.Handle(t.job))
}

func detach(*exec.Cmd) bool { return false }

// Pass lets the program of command have file. It returns the number that the program gives to Inherited.
func Pass(command *exec.Cmd, file *os.File) uintptr {
	handle := syscall.Handle(file.Fd())
	_ = syscall.SetHandleInformation(handle, syscall.HANDLE_FLAG_INHERIT, syscall.HANDLE_FLAG_INHERIT) // or else the start fails
	command.SysProcAttr = &syscall.SysProcAttr{AdditionalInheritedHandles: []syscall.Handle{handle}}
	return uintptr(handle)
}

// Inherited returns the file that our parent passed.
func Inherited(number uintptr) *os.File { return os.NewFile(number, "inherited") }
