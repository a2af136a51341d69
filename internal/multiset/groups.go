package multiset

// Groups gathers the items of two sides by key, with no allocation for each key.
type Groups[K comparable] struct {
	byKey       map[K]int
	groups      []group
	left, right []link
}

// A group's items form a chain on each side. Positions count from 1, so that 0 ends it.
type (
	group struct{ left, right chain }
	chain struct{ first, last int }
	link  struct{ item, next int }
)

// NewGroups makes room for that many items on each side.
func NewGroups[K comparable](left, right int) *Groups[K] {
	return &Groups[K]{
		byKey: make(map[K]int, left), groups: make([]group, 0, left),
		left: make([]link, 0, left), right: make([]link, 0, right),
	}
}

// AddLeft adds an item. All of the left side comes before the right.
func (g *Groups[K]) AddLeft(key K, item int) {
	i, ok := g.byKey[key]
	if !ok {
		i = len(g.groups)
		g.byKey[key], g.groups = i, append(g.groups, group{})
	}
	g.left = g.groups[i].left.add(g.left, item)
}

// AddRight adds an item, if the left side has its key.
func (g *Groups[K]) AddRight(key K, item int) {
	if i, ok := g.byKey[key]; ok {
		g.right = g.groups[i].right.add(g.right, item)
	}
}

// Each calls visit for each key that both sides have, with its items in the
// order that they were added. The slices are used again for the next key.
func (g *Groups[K]) Each(visit func(left, right []int)) {
	var left, right []int
	for _, group := range g.groups {
		if group.right.first != 0 {
			left, right = group.left.items(left[:0], g.left), group.right.items(right[:0], g.right)
			visit(left, right)
		}
	}
}

func (c *chain) add(links []link, item int) []link {
	links = append(links, link{item: item})
	if c.first == 0 {
		c.first = len(links)
	} else {
		links[c.last-1].next = len(links)
	}
	c.last = len(links)
	return links
}

func (c chain) items(into []int, links []link) []int {
	for at := c.first; at != 0; at = links[at-1].next {
		into = append(into, links[at-1].item)
	}
	return into
}
