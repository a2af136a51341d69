package jsondoc

import (
	"bytes"
	"encoding/binary"
	"math/bits"
	"slices"
)

// A sorter orders members by name without comparing strings, which would be most
// of the cost of a wide object. It packs the next few bytes of each name above the
// member's index, sorts those integers, and does the same again within each tie.
type sorter struct {
	order []uint64
	spare []uint64
	ties  []tie
}

// A tie is a range of order whose names agree in their first offset bytes.
type tie struct{ from, to, offset int }

// byText returns the indexes of members in order, valid until the next call.
func (s *sorter) byText(members []member, text []byte) (order []uint64, unique bool) {
	s.order = s.order[:0]
	for i := range uint64(len(members)) {
		s.order = append(s.order, i)
	}
	if len(members) <= fewMembers {
		return s.order, insertionSort(s.order, members, text)
	}
	unique = true
	width := (64 - bits.Len(uint(len(members)))) / 8
	indexMask := ^uint64(0) >> (8 * width)

	s.ties = append(s.ties[:0], tie{to: len(members)})
	for len(s.ties) > 0 {
		t := s.ties[len(s.ties)-1]
		s.ties = s.ties[:len(s.ties)-1]
		group := s.order[t.from:t.to]
		rest := func(index uint64) []byte {
			m := &members[index]
			return text[min(int(m.start)+t.offset, int(m.end)):m.end]
		}
		shared := rest(group[0])
		for _, index := range group[1:] {
			shared = shared[:sharedPrefix(shared, rest(index))]
		}
		t.offset += len(shared)
		for i, index := range group {
			group[i] |= firstBytes(rest(index)) &^ indexMask
		}
		s.sort(group, width)
		for from, to := 0, 0; from < len(group); from = to {
			key := group[from] &^ indexMask
			for ; to < len(group) && group[to]&^indexMask == key; to++ {
				group[to] &= indexMask
			}
			if to-from == 1 {
				continue
			}
			if key == 0 { // the names have ended, since JSON text holds no zero byte
				unique = false
				continue
			}
			s.ties = append(s.ties, tie{t.from + from, t.from + to, t.offset + width})
		}
	}
	return s.order, unique
}

const fewMembers = 8

func insertionSort(order []uint64, members []member, text []byte) (unique bool) {
	var keys [fewMembers]uint64
	of := func(index uint64) []byte { return text[members[index].start:members[index].end] }
	unique = true
	for i, index := range order {
		key := firstBytes(of(index))
		for ; i > 0 && keys[i-1] >= key; i-- {
			if keys[i-1] == key {
				if c := bytes.Compare(of(order[i-1]), of(index)); c <= 0 {
					unique = unique && c != 0
					break
				}
			}
			keys[i], order[i] = keys[i-1], order[i-1]
		}
		keys[i], order[i] = key, index
	}
	return unique
}

func sharedPrefix(a, b []byte) (n int) {
	for ; n+8 <= min(len(a), len(b)); n += 8 {
		if differs := binary.BigEndian.Uint64(a[n:]) ^ binary.BigEndian.Uint64(b[n:]); differs != 0 {
			return n + bits.LeadingZeros64(differs)/8
		}
	}
	for n < min(len(a), len(b)) && a[n] == b[n] {
		n++
	}
	return n
}

// sort orders keys by their top width bytes, with a radix sort if they are many.
func (s *sorter) sort(keys []uint64, width int) {
	if len(keys) < 100 {
		slices.Sort(keys)
		return
	}
	var varying uint64
	for _, key := range keys {
		varying |= key ^ keys[0]
	}
	for shift := 64 - 8*width; shift < 64; shift += 8 {
		if byte(varying>>shift) == 0 {
			continue
		}
		var ends [256]int
		for _, key := range keys {
			ends[byte(key>>shift)]++
		}
		for i := 1; i < len(ends); i++ {
			ends[i] += ends[i-1]
		}
		s.spare = append(s.spare[:0], keys...)
		for _, key := range slices.Backward(s.spare) {
			end := &ends[byte(key>>shift)]
			*end--
			keys[*end] = key
		}
	}
}

// firstBytes returns eight bytes of name, padded with zeros, as an integer that
// sorts as they do.
func firstBytes(name []byte) uint64 {
	if len(name) >= 8 {
		return binary.BigEndian.Uint64(name)
	}
	if cap(name) >= 8 {
		return binary.BigEndian.Uint64(name[:8]) &^ (^uint64(0) >> (8 * len(name)))
	}
	var key uint64
	for i, c := range name {
		key |= uint64(c) << (56 - 8*i)
	}
	return key
}
