package pluginclient

import (
	"context"
	"errors"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"runtime"
	"slices"
	"strings"
	"time"

	"github.com/hashicorp/go-hclog"
	"github.com/hashicorp/go-plugin"
	"github.com/hashicorp/go-plugin/runner"
	"google.golang.org/grpc"
	"google.golang.org/grpc/codes"
	"google.golang.org/grpc/status"
)

// A longer Options.Timeout extends the first two.
const (
	handshakeTimeout = 30 * time.Second
	schemaTimeout    = 2 * time.Minute
	// exitTimeout is how long a process may take to exit after its connection has closed.
	exitTimeout = 5 * time.Second
)

// handshake is how a provider recognizes that Terraform started it.
var handshake = plugin.HandshakeConfig{
	MagicCookieKey:   "TF_PLUGIN_MAGIC_COOKIE",
	MagicCookieValue: "d602bf8f470bc67ca7faa0386276bbdd4330efaf76d1a219cb4d6991ca9872b2",
}

var errCrashed = errors.New("the provider crashed")

// process is a running provider binary with a gRPC connection.
type process struct {
	options    Options
	runner     *commandRunner
	client     *plugin.Client
	connection *grpc.ClientConn
}

func startProcess(ctx context.Context, path string, options Options) (*process, error) {
	tempDirectory, err := getTempDirectory()
	if err != nil {
		return nil, err
	}
	p := &process{options: options, runner: newCommandRunner(path)}
	p.client = plugin.NewClient(&plugin.ClientConfig{
		HandshakeConfig:  handshake,
		VersionedPlugins: map[int]plugin.PluginSet{5: {}, 6: {}},
		AllowedProtocols: []plugin.Protocol{plugin.ProtocolGRPC},
		StartTimeout:     max(handshakeTimeout, options.Timeout),
		SkipHostEnv:      true,
		// On Windows a plugin listens on a TCP port, which other users can reach.
		AutoMTLS:         runtime.GOOS == "windows",
		UnixSocketConfig: &plugin.UnixSocketConfig{TempDir: tempDirectory},
		Logger:           hclog.NewNullLogger(),
		SyncStderr:       &p.runner.stderr,
		RunnerFunc: func(_ hclog.Logger, template *exec.Cmd, directory string) (runner.Runner, error) {
			p.runner.cmd.Dir = directory
			p.runner.cmd.Env = slices.Concat(buildEnvironment(directory), options.Environment, template.Env)
			return p.runner, nil
		},
	})
	// go-plugin's handshake takes no context, but it ends with the process.
	defer context.AfterFunc(ctx, p.runner.kill)()
	protocolClient, err := p.client.Client()
	if err != nil {
		cleanupErr := p.stop()
		if ctx.Err() != nil {
			return nil, errors.Join(ctx.Err(), cleanupErr)
		}
		return nil, errors.Join(p.describeStartError(err), cleanupErr)
	}
	p.connection = protocolClient.(*plugin.GRPCClient).Conn
	return p, nil
}

// getTempDirectory returns the parent of each process's directory, which
// contains its Unix socket. A socket's path is limited to 103 bytes.
func getTempDirectory() (string, error) {
	directory, err := filepath.Abs(os.TempDir())
	if runtime.GOOS != "windows" && len(directory+"/plugin-dir4294967295/plugin4294967295") > 103 {
		return "/tmp", nil
	}
	return directory, err
}

// buildEnvironment returns the variables of a process whose home is directory.
func buildEnvironment(directory string) []string {
	var environment []string
	for _, name := range []string{"HOME", "USERPROFILE", "TMPDIR", "TMP", "TEMP"} {
		environment = append(environment, name+"="+directory)
	}
	// By default the SDKs format a trace log of every call.
	for _, logger := range []string{"PROVIDER", "SDK", "SDK_PROTO", "SDK_HELPER_SCHEMA", "SDK_FRAMEWORK", "SDK_MUX"} {
		environment = append(environment, "TF_LOG_"+logger+"=off")
	}
	return environment
}

// describeStartError describes a failed handshake. The process must have been stopped.
func (p *process) describeStartError(err error) error {
	summary, _, _ := strings.Cut(err.Error(), "\n")
	if state := p.runner.cmd.ProcessState; state != nil && state.Exited() {
		summary = fmt.Sprintf("it exited with status %d before the plugin handshake", state.ExitCode())
	}
	return errors.New(strings.TrimSpace(summary + "\n" + p.runner.stderr.String()))
}

// stop kills the process and removes its directory. An unconfigured provider
// has nothing to save, so there is no graceful shutdown.
func (p *process) stop() error {
	p.runner.kill()
	p.runner.waitAndClose()
	p.client.Kill()
	return os.RemoveAll(p.runner.cmd.Dir)
}

func (p *process) getSchema(ctx context.Context) (message, error) {
	return p.invoke(ctx, "GetProviderSchema", max(schemaTimeout, p.options.Timeout), func(message) {})
}

// invoke calls the method with the given protocol 6 name. encode fills its request.
func (p *process) invoke(ctx context.Context, name string, timeout time.Duration, encode func(request message)) (message, error) {
	method := methodsByProtocol()[p.client.NegotiatedVersion()][name]
	request, response := method.request.New(), method.response.New()
	encode(message{request})

	// gRPC would send a deadline to the provider, which could report it as a diagnostic.
	callCtx, cancel := context.WithCancel(ctx)
	defer cancel()
	defer time.AfterFunc(timeout, cancel).Stop()
	p.runner.stderr.reset()
	err := p.connection.Invoke(callCtx, method.path, request.Interface(), response.Interface())
	switch {
	case err == nil:
		return message{response}, nil
	case ctx.Err() != nil:
		return message{}, ctx.Err()
	case callCtx.Err() != nil:
		return message{}, fmt.Errorf("timeout: the provider did not respond within %s", timeout)
	case status.Code(err) == codes.Unavailable:
		return message{}, p.describeCrash()
	}
	return message{}, err
}

// describeCrash waits for the process to exit, because only then is its stack trace complete.
func (p *process) describeCrash() error {
	defer time.AfterFunc(exitTimeout, p.runner.kill).Stop()
	p.runner.waitAndClose()
	return fmt.Errorf("%w (%s)%s", errCrashed, p.runner.cmd.ProcessState, strings.TrimRight("\n"+p.runner.stderr.String(), "\n"))
}
