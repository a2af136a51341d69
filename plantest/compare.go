package plantest

import (
	"context"
	"fmt"
	"io"
	"slices"
	"testing"

	"github.com/hashicorp/terraform-plugin-go/tfprotov5"
	"github.com/hashicorp/terraform-plugin-go/tfprotov6"
	"github.com/hashicorp/terraform-plugin-sdk/v2/helper/schema"

	"github.com/tfschemakit/tfschemakit/internal/attrpath"
	"github.com/tfschemakit/tfschemakit/internal/sdkv2"
	"github.com/tfschemakit/tfschemakit/plantest/internal/compare"
	"github.com/tfschemakit/tfschemakit/plantest/internal/terraform"
)

// Comparer reports the plans that differ between two versions of a provider or of
// one resource. The old version produces each state. Both versions upgrade it, plan
// the same config, and then plan the same edits.
//
// It needs no credentials. It never configures a provider and never calls Create,
// Read, Update or Delete. It does call validators, plan hooks and state upgraders,
// for several resources at once. If one of those uses the network, name its
// resource in Skip.
type Comparer struct {
	Old, New Version

	// Meta is a fake client for the hooks of a Version's Resource or Provider.
	// Without one they receive nil.
	Meta any

	// Only limits the comparison to these resource types, and Skip excludes some.
	// In both, * matches any string.
	Only, Skip []string

	// Accepted lists the findings that you intend. Run does not fail for them.
	Accepted []Accepted
	// Baseline is the path of a file of known findings, as in [Auditor]. An audit
	// and a comparison can share one file.
	Baseline string
}

// Version is one side of a comparison. Set exactly one field.
type Version struct {
	// Resource is a single SDKv2 resource. It is compared with the other version's
	// only resource type, or with the only one that passes Only and Skip.
	Resource *schema.Resource
	// Provider is an SDKv2 provider. Neither it nor Resource is modified.
	Provider *schema.Provider
	// Server is any protocol 5 provider, and Server6 is any protocol 6 provider.
	// It is called once. For a single framework resource, use fwtest.Server.
	Server  func() tfprotov5.ProviderServer
	Server6 func() tfprotov6.ProviderServer
}

// Run compares the versions and logs what was compared. It fails the test for:
//   - each cause of findings that are neither accepted nor in the baseline;
//   - each acceptance that matches no finding;
//   - each error that [Comparer.Report] returns.
func (c Comparer) Run(t testing.TB) {
	t.Helper()
	c.newCheck().run(t)
}

// Report compares the versions. It ignores Accepted and Baseline. On a long run it
// writes its progress to standard error.
//
// It returns an error with the report if a server returned a transport error, or
// if there is no finding and the plans of no resource could be compared.
func (c Comparer) Report(ctx context.Context) (Report, error) {
	return c.newCheck().report(ctx)
}

// Stream is to [Comparer.Report] what [Auditor.Stream] is to [Auditor.Report].
func (c Comparer) Stream(ctx context.Context, progress io.Writer, onResource func(Report)) (Report, error) {
	result, err := c.newCheck().execute(ctx, progress, onResource)
	return result.Report, err
}

func (c Comparer) newCheck() providerCheck {
	return providerCheck{isComparison: true, filter: resourceFilter{c.Only, c.Skip}, accepted: c.Accepted, baselinePath: c.Baseline, connect: c.connect}
}

