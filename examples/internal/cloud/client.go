package cloud

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"time"

	"github.com/gofrs/flock"
)

// The API's answers other than success.
var (
	ErrBadRequest = errors.New("400 Bad Request")
	ErrNotFound   = errors.New("404 Not Found")
	ErrConflict   = errors.New("409 Conflict")
	ErrInternal   = errors.New("500 Internal Server Error")
)

// Client calls the API. It is safe for concurrent use.
type Client struct{ path string }

// Open returns a client of the API kept at path. The first call creates the file.
func Open(path string) *Client { return &Client{path: path} }

// Journal lists the changes that the API has made, oldest first, such as
// "create droplet-1" and "tag droplet-1 web".
func (c *Client) Journal(ctx context.Context) (entries []string, err error) {
	err = c.locked(ctx, func(db *database) error {
		entries = db.Journal
		return nil
	})
	return entries, err
}

// locked runs f on the file's contents while no other call can.
func (c *Client) locked(ctx context.Context, f func(*database) error) error {
	// The lock has a file of its own because save replaces the other.
	lock := flock.New(c.path + ".lock")
	if _, err := lock.TryLockContext(ctx, time.Millisecond); err != nil {
		return fmt.Errorf("locking %s: %w", c.path, err)
	}
	defer func() { _ = lock.Unlock() }()

	db, err := c.load()
	if err != nil {
		return err
	}
	return f(db)
}

// change is locked, and then saves what f did unless it failed.
func (c *Client) change(ctx context.Context, f func(*database) error) error {
	return c.locked(ctx, func(db *database) error {
		if err := f(db); err != nil {
			return err
		}
		return c.save(db)
	})
}

func (c *Client) load() (*database, error) {
	db := &database{}
	text, err := os.ReadFile(c.path)
	if errors.Is(err, fs.ErrNotExist) {
		return db, nil
	}
	if err != nil {
		return nil, err
	}
	if err := json.Unmarshal(text, db); err != nil {
		return nil, fmt.Errorf("reading %s: %w", c.path, err)
	}
	return db, nil
}

// save renames a complete file into place, so that a process killed half way
// leaves the previous contents.
func (c *Client) save(db *database) error {
	text, err := json.MarshalIndent(db, "", "  ")
	if err != nil {
		return err
	}
	draft := c.path + ".tmp"
	if err := os.WriteFile(draft, append(text, '\n'), 0o600); err != nil {
		return err
	}
	return os.Rename(draft, c.path)
}
