package jsondoc

// maxDepth is jsontext's limit. The arrays that OneOrMany adds must not exceed it.
const maxDepth = 10_000

// A rewriter respells valid JSON into text, in the order read. To sort an object it
// relinks pieces of that text and moves none of it, so the cost of a byte does not
// grow with its depth.
//
// Its methods take a position in source and return the one after what they read.
type rewriter struct {
	checker checker
	source  string
	depth   int
	err     error // the first one
	text    []byte
	pieces  []piece
	members []member // of the objects and unordered arrays that are still open
	sorter  sorter
	spare   []byte
}

type piece struct{ start, end, next int32 }

// A member is a name, a value and a comma, in the chain of pieces first to last.
// It is sorted by the text from start to end.
type member struct {
	start, end, first, last int32
	dropped                 bool
}

// rewrite's result is valid until the next call.
func (r *rewriter) rewrite(s string, rules *Rules) ([]byte, error) {
	if r.source, r.err = r.checker.check(s); r.err != nil {
		return nil, r.err
	}
	r.text, r.pieces = r.text[:0], append(r.pieces[:0], piece{next: 1})
	r.depth, r.members = 0, r.members[:0] // a Form may have panicked in the previous call
	r.value(r.skipGap(0), rules)
	if r.source = ""; r.err != nil {
		return nil, r.err
	}
	if len(r.pieces) == 1 {
		return r.text, nil
	}
	return r.joined(0, 0), nil
}

func (r *rewriter) fail(fault string, i int) {
	if r.err == nil {
		r.err = errAt(fault, i)
	}
}

// skipGap returns the position of the next value, name or closing bracket.
func (r *rewriter) skipGap(i int) int {
	for s := r.source; isGap[s[i]]; {
		i++
	}
	return i
}

var isGap = [256]bool{' ': true, '\t': true, '\r': true, '\n': true, ',': true, ':': true}

func (r *rewriter) value(i int, rules *Rules) (end int) {
	switch c := r.source[i]; {
	case c == '{':
		return r.object(i, rules)
	case c == '[':
		return r.array(i, rules)
	case rules != nil && rules.AsText != Typed:
		return r.asText(i, rules.AsText)
	case rules != nil && rules.Form != nil:
		return r.applyForm(i, rules.Form)
	case c == '"':
		return r.quoted(i)
	case c == 't':
		r.text = append(r.text, "true"...)
		return i + len("true")
	case c == 'f':
		r.text = append(r.text, "false"...)
		return i + len("false")
	case c == 'n':
		r.text = append(r.text, "null"...)
		return i + len("null")
	}
	return r.number(i)
}

// open writes an opening bracket, and close the closing one.
func (r *rewriter) open(bracket byte, i int) {
	if r.depth++; r.depth > maxDepth {
		r.fail(badSyntax, i)
	}
	r.text = append(r.text, bracket)
}

func (r *rewriter) close(bracket byte) {
	r.depth--
	r.text = append(r.text, bracket)
}

func (r *rewriter) array(i int, rules *Rules) (end int) {
	r.open('[', i)
	unordered, outer := rules != nil && rules.Unordered, len(r.members)
	i = r.skipGap(i + 1)
	for index := 0; r.source[i] != ']'; index++ {
		if index > 0 {
			r.text = append(r.text, ',')
		}
		piece, start := len(r.pieces)-1, len(r.text)
		if i = r.skipGap(r.value(i, rules.element(index))); unordered {
			r.flatten(piece, start)
			r.members = append(r.members, member{start: int32(start), end: int32(len(r.text))})
		}
	}
	if len(r.members) > outer+1 {
		r.sortElements(r.members[outer:])
	}
	r.members = r.members[:outer]
	r.close(']')
	return i + 1
}

func (r *rewriter) object(i int, rules *Rules) (end int) {
	r.open('{', i)
	opening, start, outer := len(r.pieces)-1, len(r.text), len(r.members)
	for i = r.skipGap(i + 1); r.source[i] != '}'; i = r.skipGap(i) {
		m := member{first: r.cut(), start: int32(len(r.text) + 1)}
		i = r.skipGap(r.quoted(i) + 1)
		m.end = int32(len(r.text) - 1)
		r.text = append(r.text, ':')
		if inner := rules.member(r.text[m.start:m.end]); inner == nil {
			i = r.value(i, nil)
		} else {
			i, m.dropped = r.memberValue(i, inner)
		}
		m.last = int32(len(r.pieces) - 1)
		r.text, r.members = append(r.text, ','), append(r.members, m)
	}
	if len(r.members) > outer && !r.linkByName(opening, start, r.members[outer:]) {
		r.fail(duplicate, i+1)
	}
	r.members = r.members[:outer]
	r.close('}')
	return i + 1
}

// linkByName chains members, sorted, between the piece before them and a new one.
// They begin at start in the text.
func (r *rewriter) linkByName(before, start int, members []member) (unique bool) {
	order, unique := r.sorter.byText(members, r.text)
	last, unchanged := int32(before), true
	for _, i := range order {
		m := &members[i]
		if unchanged = unchanged && !m.dropped && m.first == last+1 && m.last == m.first; !m.dropped {
			r.pieces[last].next, last = m.first, m.last
		}
	}
	switch {
	case last == int32(before):
		r.truncate(before, start)
	case unchanged:
		r.truncate(before, len(r.text)-len(","))
	default:
		after := r.cut()
		r.pieces[last].next = after
		r.pieces[last].end -= int32(len(","))
	}
	return unique
}

// cut ends the current piece and returns the index of the next.
func (r *rewriter) cut() int32 {
	n, at := int32(len(r.pieces)), int32(len(r.text))
	r.pieces[n-1].end = at
	r.pieces = append(r.pieces, piece{start: at, next: n + 1})
	return n
}

// truncate forgets the text from start on, which lies in the given piece.
func (r *rewriter) truncate(piece, start int) {
	r.text, r.pieces = r.text[:start], r.pieces[:piece+1]
	r.pieces[piece].next = int32(piece + 1)
}

// joined returns the text from start on, which lies in the given piece, in its final order.
func (r *rewriter) joined(piece, start int) []byte {
	r.pieces[len(r.pieces)-1].end = int32(len(r.text))
	out := r.spare[:0]
	out = append(out, r.text[start:r.pieces[piece].end]...)
	for i := r.pieces[piece].next; int(i) < len(r.pieces); i = r.pieces[i].next {
		out = append(out, r.text[r.pieces[i].start:r.pieces[i].end]...)
	}
	r.spare = out
	return out
}

// flatten puts the text from start on into its final order. Only rules call for it,
// so a byte is moved no more often than a rule's path has steps.
func (r *rewriter) flatten(piece, start int) {
	if piece < len(r.pieces)-1 {
		joined := r.joined(piece, start)
		r.truncate(piece, start)
		r.text = append(r.text, joined...)
	}
}
