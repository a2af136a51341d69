package sdkv2

import (
	"reflect"
	"slices"
	"sync"

	"github.com/hashicorp/terraform-plugin-sdk/v2/helper/schema"
)

// probe finds the helper behind a suppressor function. A library function that is
// called with marker stores its helper here, and does nothing else.
var probe = struct {
	sync.Mutex
	marker *schema.ResourceData
	helper *Helper
	// suppressor is also set if the function is a bound one.
	suppressor *boundSuppressor
}{marker: new(schema.ResourceData)}

// librarySuppressors contains the code pointers of the functions that recognize the
// marker. No other function is ever called with it. The value is the function
// itself if it is a top-level one, and nil for a method.
var librarySuppressors = make(map[uintptr]schema.SchemaDiffSuppressFunc)

func init() {
	h := new(Helper)
	for _, f := range []schema.SchemaDiffSuppressFunc{h.Suppress, h.suppressOmitted, h.suppressIgnored, new(boundSuppressor).suppress} {
		librarySuppressors[getCodePointer(f)] = nil
	}
}

// Register adds top-level functions that only call [Helper.Suppress]. Call it from init.
func Register(suppressors ...schema.SchemaDiffSuppressFunc) {
	for _, f := range suppressors {
		librarySuppressors[getCodePointer(f)] = f
	}
}

func getCodePointer[F any](f F) uintptr { return reflect.ValueOf(f).Pointer() }

// GetParts returns the parts of the suppressor f. A custom suppressor is a single part.
func GetParts(f schema.SchemaDiffSuppressFunc) []Part {
	if h := getHelper(f); h != nil {
		return slices.Clone(h.parts)
	}
	return nil
}

func getHelper(f schema.SchemaDiffSuppressFunc) *Helper {
	if f != nil && !isLibrarySuppressor(f) {
		return NewHelper(Part{custom: f})
	}
	helper, _ := probeSuppressor(f)
	return helper
}

func isLibrarySuppressor(f schema.SchemaDiffSuppressFunc) bool {
	if f == nil {
		return false
	}
	_, ok := librarySuppressors[getCodePointer(f)]
	return ok
}

// probeSuppressor returns nil values for a function that is not from this library.
func probeSuppressor(f schema.SchemaDiffSuppressFunc) (*Helper, *boundSuppressor) {
	if !isLibrarySuppressor(f) {
		return nil, nil
	}
	probe.Lock()
	defer probe.Unlock()
	f("", "", "", probe.marker)
	helper, suppressor := probe.helper, probe.suppressor
	probe.helper, probe.suppressor = nil, nil
	return helper, suppressor
}
