package cloud

import "context"

// Instance is a virtual machine. It has no field for a startup script: it runs
// whatever its metadata holds under the key "startup-script".
type Instance struct {
	Name     string            `json:"name"` // fixed at creation
	Metadata map[string]string `json:"metadata"`
}

const instances table[Instance] = "instance"

// CreateInstance starts an instance and returns its id.
func (c *Client) CreateInstance(ctx context.Context, i Instance) (string, error) {
	return instances.create(ctx, c, i)
}

// Instance returns the instance with this id.
func (c *Client) Instance(ctx context.Context, id string) (Instance, error) {
	return instances.read(ctx, c, id)
}

// SetMetadata overwrites all of an instance's metadata.
func (c *Client) SetMetadata(ctx context.Context, id string, metadata map[string]string) error {
	return instances.update(ctx, c, id, func(db *database, i *Instance) error {
		i.Metadata = metadata
		db.record("update", id)
		return nil
	})
}

// DeleteInstance destroys an instance.
func (c *Client) DeleteInstance(ctx context.Context, id string) error {
	return instances.delete(ctx, c, id)
}
