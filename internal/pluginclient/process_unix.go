//go:build unix

package pluginclient

import (
	"os"
	"syscall"
)

// killProcessGroup kills process and the children that it started.
func killProcessGroup(process *os.Process) error {
	return syscall.Kill(-process.Pid, syscall.SIGKILL)
}
