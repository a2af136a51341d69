//go:build unix && !linux

package pluginclient

import "syscall"

// newProcessAttributes gives the provider its own process group.
func newProcessAttributes() *syscall.SysProcAttr {
	return &syscall.SysProcAttr{Setpgid: true}
}
