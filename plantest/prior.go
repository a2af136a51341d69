package plantest

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"maps"
	"strconv"
	"strings"

	"github.com/zclconf/go-cty/cty"

	"github.com/tfschemakit/tfschemakit/plantest/internal/config"
	"github.com/tfschemakit/tfschemakit/plantest/internal/terraform"
)

func (s Step) imports() bool { return s.Import != "" || s.ImportIdentity != "" }

// validatePriorFields rejects fields that specify conflicting prior states.
func (s Step) validatePriorFields() error {
	switch {
	case count(s.State != "" || s.PriorConfig != "", s.Flatmap != nil, s.Import != "", s.ImportIdentity != "") > 1:
		return errors.New("set only one of Step.State, Step.Flatmap, Step.Import and Step.ImportIdentity; Step.PriorConfig goes only with Step.State")
	case s.StateVersion != 0 && s.PriorConfig != "":
		return errors.New("Step.PriorConfig gives a state of the current version, so leave out Step.StateVersion")
	case s.StateVersion != 0 && s.State == "" && s.Flatmap == nil:
		return errors.New("Step.StateVersion needs Step.State or Step.Flatmap")
	}
	return nil
}

func count(conditions ...bool) (n int) {
	for _, condition := range conditions {
		if condition {
			n++
		}
	}
	return n
}

// buildPriorState returns the state that s gives, if any, and a warning about it.
func (r *runner) buildPriorState(ctx context.Context, s Step) (_ terraform.StoredObject, warning string, err error) {
	base := terraform.StoredObject{Version: int64(s.StateVersion), Flatmap: maps.Clone(s.Flatmap)}
	if s.PriorConfig != "" {
		if base, err = r.simulate(ctx, s.PriorConfig); err != nil {
			return terraform.StoredObject{}, "", fmt.Errorf("Step.PriorConfig, which the builtin engine always plans: %w", err)
		}
	}
	if s.State == "" {
		return base, "", nil
	}
	state, err := parsePastedState(r.resource, s.State)
	switch {
	case err != nil:
		return terraform.StoredObject{}, "", fmt.Errorf("Step.State %w", err)
	case state.attributesOnly:
		base.JSON = r.mergeAttributes(base.JSON, state.JSON)
		state.StoredObject = base
	case s.PriorConfig != "":
		return terraform.StoredObject{}, "", errors.New("beside Step.PriorConfig, Step.State must be only attributes, not a whole instance")
	case s.StateVersion != 0 && base.Version != state.Version:
		return terraform.StoredObject{}, "", fmt.Errorf("Step.StateVersion is %d, but Step.State has schema_version %d", base.Version, state.Version)
	}
	r.redactedSchema.MarkSensitive(state.sensitivePaths...)
	if state.Version == r.resource.Version {
		if undeclared := findUndeclaredKeys(r.resource.Schema, state.JSON); len(undeclared) > 0 {
			return terraform.StoredObject{}, "", fmt.Errorf("Step.State has keys that the schema of %s lacks: %s. Correct or remove them, or give the version that wrote them",
				r.resource.Type, strings.Join(formatPaths(undeclared), ", "))
		}
	} else if state.attributesOnly && state.Version == 0 {
		warning = fmt.Sprintf("Step.State has no version, so it goes through the state upgraders from version 0 to %d. "+
			`If it is current, set StateVersion: %[1]d. If it is that old, write it as {"schema_version": 0, "attributes": {...}}.`, r.resource.Version)
	}
	return state.StoredObject, warning, nil
}

// mergeAttributes merges JSON objects, with precedence for later ones, and adds an id if there is none.
func (r *runner) mergeAttributes(objects ...[]byte) []byte {
	attributes := map[string]json.RawMessage{}
	if r.resource.Schema.Type.HasAttribute("id") && r.resource.Schema.Type.AttributeType("id") == cty.String {
		attributes["id"] = json.RawMessage(strconv.Quote(terraform.PlaceholderID))
	}
	for _, object := range objects {
		_ = json.Unmarshal(object, &attributes) // each is empty or has been parsed
	}
	merged, _ := json.Marshal(attributes)
	return merged
}

func (r *runner) simulate(ctx context.Context, source string) (terraform.StoredObject, error) {
	defer r.interceptor.TakeCaptured() // these diagnostics are not about Step.Config
	body, err := r.parseConfig("PriorConfig", source)
	if err != nil {
		return terraform.StoredObject{}, err
	}
	priorConfig, err := body.Decode(r.resource.Schema)
	if err != nil {
		return terraform.StoredObject{}, err
	}
	if err := configure(ctx, r.resource, r.provider, true); err != nil {
		return terraform.StoredObject{}, err
	}
	object, err := r.resource.Simulate(ctx, priorConfig.AtApply)
	if err != nil {
		return terraform.StoredObject{}, err
	}
	return r.resource.Store(object)
}

// importObject imports by id or by identity.
func (r *runner) importObject(ctx context.Context, s Step) error {
	if s.Import != "" {
		return r.driver.importID(ctx, s.Import)
	}
	body, err := config.ParseArguments("ImportIdentity", s.ImportIdentity)
	if err != nil {
		return err
	}
	identity, err := r.resource.DecodeIdentity(ctx, body.Decode)
	if err != nil {
		return err
	}
	r.interceptor.SetImportIdentity(identity)
	defer r.interceptor.SetImportIdentity(nil)
	return r.driver.importID(ctx, "identity")
}
