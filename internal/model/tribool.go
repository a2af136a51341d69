package model

// Tribool is a boolean that an unknown value can leave undecided until apply.
type Tribool int8

// The order makes And a minimum and Or a maximum.
const (
	False Tribool = iota
	Unknown
	True
)

// FromBool returns True or False.
func FromBool(b bool) Tribool {
	if b {
		return True
	}
	return False
}

// And is False if either operand is False, even if the other is Unknown.
func (t Tribool) And(other Tribool) Tribool { return min(t, other) }

// Or is True if either operand is True, even if the other is Unknown.
func (t Tribool) Or(other Tribool) Tribool { return max(t, other) }

// Not swaps True and False, and leaves Unknown unchanged.
func (t Tribool) Not() Tribool { return True - t }
