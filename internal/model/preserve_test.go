package model

import "testing"

func TestPreservePriorValue_UnrecordedField(t *testing.T) {
	t.Parallel()
	for _, c := range []struct {
		name                    string
		declare                 func(*Node, []*Node)
		prior, remote, expected string
	}{
		{"drift at the same index", nil, "p,1,P q,1,Q", "p,2 q,2", "p,2,P q,2,Q"},
		{"drift beside a removal", nil, "p,1,P q,1,Q", "q,2", "q,2"},
		{"a new element at another index", nil, "p,1,P q,1,Q", "r,1 p,1", "r,1 p,1"},
		{"one candidate in any order", declareUnordered, "p,1,P q,1,Q", "q,2 p,1", "p,1,P q,2,Q"},
		{"two candidates in any order", declareUnordered, "p,1,P q,1,Q", "q,2 p,2", "q,2 p,2"},
		{"keyed elements that have moved", declareKeyA, "p,1,P q,1,Q", "q,1 p,2", "q,1,Q p,2,P"},
		{"another key", declareKeyA, "p,1,P", "q,1", "q,1"},
	} {
		t.Run(c.name, func(t *testing.T) {
			n := newCollectionNode(List, func(collection *Node, fields []*Node) {
				fields[fieldC].IgnoredWhileUnset = true
				if c.declare != nil {
					c.declare(collection, fields)
				}
			})
			if actual := newTestChange(n, c.remote, c.prior).PreservePriorValue(); !Identical(actual, parseElements(c.expected)) {
				t.Errorf("got %v, expected %s", actual, c.expected)
			}
		})
	}
}
