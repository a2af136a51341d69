// Package pluginclient runs a provider binary and presents it as a protocol 6
// server, whether the binary implements protocol 5 or 6.
//
// Each process serves one call at a time, so a crash or a timeout fails only the
// call that caused it. A [Client] starts another process when none is idle, and
// therefore has at most as many processes as concurrent callers.
package pluginclient

import (
	"context"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"sync"
	"time"

	"github.com/hashicorp/terraform-plugin-go/tfprotov6"
)

// Options configures a [Client].
type Options struct {
	// Timeout limits each call for a resource. It must be positive.
	Timeout time.Duration
	// Environment has NAME=VALUE entries for the provider, which inherits none.
	Environment []string
}

// Client is a provider binary. It is safe for concurrent use.
type Client struct {
	// ProviderServer is nil. Client implements only the methods in calls.go, so
	// it cannot configure the provider, read a resource or apply a change.
	tfprotov6.ProviderServer

	path    string
	options Options
	schema  *tfprotov6.GetProviderSchemaResponse

	mu           sync.Mutex
	idle         []*process
	crashedTypes map[string]bool // the resource types whose calls have crashed before
	cleanupErr   error
}

// Start runs the binary at path and reads its schemas. Unless it returns an
// error, the caller must call [Client.Close].
func Start(ctx context.Context, path string, options Options) (*Client, error) {
	// The process has another working directory, and a bare name must not be searched in PATH.
	absolutePath, err := filepath.Abs(path)
	if err != nil {
		return nil, err
	}
	info, err := os.Stat(absolutePath)
	if err != nil {
		return nil, fmt.Errorf("%s is not a provider binary: %w", path, errors.Unwrap(err))
	}
	if info.IsDir() {
		return nil, fmt.Errorf("%s is a directory, not a provider binary", path)
	}
	c := &Client{path: absolutePath, options: options, crashedTypes: map[string]bool{}}
	p, err := startProcess(ctx, c.path, options)
	if err != nil {
		return nil, fmt.Errorf("%s is not a provider binary for protocol 5 or 6, or cannot start: %w", path, err)
	}
	response, err := p.getSchema(ctx)
	if err == nil {
		c.schema, err = decodeSchemaResponse(response)
	}
	if err != nil {
		return nil, errors.Join(fmt.Errorf("reading the schemas of %s: %w", path, err), p.stop())
	}
	c.release(p)
	return c, nil
}

// Close kills the processes and removes their directories. No call may be in progress.
func (c *Client) Close() error {
	for p := c.takeIdle(); p != nil; p = c.takeIdle() {
		c.discard(p)
	}
	return c.cleanupErr
}

// call sends a request for the resource type typeName.
func (c *Client) call(ctx context.Context, method, typeName string, encode func(request message)) (message, error) {
	response, err := c.callProcess(ctx, c.takeIdle(), method, encode)
	if errors.Is(err, errCrashed) && c.recordFirstCrash(typeName) {
		// A goroutine from an earlier call, for another resource, may have ended the process.
		response, err = c.callProcess(ctx, nil, method, encode)
	}
	if err != nil {
		return response, fmt.Errorf("%s: %w", method, err)
	}
	return response, nil
}

// callProcess calls p, or a new process if p is nil. After an error it discards the process.
func (c *Client) callProcess(ctx context.Context, p *process, method string, encode func(request message)) (_ message, err error) {
	if p == nil {
		if p, err = c.addProcess(ctx); err != nil {
			return message{}, fmt.Errorf("restarting the provider: %w", err)
		}
	}
	response, err := p.invoke(ctx, method, c.options.Timeout, encode)
	if err != nil {
		c.discard(p)
		return message{}, err
	}
	c.release(p)
	return response, nil
}

func (c *Client) addProcess(ctx context.Context) (*process, error) {
	p, err := startProcess(ctx, c.path, c.options)
	if err != nil {
		return nil, err
	}
	// Without this capability, a provider may initialize itself in GetProviderSchema.
	if !c.schema.ServerCapabilities.GetProviderSchemaOptional {
		if _, err := p.getSchema(ctx); err != nil {
			c.discard(p)
			return nil, err
		}
	}
	return p, nil
}

// takeIdle returns nil if no process is idle.
func (c *Client) takeIdle() *process {
	c.mu.Lock()
	defer c.mu.Unlock()
	if len(c.idle) == 0 {
		return nil
	}
	p := c.idle[len(c.idle)-1]
	c.idle = c.idle[:len(c.idle)-1]
	return p
}

func (c *Client) release(p *process) {
	c.mu.Lock()
	defer c.mu.Unlock()
	c.idle = append(c.idle, p)
}

func (c *Client) discard(p *process) {
	err := p.stop()
	c.mu.Lock()
	defer c.mu.Unlock()
	c.cleanupErr = errors.Join(c.cleanupErr, err)
}

// recordFirstCrash records a crash, and reports whether it is the first for typeName.
func (c *Client) recordFirstCrash(typeName string) bool {
	c.mu.Lock()
	defer c.mu.Unlock()
	first := !c.crashedTypes[typeName]
	c.crashedTypes[typeName] = true
	return first
}
