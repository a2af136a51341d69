package rule

import (
	"fmt"
	"maps"
	"slices"

	"github.com/tfschemakit/tfschemakit/internal/decision"
	"github.com/tfschemakit/tfschemakit/internal/engine"
	"github.com/tfschemakit/tfschemakit/internal/model"
)

// TrackWriteOnly plans an update when the write-only value at path changes, which
// Terraform cannot detect by itself. Both paths must name one value.
//
// digestPath is a Computed string that is not Optional, and on SDKv2 top-level. Attach
// stores a digest of the value there: PBKDF2-SHA256 with a random salt and 600,000
// iterations, which takes a fraction of a second in each plan. In Update, send the value
// if the digest changes. To replace the resource instead, give either path to a later
// rule, as in ReplaceOn(AnyChange, path).
//
// An unknown value plans an update. So does the first plan after an import, or after
// the provider adds this rule, which records the digest. Neither replaces the resource.
//
// For a value that differs on every run, pass a configurable attribute such as
// password_wo_version as digestPath. No digest is stored then. The user changes that
// attribute to trigger an update, and must set both attributes or neither.
func TrackWriteOnly(path, digestPath string) Rule {
	source := decision.NewSource("TrackWriteOnly", path)
	return ruleFunc(func(c engine.Compiler) {
		secret, hasSecret := c.ResolveSingle(path, engine.Constraint{Name: "write-only", Accepts: func(n *model.Node) bool { return n.WriteOnly }})
		tracker, hasTracker := c.ResolveSingle(digestPath, engine.Primitive.And("that is not write-only", func(n *model.Node) bool { return !n.WriteOnly }))
		if c.Digests == nil {
			c.Digests = make(map[string]string)
		}
		c.Digests[path] = digestPath
		switch {
		case !hasSecret || !hasTracker:
		case tracker.Node().IsConfigurable():
			c.Add(RequiredIf(IsConfigured(path), fmt.Sprintf("changing it is what applies a new %s", path), digestPath))
			c.Add(RequiredIf(IsConfigured(digestPath), fmt.Sprintf("%s is set", digestPath), path))
		case c.Dialect.NoSchemaFuncs:
			c.Errors.Addf("TrackWriteOnly needs Attach, which stores the digest after Create and Update")
		default:
			addDigest(c, source, secret, digestPath)
		}
	})
}

func addDigest(c engine.Compiler, source decision.Source, secret model.Target, digestPath string) {
	target, ok := c.ResolveSettable(digestPath, engine.String)
	if !ok {
		return
	}
	c.RejectForceNewOnPath("TrackWriteOnly", target)
	c.Recomputes = append(c.Recomputes, target)
	c.AddSplitValue("TrackWriteOnly", engine.SplitValue{Primary: secret, Secondary: target, Split: storeDigest})
	planValue(c, source, target, func(r *engine.Run, change *model.Change) model.Value {
		// A random salt would differ between the plan and the apply, so it is chosen afterwards.
		if r.Creating {
			return model.UnknownValue
		}
		return planDigest(change.Prior, r.GetChange(secret, model.FromConfig).Config)
	})
}

func planDigest(prior, secret model.Value) model.Value {
	stored, hasSalt := parseDigest(prior.Primitive)
	switch isRecorded := stored.hash != nil; {
	case !isRecorded && secret.IsNull():
		// There is nothing to record.
		return model.Value{}
	case isRecorded && secret.ContainsUnknown():
		return model.UnknownValue
	case isRecorded:
		return model.NewPrimitive(stored.withHashOf(secret).String())
	case !hasSalt, secret.ContainsUnknown():
		return unknownThatNeverReplaces
	}
	// The remote object may already have this value.
	return markNeverReplaces(model.NewPrimitive(stored.withHashOf(secret).String()))
}

// storeDigest overwrites whatever a CRUD function has stored as the digest.
func storeDigest(r engine.Response) engine.Parts {
	parts := engine.Parts{Primary: r.Remote.Primary, Secondary: r.Prior.Secondary}
	switch {
	case r.IsRead && r.Prior.Secondary.Primitive == "":
		// With a salt in state, the next plan can have a known digest, which SDKv2's HasChange sees.
		parts.Secondary = model.NewPrimitive(newDigest().String())
	case r.Prior.Secondary.IsUnknown():
		parts.Secondary = model.NewPrimitive(newDigest().withHashOf(r.Config.Primary).String())
	}
	return parts
}

// redirectToDigests replaces each tracked write-only path with the path that changes when it does.
func redirectToDigests(c engine.Compiler, paths []string) []string {
	if len(c.Digests) == 0 {
		return paths
	}
	redirected := slices.Clone(paths)
	for i, path := range paths {
		if digestPath, ok := c.Digests[path]; ok {
			redirected[i] = digestPath
		}
	}
	return redirected
}

func isDigest(c engine.Compiler, change *model.Change) bool {
	if len(c.Digests) == 0 || change.Node.IsConfigurable() {
		return false
	}
	return slices.Contains(slices.Collect(maps.Values(c.Digests)), change.Path().String())
}
