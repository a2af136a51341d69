package model

import "slices"

// candidateGroup contains the prior elements that some configured elements may equal.
type candidateGroup struct {
	priorIndexes []int
	// matchedCount is the length of a prefix of priorIndexes that is already matched.
	matchedCount int
}

// search finds a maximum bipartite matching by augmenting paths. Equality is
// not transitive here, so an earlier match is moved if that makes room for another.
type search struct {
	*matcher
	elem          *Node
	groupByConfig map[int]*candidateGroup
	// visitedIn records, for each prior element, the last round that tried to move its match.
	visitedIn []int
	round     int
}

func (m *matcher) matchBySearch(elem *Node, configIndexes, priorIndexes []int) {
	s := search{matcher: m, elem: elem, groupByConfig: make(map[int]*candidateGroup), visitedIn: make([]int, len(m.prior)), round: 1}
	m.forEachCandidateGroup(elem, configIndexes, priorIndexes, s.addGroup)
	for _, i := range configIndexes {
		// After a failure the visited elements still cannot move, so the round continues.
		if m.priorIndexByConfig[i] == noIndex && s.assign(i) {
			s.round++
		}
	}
}

func (s *search) addGroup(configIndexes, priorIndexes []int) {
	group := &candidateGroup{priorIndexes: slices.Clone(priorIndexes)}
	isAmbiguous := len(configIndexes)+len(priorIndexes) > 2 && !slices.Equal(configIndexes, priorIndexes)
	for position, i := range configIndexes {
		s.groupByConfig[i] = group
		if isAmbiguous {
			s.isAmbiguous = addIndex(s.isAmbiguous, i)
		}
		// Prefer the elements that have kept their relative order.
		if len(configIndexes) == len(priorIndexes) {
			s.matchIfEqual(i, priorIndexes[position])
		}
	}
}

func (s *search) matchIfEqual(i, j int) bool {
	if s.configIndexByPrior[j] != noIndex || !s.equal(s.elem, i, j) {
		return false
	}
	s.match(i, j)
	return true
}

// assign finds a prior element for the configured element i, and reports whether there is one.
func (s *search) assign(i int) bool {
	group := s.groupByConfig[i]
	if group == nil {
		return false
	}
	for group.matchedCount < len(group.priorIndexes) && s.configIndexByPrior[group.priorIndexes[group.matchedCount]] != noIndex {
		group.matchedCount++
	}
	for _, j := range group.priorIndexes[group.matchedCount:] {
		if s.matchIfEqual(i, j) {
			return true
		}
	}
	for _, j := range group.priorIndexes {
		owner := s.configIndexByPrior[j]
		if owner == noIndex || s.visitedIn[j] == s.round || !s.equal(s.elem, i, j) {
			continue
		}
		s.visitedIn[j] = s.round
		if s.assign(owner) {
			s.match(i, j)
			return true
		}
	}
	return false
}

// forEachCandidateGroup groups configured elements with the prior elements that
// they may equal under elem. A prior element can be in several groups.
func (m *matcher) forEachCandidateGroup(elem *Node, configIndexes, priorIndexes []int, visit func(configIndexes, priorIndexes []int)) {
	var projections []*Node
	indexesByProjection := make(map[*Node][]int)
	cache := make(projectionCache)
	for _, i := range configIndexes {
		projection := m.projectElement(elem, i, cache)
		if indexesByProjection[projection] == nil {
			projections = append(projections, projection)
		}
		indexesByProjection[projection] = append(indexesByProjection[projection], i)
	}
	for _, projection := range projections {
		f := &fingerprinter{precision: coarse, omitted: make(map[*Node]bool)}
		for _, i := range indexesByProjection[projection] {
			f.collectOmitted(projection, m.config[i])
		}
		m.forEachGroup(f, projection, indexesByProjection[projection], priorIndexes, visit)
	}
}

// projectElement returns elem as it applies to the configured element i: with the
// conditional declarations that may apply, and without the fields that it omits.
func (m *matcher) projectElement(elem *Node, i int, cache projectionCache) *Node {
	// The prior element is what the search is looking for, so it is unknown here.
	element := m.descend(newIndexStep(i), elem, m.config[i], UnknownValue)
	projection, _ := element.change.resolveVariant(elem, Unknown)
	for _, fieldIndex := range projection.compared {
		switch field, config := projection.Fields[fieldIndex], m.config[i].At(fieldIndex); {
		case field.equalsAnyPriorValue(config):
			projection = cache.replaceField(projection, fieldIndex, nil)
		case len(field.When) > 0:
			variant, _ := element.descend(field.Step(), field, config, UnknownValue).change.resolveVariant(field, Unknown)
			projection = cache.replaceField(projection, fieldIndex, variant)
		}
	}
	return projection
}

// projectionCache makes the elements that need the same projection share one node.
type projectionCache map[fieldReplacement]*Node

type fieldReplacement struct {
	object     *Node
	fieldIndex int
	variant    *Node
}

// replaceField returns object with variant, less its remaining conditionals, at
// fieldIndex. If variant is nil, the field is not compared.
func (cache projectionCache) replaceField(object *Node, fieldIndex int, variant *Node) *Node {
	key := fieldReplacement{object, fieldIndex, variant}
	if projection, ok := cache[key]; ok {
		return projection
	}
	projection := object.filterFields(func(i int) bool { return i != fieldIndex || variant != nil })
	if variant != nil {
		field := variant.Clone()
		field.When = nil
		field.finish(true)
		projection.Fields = slices.Clone(object.Fields)
		projection.Fields[fieldIndex] = field
	}
	cache[key] = projection
	return projection
}

func addIndex(set map[int]bool, index int) map[int]bool {
	if set == nil {
		set = make(map[int]bool)
	}
	set[index] = true
	return set
}
