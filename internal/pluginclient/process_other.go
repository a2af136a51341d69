//go:build !unix

package pluginclient

import (
	"os"
	"syscall"
)

func newProcessAttributes() *syscall.SysProcAttr { return nil }

// killProcessGroup kills only process, because the system has no process groups.
func killProcessGroup(process *os.Process) error { return process.Kill() }
