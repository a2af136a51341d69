package model

import (
	"math"
	"math/big"
	"reflect"
	"slices"
	"strconv"
)

// UnknownMarker is the string that the SDK passes for an unknown value.
const UnknownMarker = "74D93920-ED26-11E3-AC10-0800200C9A66"

type presence uint8

const (
	null presence = iota
	unknown
	known
)

// Value is the data at one [Node], which gives it its type. The zero value is null.
type Value struct {
	presence presence
	// Defaulted marks a value that the configuration omits and the schema supplies.
	// On a prior value, it means that the server chose the value.
	Defaulted bool
	// WasConfigured marks a prior value that the last applied configuration set, if the adapter records that.
	WasConfigured bool
	// Primitive is a string, number or bool, in the representation that state has.
	Primitive string
	// Key is the key of a map entry.
	Key string
	// Items contains the elements of a list or set, the entries of a map sorted by
	// key, or the fields of an object in the order of [Node.Fields].
	Items []Value
	// Metadata is nil for most values.
	Metadata *Metadata
}

// Metadata contains the rarely needed facts about a configured or planned value.
type Metadata struct {
	// BeforeStateFunc is the configured string, if a StateFunc has converted it.
	BeforeStateFunc *string
	// SuppressedPrior is a prior string that counts as equal, for example because a
	// custom suppressor has suppressed the change.
	SuppressedPrior *string
	// NeverReplaces marks a value that a rule planned, and that no other rule may
	// take as a reason to replace the resource.
	NeverReplaces bool
	// Raw is the adapter's own value, if Primitive cannot represent it exactly.
	Raw any
}

// UnknownValue is a value that is not known until apply.
var UnknownValue = Value{presence: unknown}

// NewPrimitive returns a known string, number or bool.
func NewPrimitive(primitive string) Value { return Value{presence: known, Primitive: primitive} }

// NewComposite returns a known list, set or object.
func NewComposite(items []Value) Value { return Value{presence: known, Items: items} }

// NewFloat returns a number. Equal numbers get the same representation.
func NewFloat(f float64) Value {
	if f == math.Trunc(f) && math.Abs(f) < 1<<63 {
		return NewPrimitive(strconv.FormatInt(int64(f), 10))
	}
	return NewPrimitive(strconv.FormatFloat(f, 'g', -1, 64))
}

// NewBigFloat is [NewFloat] with no loss of precision.
func NewBigFloat(f *big.Float) Value {
	if integer, accuracy := f.Int64(); accuracy == big.Exact {
		return NewPrimitive(strconv.FormatInt(integer, 10))
	}
	return NewPrimitive(f.Text('g', -1))
}

// NewLiteral converts a Go string, bool or number. For any other type the kind is Invalid.
func NewLiteral(literal any) (Value, Kind) {
	switch v := reflect.ValueOf(literal); {
	case v.Kind() == reflect.String:
		return NewPrimitive(v.String()), String
	case v.Kind() == reflect.Bool:
		return NewPrimitive(strconv.FormatBool(v.Bool())), Bool
	case v.CanInt():
		return NewPrimitive(strconv.FormatInt(v.Int(), 10)), Number
	case v.CanFloat():
		return NewFloat(v.Float()), Number
	}
	return Value{}, Invalid
}

// IsNull reports whether v is null.
func (v Value) IsNull() bool { return v.presence == null }

// IsUnknown reports whether v as a whole is unknown.
func (v Value) IsUnknown() bool { return v.presence == unknown }

// IsKnownNonNull reports whether v is neither null nor unknown. Its items may be either.
func (v Value) IsKnownNonNull() bool { return v.presence == known }

// ContainsUnknown reports whether v, or any value inside it, is unknown.
func (v Value) ContainsUnknown() bool {
	return v.IsUnknown() || slices.ContainsFunc(v.Items, Value.ContainsUnknown)
}

// NeverReplaces reports whether v has [Metadata.NeverReplaces].
func (v Value) NeverReplaces() bool { return v.Metadata != nil && v.Metadata.NeverReplaces }

// At returns the item at index i. It is unknown if v is, and null if i is out of range.
func (v Value) At(i int) Value {
	switch {
	case v.IsUnknown():
		return UnknownValue
	case i < 0 || i >= len(v.Items):
		return Value{}
	}
	return v.Items[i]
}

// Identical reports whether a and b have the same representation and order.
func Identical(a, b Value) bool {
	return a.presence == b.presence && a.Primitive == b.Primitive && a.Key == b.Key && slices.EqualFunc(a.Items, b.Items, Identical)
}

// isShallowCopyOf reports whether v equals other and shares its items.
func (v Value) isShallowCopyOf(other Value) bool {
	return v.presence == other.presence && v.Primitive == other.Primitive && v.Metadata == other.Metadata &&
		v.Defaulted == other.Defaulted && len(v.Items) == len(other.Items) && v.getItemsAddress() == other.getItemsAddress()
}

// getItemsAddress identifies a composite value in a cache key. It is nil if v has no items.
func (v Value) getItemsAddress() *Value {
	if len(v.Items) == 0 {
		return nil
	}
	return &v.Items[0]
}

func (v Value) clone() Value {
	v.Items = slices.Clone(v.Items)
	for i, item := range v.Items {
		v.Items[i] = item.clone()
	}
	return v
}

// GetConfiguredString returns a primitive as the user wrote it, before any StateFunc.
func (v Value) GetConfiguredString() string {
	if v.Metadata != nil && v.Metadata.BeforeStateFunc != nil {
		return *v.Metadata.BeforeStateFunc
	}
	return v.Primitive
}

func (v Value) hasSuppressedPrior() bool {
	return v.Metadata != nil && v.Metadata.SuppressedPrior != nil
}

func (v Value) containsSuppressedPrior() bool {
	return v.hasSuppressedPrior() || slices.ContainsFunc(v.Items, Value.containsSuppressedPrior)
}