func (c Comparer) connect(ctx context.Context) ([]string, func(string) Report, error) {
	oldProvider, newProvider := &runningVersion{Version: c.Old, fieldName: "Old"}, &runningVersion{Version: c.New, fieldName: "New"}
	// A single resource takes its type name from the other version, so that one starts first.
	versions := []*runningVersion{oldProvider, newProvider}
	if c.Old.Resource != nil {
		slices.Reverse(versions)
	}
	if err := versions[0].start(ctx, "test_resource", c.Meta); err != nil {
		return nil, nil, err
	}
	typeNames, typeName := versions[0].provider.Types(), ""
	if versions[1].Resource != nil {
		selected, err := resourceFilter{c.Only, c.Skip}.selectTypes(typeNames)
		if err != nil {
			return nil, nil, err
		}
		if len(selected) != 1 {
			return nil, nil, fmt.Errorf("Comparer.%s.Resource needs one resource type in Comparer.%s, got %d: select one with Only",
				versions[1].fieldName, versions[0].fieldName, len(selected))
		}
		typeName = selected[0]
	}
	if err := versions[1].start(ctx, typeName, c.Meta); err != nil {
		return nil, nil, err
	}

	// A type that only the new version has is not compared, but a filter may name it.
	return slices.Concat(oldProvider.typeNames, newProvider.typeNames), func(typeName string) Report {
		oldVersion := oldProvider.getResource(typeName)
		if oldVersion.Resource == nil {
			return Report{}
		}
		return newComparisonReport(typeName, compare.Run(ctx, typeName, oldVersion, newProvider.getResource(typeName)))
	}, nil
}

func newComparisonReport(typeName string, result compare.Result) Report {
	r := newResourceReport(typeName, result.Coverage)
	for _, f := range result.Findings {
		r.Findings = append(r.Findings, Finding{
			Resource: typeName, Path: f.Path, Check: AuditCheck(f.Kind), Harm: AuditCheck(f.Kind).getHarm(), Cause: f.Cause, Detail: f.Detail,
			State: f.State, StateVersion: f.StateVersion, Config: f.Config, OldPlan: f.OldPlan, NewPlan: f.NewPlan,
		})
	}
	return r
}

// runningVersion is a Version whose schemas have been read.
type runningVersion struct {
	Version
	fieldName    string
	provider     *terraform.Provider
	typeNames    []string                    // sorted
	sdkResources map[string]*schema.Resource // nil for a server
}

// start connects to the version. A single resource is served as typeName.
func (v *runningVersion) start(ctx context.Context, typeName string, meta any) error {
	if count(v.Resource != nil, v.Provider != nil, v.Server != nil, v.Server6 != nil) != 1 {
		return fmt.Errorf("set exactly one of Resource, Provider, Server and Server6 in Comparer.%s", v.fieldName)
	}
	var server terraform.Server
	switch {
	case v.Server6 != nil:
		server = v.Server6()
	case v.Server != nil:
		server = terraform.UpgradeServer(v.Server())
	default:
		v.sdkResources = map[string]*schema.Resource{typeName: v.Resource}
		if v.Provider != nil {
			v.sdkResources = v.Provider.ResourcesMap
		}
		// A new Provider keeps the original's client, if it has one, from the hooks.
		provider := &schema.Provider{ResourcesMap: v.sdkResources}
		provider.SetMeta(meta)
		server = terraform.UpgradeServer(schema.NewGRPCProviderServer(provider))
	}
	var err error
	v.provider, err = terraform.Connect(ctx, server)
	if err != nil {
		return fmt.Errorf("connecting to Comparer.%s: %w", v.fieldName, err)
	}
	v.typeNames = v.provider.Types()
	return nil
}

func (v *runningVersion) getResource(typeName string) compare.Version {
	if _, exists := slices.BinarySearch(v.typeNames, typeName); !exists {
		return compare.Version{}
	}
	return compare.Version{Resource: v.provider.Resource(typeName), SecretPaths: listDefaultFuncPaths(nil, v.sdkResources[typeName])}
}

// listDefaultFuncPaths returns the attributes of block, which may be nil, that have a DefaultFunc.
func listDefaultFuncPaths(prefix attrpath.Path, block *schema.Resource) (paths []attrpath.Path) {
	if block == nil {
		return nil
	}
	for name, s := range block.SchemaMap() {
		path := prefix.With(terraform.AttributeStep(name))
		if s.DefaultFunc != nil {
			paths = append(paths, path)
		}
		paths = append(paths, listDefaultFuncPaths(path, sdkv2.GetBlock(s))...)
	}
	return paths
}
