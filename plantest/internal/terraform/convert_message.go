package terraform

import "reflect"

// ConvertMessage copies a message, or a part of one, into the matching type of the
// other protocol. The two have fields of the same names, so this also copies
// the fields that later releases of terraform-plugin-go add. A field that To
// lacks is omitted.
func ConvertMessage[To, From any](from From) (to To) {
	copyFields(reflect.ValueOf(&to).Elem(), reflect.ValueOf(from))
	return to
}

func copyFields(to, from reflect.Value) {
	if from.IsZero() {
		return
	}
	if from.Type() == to.Type() {
		to.Set(from)
		return
	}
	switch to.Kind() {
	case reflect.Pointer:
		to.Set(reflect.New(to.Type().Elem()))
		copyFields(to.Elem(), from.Elem())
	case reflect.Struct:
		for i := range from.NumField() {
			if from.Field(i).IsZero() {
				continue
			}
			if field := to.FieldByName(from.Type().Field(i).Name); field.CanSet() {
				copyFields(field, from.Field(i))
			}
		}
	case reflect.Slice:
		to.Set(reflect.MakeSlice(to.Type(), from.Len(), from.Len()))
		for i := range from.Len() {
			copyFields(to.Index(i), from.Index(i))
		}
	case reflect.Map:
		to.Set(reflect.MakeMapWithSize(to.Type(), from.Len()))
		for key, value := range from.Seq2() {
			entry := reflect.New(to.Type().Elem()).Elem()
			copyFields(entry, value)
			to.SetMapIndex(key, entry)
		}
	default:
		to.Set(from.Convert(to.Type()))
	}
}
