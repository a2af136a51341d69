package fw

import (
	"context"

	"github.com/hashicorp/terraform-plugin-framework/resource"
)

// The framework's behaviour depends on whether a resource has these methods.
// So the wrapper has each of them only if the resource does.
type (
	mover interface {
		MoveState(context.Context) []resource.StateMover
	}
	upgrader interface {
		UpgradeState(context.Context) map[int64]resource.StateUpgrader
	}
	identified interface {
		IdentitySchema(context.Context, resource.IdentitySchemaRequest, *resource.IdentitySchemaResponse)
	}
	identityUpgrader interface {
		UpgradeIdentity(context.Context) map[int64]resource.IdentityUpgrader
	}
)

// addOptionalMethods needs a type for each combination, since Go cannot add a method at run time.
func addOptionalMethods(r *attached) resource.Resource {
	_, hasA := r.Resource.(resource.ResourceWithImportState)
	a := importer{r}
	b, hasB := r.Resource.(mover)
	c, hasC := r.Resource.(upgrader)
	d, hasD := r.Resource.(identified)
	e, hasE := r.Resource.(identityUpgrader)
	combination := 0
	for _, has := range [...]bool{hasA, hasB, hasC, hasD, hasE} {
		combination <<= 1
		if has {
			combination++
		}
	}
	switch combination {
	case 0b00001:
		return struct {
			*attached
			identityUpgrader
		}{r, e}
	case 0b00010:
		return struct {
			*attached
			identified
		}{r, d}
	case 0b00011:
		return struct {
			*attached
			identified
			identityUpgrader
		}{r, d, e}
	case 0b00100:
		return struct {
			*attached
			upgrader
		}{r, c}
	case 0b00101:
		return struct {
			*attached
			upgrader
			identityUpgrader
		}{r, c, e}
	case 0b00110:
		return struct {
			*attached
			upgrader
			identified
		}{r, c, d}
	case 0b00111:
		return struct {
			*attached
			upgrader
			identified
			identityUpgrader
		}{r, c, d, e}
	case 0b01000:
		return struct {
			*attached
			mover
		}{r, b}
	case 0b01001:
		return struct {
			*attached
			mover
			identityUpgrader
		}{r, b, e}
	case 0b01010:
		return struct {
			*attached
			mover
			identified
		}{r, b, d}
	case 0b01011:
		return struct {
			*attached
			mover
			identified
			identityUpgrader
		}{r, b, d, e}
	case 0b01100:
		return struct {
			*attached
			mover
			upgrader
		}{r, b, c}
	case 0b01101:
		return struct {
			*attached
			mover
			upgrader
			identityUpgrader
		}{r, b, c, e}
	case 0b01110:
		return struct {
			*attached
			mover
			upgrader
			identified
		}{r, b, c, d}
	case 0b01111:
		return struct {
			*attached
			mover
			upgrader
			identified
			identityUpgrader
		}{r, b, c, d, e}
	case 0b10000:
		return struct {
			*attached
			importer
		}{r, a}
	case 0b10001:
		return struct {
			*attached
			importer
			identityUpgrader
		}{r, a, e}
	case 0b10010:
		return struct {
			*attached
			importer
			identified
		}{r, a, d}
	case 0b10011:
		return struct {
			*attached
			importer
			identified
			identityUpgrader
		}{r, a, d, e}
	case 0b10100:
		return struct {
			*attached
			importer
			upgrader
		}{r, a, c}
	case 0b10101:
		return struct {
			*attached
			importer
			upgrader
			identityUpgrader
		}{r, a, c, e}
	case 0b10110:
		return struct {
			*attached
			importer
			upgrader
			identified
		}{r, a, c, d}
	case 0b10111:
		return struct {
			*attached
			importer
			upgrader
			identified
			identityUpgrader
		}{r, a, c, d, e}
	case 0b11000:
		return struct {
			*attached
			importer
			mover
		}{r, a, b}
	case 0b11001:
		return struct {
			*attached
			importer
			mover
			identityUpgrader
		}{r, a, b, e}
	case 0b11010:
		return struct {
			*attached
			importer
			mover
			identified
		}{r, a, b, d}
	case 0b11011:
		return struct {
			*attached
			importer
			mover
			identified
			identityUpgrader
		}{r, a, b, d, e}
	case 0b11100:
		return struct {
			*attached
			importer
			mover
			upgrader
		}{r, a, b, c}
	case 0b11101:
		return struct {
			*attached
			importer
			mover
			upgrader
			identityUpgrader
		}{r, a, b, c, e}
	case 0b11110:
		return struct {
			*attached
			importer
			mover
			upgrader
			identified
		}{r, a, b, c, d}
	case 0b11111:
		return struct {
			*attached
			importer
			mover
			upgrader
			identified
			identityUpgrader
		}{r, a, b, c, d, e}
	}
	return r
}
