package provider

import (
	"context"

	"github.com/hashicorp/terraform-plugin-framework/resource"
	"github.com/hashicorp/terraform-plugin-framework/types"

	"github.com/tfschemakit/tfschemakit/examples/internal/cloud"
	"github.com/tfschemakit/tfschemakit/fwequiv"
)

type cluster struct {
	ID       types.String   `tfsdk:"id"`
	Name     types.String   `tfsdk:"name"`
	Revision types.Int64    `tfsdk:"revision"`
	Pools    []pool         `tfsdk:"pools"`
	Firewall []firewallRule `tfsdk:"firewall"`
	// Labels has the provider's defaults too. Attach adds them, and takes them out again.
	Labels          types.Map    `tfsdk:"labels"`
	AllLabels       types.Map    `tfsdk:"all_labels"`
	Password        types.String `tfsdk:"admin_password_wo"`
	PasswordVersion types.Int64  `tfsdk:"admin_password_version"`
}

type pool struct {
	ID          types.String `tfsdk:"id"`
	Name        string       `tfsdk:"name"`
	MachineType string       `tfsdk:"machine_type"`
	Nodes       types.Int64  `tfsdk:"nodes"`
}

type firewallRule struct {
	Protocol    types.String `tfsdk:"protocol"`
	Port        int64        `tfsdk:"port"`
	Source      string       `tfsdk:"source"`
	Description types.String `tfsdk:"description"`
}

func newCluster(api *cloud.Client) resource.Resource {
	return fwequiv.Attach(crud[cluster]{
		name:   "cluster",
		schema: clusterSchema,
		create: func(ctx context.Context, c change[cluster]) (string, error) {
			return api.CreateCluster(ctx, c.plan.request(c.config.Password))
		},
		read: func(ctx context.Context, id string, m *cluster) error {
			found, err := api.Cluster(ctx, id)
			m.fill(ctx, found)
			return err
		},
		update: func(ctx context.Context, id string, c change[cluster]) error {
			if c.plan.PasswordVersion.Equal(c.state.PasswordVersion) {
				c.config.Password = types.StringNull()
			}
			return api.UpdateCluster(ctx, id, c.plan.request(c.config.Password))
		},
		delete: api.DeleteCluster,
	}, clusterRules...)
}

func (m *cluster) request(password types.String) cloud.Cluster {
	sent := cloud.Cluster{Name: m.Name.ValueString(), Labels: texts(m.Labels), AdminPassword: password.ValueString()}
	for _, p := range m.Pools {
		sent.Pools = append(sent.Pools, cloud.Pool{ID: p.ID.ValueString(), Name: p.Name, MachineType: p.MachineType, Nodes: p.Nodes.ValueInt64()})
	}
	for _, r := range m.Firewall {
		sent.Firewall = append(sent.Firewall, cloud.FirewallRule{
			Protocol: r.Protocol.ValueString(), Port: r.Port, Source: r.Source, Description: r.Description.ValueString(),
		})
	}
	return sent
}

func (m *cluster) fill(ctx context.Context, found cloud.Cluster) {
	m.Name, m.Revision, m.Labels = types.StringValue(found.Name), types.Int64Value(found.Revision), stringMap(ctx, found.Labels)
	m.Pools, m.Firewall = nil, nil
	for _, p := range found.Pools {
		m.Pools = append(m.Pools, pool{types.StringValue(p.ID), p.Name, p.MachineType, types.Int64Value(p.Nodes)})
	}
	for _, r := range found.Firewall {
		m.Firewall = append(m.Firewall, firewallRule{types.StringValue(r.Protocol), r.Port, r.Source, types.StringValue(r.Description)})
	}
}
