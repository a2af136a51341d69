// Package compare finds the plans that differ between two versions of a resource.
// It uses only the plugin protocol.
//
// The old version produces a state for each generated config (prior_state.go).
// Both versions upgrade that state and plan the same config, and then the same
// edits (probe.go). Each kind of difference has a file with its check. A
// difference is reported only if it repeats, with a minimal config (confirm.go).
//
// Configs are generated from the old schema, with values that both versions
// accept. A value that only the old one accepts is a finding of its own.
package compare

import (
	"cmp"
	"context"

	"github.com/tfschemakit/tfschemakit/internal/attrpath"
	"github.com/tfschemakit/tfschemakit/plantest/internal/generate"
	"github.com/tfschemakit/tfschemakit/plantest/internal/terraform"
)

// Kind names a kind of difference. Package plantest documents each.
type Kind string

// The kinds, worst first.
const (
	StateRejected    Kind = "state_rejected"
	ValueLost        Kind = "value_lost"
	NewReplacement   Kind = "new_replacement"
	SuppressedChange Kind = "suppressed_change"
	LostReplacement  Kind = "lost_replacement"
	ConfigRejected   Kind = "config_rejected"
	SchemaChange     Kind = "schema_change"
	NewUpdate        Kind = "new_update"
)

// Finding is one difference with its reproduction.
type Finding struct {
	Path             string
	Kind             Kind
	Cause, Detail    string
	State, Config    string
	StateVersion     int
	OldPlan, NewPlan string
}

// Result is the comparison of one resource type.
type Result struct {
	Findings []Finding
	generate.Coverage
}

// Version is one version of a resource type.
type Version struct {
	// Resource is nil if the version does not have the type. The comparison modifies its schema.
	Resource *terraform.Resource
	// SecretPaths lists the attributes whose default may come from the environment, if that is known.
	SecretPaths []attrpath.Path
}

// comparer contains the state of one resource's comparison.
type comparer struct {
	typeName string
	// Both sessions resolve their diagnostics in root, the old schema's tree.
	old, new      *generate.Session
	root, newRoot *generate.Node
	// counterparts maps each node of either tree to the node with the same name in the other.
	counterparts map[*generate.Node]*generate.Node
	// schemaChanges describes the breaking change at each node of the old tree that has one.
	schemaChanges map[*generate.Node]schemaChange

	generator    *generate.Generator // finds configs that both versions accept
	oldGenerator *generate.Generator // uses the old version alone

	// validateOnly is true if plans need a client. Validation and upgrades are still compared.
	validateOnly bool
	priorStates  map[string]*priorState // by the config's JSON
	// pendingRejections contains the configs and values that only the old version
	// accepted during generation. They are reported afterwards.
	pendingRejections []rejection
	seenKeys          map[string]bool

	skipReason generate.SkipReason // of the whole resource
	findings   []Finding
}

// Run compares two versions of the resource type typeName.
func Run(ctx context.Context, typeName string, oldVersion, newVersion Version) Result {
	if newVersion.Resource == nil {
		return Result{Findings: []Finding{{
			Kind: SchemaChange, Cause: typeName + " is removed", Detail: "The new version does not have this resource type.",
		}}}
	}
	c := &comparer{
		typeName: typeName, root: generate.BuildTree(oldVersion.Resource.Schema), newRoot: generate.BuildTree(newVersion.Resource.Schema),
		counterparts: map[*generate.Node]*generate.Node{}, schemaChanges: map[*generate.Node]schemaChange{},
		priorStates: map[string]*priorState{}, seenKeys: map[string]bool{},
	}
	c.old, c.new = generate.NewSession(ctx, c.root, oldVersion.Resource), generate.NewSession(ctx, c.root, newVersion.Resource)
	c.generator, c.oldGenerator = generate.NewGenerator(c.root, c.planCreateInBoth), generate.NewGenerator(c.root, c.planOld)

	changedNodes := c.compareSchemas(c.root, c.newRoot)
	for _, path := range oldVersion.SecretPaths {
		c.root.Resolve(path).HasDefaultFunc = true
	}
	for _, version := range []Version{oldVersion, newVersion} {
		version.Resource.Schema.MarkSensitive(version.SecretPaths...)
	}
	c.root.RemoveSDKTimeouts()
	c.root.SetRemoteValidator(c.validateInBoth)

	// A session recovers the provider's panics, so this one would be the comparison's own.
	if p := generate.CatchPanic(c.probeResource); p != nil {
		c.skipReason = generate.SkipReason{Reason: "the comparison could not continue", Detail: p.Message}
	}
	for _, n := range changedNodes {
		c.reportSchemaChange(n)
	}
	return Result{c.findings, c.generator.GetCoverage(c.skipReason, c.getError())}
}

// getError returns the transport error that ended either session.
func (c *comparer) getError() error { return cmp.Or(c.old.Err, c.new.Err) }

// markSeen records key, and reports whether it is new.
func (c *comparer) markSeen(key string) bool {
	seen := c.seenKeys[key]
	c.seenKeys[key] = true
	return !seen
}

func (c *comparer) planOld(request generate.Request) generate.Outcome {
	return c.plan(c.old, request)
}

func (c *comparer) plan(session *generate.Session, request generate.Request) generate.Outcome {
	// Once one session has ended, nothing that the other returns can be compared.
	if err := c.getError(); err != nil {
		session.Err = err
	}
	if session == c.new && !request.Verbatim {
		request.Config = c.removeDroppedArguments(request.Config)
	}
	request.SkipPlan = c.validateOnly
	return session.Plan(request)
}

// hasFailed reports whether o is an error or a panic that a client would not prevent.
func hasFailed(o generate.Outcome) bool {
	return o.GetFirstError() != "" && !o.NeedsClient()
}
