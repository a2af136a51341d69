package pluginclient

import "syscall"

// newProcessAttributes gives the provider its own process group. The kernel
// kills the provider if this process ends without cleaning up, as on SIGKILL.
func newProcessAttributes() *syscall.SysProcAttr {
	return &syscall.SysProcAttr{Setpgid: true, Pdeathsig: syscall.SIGKILL}
}
