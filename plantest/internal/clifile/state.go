package clifile

import (
	"encoding/json"
	"fmt"

	"github.com/tfschemakit/tfschemakit/internal/attrpath"
	"github.com/tfschemakit/tfschemakit/plantest/internal/terraform"
)

// StateFile is version 4 of the state format, which Terraform 0.12 brought.
type StateFile struct {
	Version   int        `json:"version"`
	Lineage   string     `json:"lineage"`
	Resources []Resource `json:"resources"`
}

// Resource is the state of one resource block.
type Resource struct {
	Mode      string     `json:"mode"`
	Type      string     `json:"type"`
	Name      string     `json:"name"`
	Provider  string     `json:"provider"`
	Instances []Instance `json:"instances"`
}

// Instance is the state of one object.
type Instance struct {
	Status          string            `json:"status,omitempty"`
	Deposed         string            `json:"deposed,omitempty"`
	SchemaVersion   int64             `json:"schema_version"`
	Attributes      json.RawMessage   `json:"attributes,omitempty"`
	Flatmap         map[string]string `json:"attributes_flat,omitzero"`
	Sensitive       [][]pathStep      `json:"sensitive_attributes,omitempty"`
	Private         []byte            `json:"private,omitempty"`
	IdentityVersion int64             `json:"identity_schema_version,omitempty"`
	Identity        json.RawMessage   `json:"identity,omitempty"`
}

type pathStep struct {
	Value any `json:"value"` // a string for the name of an attribute, an object for an index
}

const tainted = "tainted"

// Stored returns the instance as an engine keeps it.
func (i Instance) Stored() terraform.StoredObject {
	return terraform.StoredObject{
		JSON: i.Attributes, Flatmap: i.Flatmap, Version: i.SchemaVersion,
		IdentityJSON: i.Identity, IdentityVersion: i.IdentityVersion,
		InstanceMetadata: terraform.InstanceMetadata{Private: i.Private, Tainted: i.Status == tainted},
	}
}

// SensitiveNames returns the path of each sensitive value, without its indexes and keys.
func (i Instance) SensitiveNames() []attrpath.Path {
	paths := make([]attrpath.Path, len(i.Sensitive))
	for n, steps := range i.Sensitive {
		for _, step := range steps {
			if name, ok := step.Value.(string); ok {
				paths[n] = append(paths[n], terraform.AttributeStep(name))
			}
		}
	}
	return paths
}

// WriteState returns a state file that holds s and nothing else.
func WriteState(typeName string, s terraform.StoredObject) ([]byte, error) {
	file := StateFile{Version: 4, Lineage: "plantest"}
	if s.Exists() {
		i := Instance{
			SchemaVersion: s.Version, Attributes: s.JSON, Flatmap: s.Flatmap,
			Private: s.Private, Identity: s.IdentityJSON, IdentityVersion: s.IdentityVersion,
		}
		if s.Tainted {
			i.Status = tainted
		}
		file.Resources = []Resource{{Mode: "managed", Type: typeName, Name: Name, Provider: fmt.Sprintf("provider[%q]", Source), Instances: []Instance{i}}}
	}
	return json.Marshal(file)
}

// ReadState finds the resource in a state file.
func ReadState(typeName string, data []byte) (terraform.StoredObject, error) {
	var file StateFile
	if err := json.Unmarshal(data, &file); err != nil {
		return terraform.StoredObject{}, fmt.Errorf("reading the CLI's state: %w", err)
	}
	for _, r := range file.Resources {
		for _, i := range r.Instances {
			if r.Type == typeName && i.Deposed == "" {
				return i.Stored(), nil
			}
		}
	}
	return terraform.StoredObject{}, nil
}
