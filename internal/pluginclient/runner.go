package pluginclient

import (
	"context"
	"io"
	"os"
	"os/exec"
	"time"
)

// commandRunner is go-plugin's runner for one process. Unlike the default
// runner, it also kills the process's children, does not pass on standard input,
// and does not parse each line of standard error.
type commandRunner struct {
	cmd    *exec.Cmd
	kill   context.CancelFunc
	stdout *os.File
	stderr crashLog
	exited chan struct{} // nil until the process has started

	// go-plugin gets this empty stream in place of standard error.
	emptyReader *io.PipeReader
	emptyWriter *io.PipeWriter
}

func newCommandRunner(path string) *commandRunner {
	ctx, cancel := context.WithCancel(context.Background())
	r := &commandRunner{cmd: exec.CommandContext(ctx, path), kill: cancel}
	r.emptyReader, r.emptyWriter = io.Pipe()
	r.cmd.Stderr = &r.stderr
	r.cmd.SysProcAttr = newProcessAttributes()
	r.cmd.Cancel = func() error { return killProcessGroup(r.cmd.Process) }
	r.cmd.WaitDelay = time.Second // a child may keep standard error open
	return r
}

func (r *commandRunner) Start(context.Context) error {
	reader, writer, err := os.Pipe()
	if err != nil {
		return err
	}
	r.stdout, r.cmd.Stdout = reader, writer
	err = r.cmd.Start()
	_ = writer.Close() // the process has its own copy
	if err != nil {
		return err
	}
	r.exited = make(chan struct{})
	go func() {
		defer close(r.exited)
		_ = r.cmd.Wait()                    // the result is in cmd.ProcessState
		_ = killProcessGroup(r.cmd.Process) // fails if the process left no child
	}()
	return nil
}

// waitAndClose waits until the process has exited, and closes its standard output.
func (r *commandRunner) waitAndClose() {
	if r.exited != nil {
		<-r.exited
	}
	_ = r.stdout.Close() // fails if it is nil or closed
}

func (r *commandRunner) Wait(context.Context) error {
	<-r.exited
	return nil
}

func (r *commandRunner) Kill(context.Context) error {
	r.kill()
	return nil
}

// ID is empty if the process has not started, which tells go-plugin not to kill it.
func (r *commandRunner) ID() string {
	if r.exited == nil {
		return ""
	}
	return r.cmd.Dir
}

// Stdout also ends the stream of Stderr. If that ended earlier, go-plugin would reuse a WaitGroup during its Wait.
func (r *commandRunner) Stdout() io.ReadCloser {
	_ = r.emptyWriter.Close() // it never fails
	return r.stdout
}

func (r *commandRunner) Name() string                  { return r.cmd.Path }
func (r *commandRunner) Stderr() io.ReadCloser         { return r.emptyReader }
func (*commandRunner) Diagnose(context.Context) string { return "" }

func (*commandRunner) PluginToHost(network, address string) (string, string, error) {
	return network, address, nil
}

func (*commandRunner) HostToPlugin(network, address string) (string, string, error) {
	return network, address, nil
}
