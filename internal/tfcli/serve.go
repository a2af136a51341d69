package tfcli

import (
	"context"
	"fmt"

	"github.com/hashicorp/go-hclog"
	"github.com/hashicorp/go-plugin"
	"github.com/hashicorp/terraform-exec/tfexec"
	"github.com/hashicorp/terraform-plugin-go/tfprotov5"
	"github.com/hashicorp/terraform-plugin-go/tfprotov5/tf5server"
	"github.com/hashicorp/terraform-plugin-go/tfprotov6"
	"github.com/hashicorp/terraform-plugin-go/tfprotov6/tf6server"
	testinginterface "github.com/mitchellh/go-testing-interface"
)

// lifetime ends a server, and says when it has started and stopped.
type lifetime struct {
	ctx     context.Context
	started chan *plugin.ReattachConfig
	stopped chan struct{}
}

// Serve fails only on options that conflict. Without a logging sink, it traces
// every call to stderr.

func serve5(source string, server tfprotov5.ProviderServer, l lifetime) {
	_ = tf5server.Serve(source, func() tfprotov5.ProviderServer { return server },
		tf5server.WithDebug(l.ctx, l.started, l.stopped),
		tf5server.WithGoPluginLogger(hclog.NewNullLogger()),
		tf5server.WithLoggingSink(&testinginterface.RuntimeT{}),
	)
}

func serve6(source string, server tfprotov6.ProviderServer, l lifetime) {
	_ = tf6server.Serve(source, func() tfprotov6.ProviderServer { return server },
		tf6server.WithDebug(l.ctx, l.started, l.stopped),
		tf6server.WithGoPluginLogger(hclog.NewNullLogger()),
		tf6server.WithLoggingSink(&testinginterface.RuntimeT{}),
	)
}

// attach starts a provider on a local socket, for the CLI to reattach to.
func (w *Workspace) attach(source string, serve func(lifetime)) error {
	ctx, cancel := context.WithCancel(context.Background())
	started, stopped := make(chan *plugin.ReattachConfig, 1), make(chan struct{})
	w.stops = append(w.stops, func() {
		cancel()
		<-stopped
	})
	go serve(lifetime{ctx, started, stopped})
	select {
	case at := <-started:
		w.reattach[source] = tfexec.ReattachConfig{
			Protocol:        string(at.Protocol),
			ProtocolVersion: at.ProtocolVersion,
			Pid:             at.Pid,
			Test:            at.Test,
			Addr:            tfexec.ReattachConfigAddr{Network: at.Addr.Network(), String: at.Addr.String()},
		}
		return nil
	case <-stopped:
		return fmt.Errorf("cannot open a local socket for the provider %s", source)
	}
}
