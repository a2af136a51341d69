package cloud

import (
	"cmp"
	"context"
	"fmt"
	"maps"
	"slices"
	"strings"
)

// Cluster is a group of node pools behind a firewall.
type Cluster struct {
	Name     string            `json:"name"`
	Pools    []Pool            `json:"pools"`    // the API sorts them by name
	Firewall []FirewallRule    `json:"firewall"` // and these by port
	Labels   map[string]string `json:"labels"`   // the API adds "cloud/zone"
	// AdminPassword is never returned. In an update, "" keeps the old one.
	AdminPassword string `json:"-"`
	Revision      int64  `json:"revision"` // set by the API: one more for each change
}

// Pool is a number of nodes of one type.
type Pool struct {
	ID          string `json:"id"` // empty for a pool that is to be created
	Name        string `json:"name"`
	MachineType string `json:"machine_type"` // stored in lower case, and fixed at creation
	Nodes       int64  `json:"nodes"`
}

// FirewallRule lets traffic into a cluster.
type FirewallRule struct {
	Protocol    string `json:"protocol"` // stored in upper case
	Port        int64  `json:"port"`
	Source      string `json:"source"` // a single IPv4 address gets /32
	Description string `json:"description"`
}

const clusters table[Cluster] = "cluster"

// CreateCluster starts a cluster and returns its id.
func (c *Client) CreateCluster(ctx context.Context, cluster Cluster) (id string, err error) {
	err = c.change(ctx, func(db *database) error {
		db.LastID++
		id = fmt.Sprintf("%s-%d", clusters, db.LastID)
		if err := clusters.insert(db, id, Cluster{}); err != nil {
			return err
		}
		var stored Cluster
		if err := stored.become(db, cluster); err != nil {
			return err
		}
		return clusters.put(db, id, stored)
	})
	return id, err
}

// Cluster returns the cluster with this id.
func (c *Client) Cluster(ctx context.Context, id string) (Cluster, error) {
	return clusters.read(ctx, c, id)
}

// UpdateCluster overwrites a cluster. It destroys each pool whose ID it is not
// sent, and refuses an ID that comes with the name or type of another pool.
func (c *Client) UpdateCluster(ctx context.Context, id string, cluster Cluster) error {
	return clusters.update(ctx, c, id, func(db *database, stored *Cluster) error {
		db.record("update", id)
		return stored.become(db, cluster)
	})
}

// DeleteCluster destroys a cluster.
func (c *Client) DeleteCluster(ctx context.Context, id string) error {
	return clusters.delete(ctx, c, id)
}

func (c *Cluster) become(db *database, sent Cluster) error {
	pools, err := changePools(db, c.Pools, sent.Pools)
	if err != nil {
		return err
	}
	if sent.AdminPassword != "" {
		db.record("set password")
	}
	*c = Cluster{Name: sent.Name, Pools: pools, Labels: map[string]string{"cloud/zone": "a"}, Revision: c.Revision + 1}
	maps.Copy(c.Labels, sent.Labels)
	for _, rule := range sent.Firewall {
		if rule.Protocol = strings.ToUpper(rule.Protocol); !strings.ContainsAny(rule.Source, "/:") {
			rule.Source += "/32"
		}
		c.Firewall = append(c.Firewall, rule)
	}
	slices.SortStableFunc(c.Firewall, func(a, b FirewallRule) int { return cmp.Compare(a.Port, b.Port) })
	return nil
}

func changePools(db *database, stored, sent []Pool) ([]Pool, error) {
	pools := slices.SortedFunc(slices.Values(sent), func(a, b Pool) int { return strings.Compare(a.Name, b.Name) })
	for _, old := range stored {
		if !slices.ContainsFunc(pools, func(pool Pool) bool { return pool.ID == old.ID }) {
			db.record("delete pool", old.Name)
		}
	}
	for i := range pools {
		pool := &pools[i]
		if pool.MachineType = strings.ToLower(pool.MachineType); pool.ID == "" {
			db.LastID++
			pool.ID = fmt.Sprint("pool-", db.LastID)
			db.record("create pool", pool.Name)
		} else if !slices.ContainsFunc(stored, func(old Pool) bool {
			return old.ID == pool.ID && old.Name == pool.Name && old.MachineType == pool.MachineType
		}) {
			return nil, fmt.Errorf("%w: the name and machine type of %s cannot change", ErrBadRequest, pool.ID)
		}
	}
	return pools, nil
}
