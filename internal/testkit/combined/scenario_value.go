package combined

import (
	"fmt"
	"maps"
	"slices"
	"strconv"
	"strings"
)

// asString returns "" for null.
func asString(v any) string {
	s, _ := v.(string)
	return s
}

// formatNumbers returns v with each number as a string.
func formatNumbers(v any) any {
	switch v := v.(type) {
	case int:
		return strconv.Itoa(v)
	case float64:
		return strconv.FormatFloat(v, 'g', -1, 64)
	case []any:
		return mapList(v, formatNumbers)
	case Object:
		return mapObject(v, formatNumbers)
	}
	return v
}

// getElementID returns what identifies a block to the API, whether or not the provider
// declares it as the key. It is "/" for the resource itself.
func getElementID(object Object) string {
	return strings.ToLower(asString(known(object[nameName]))) + "/" + asString(object[portName])
}

func getElements(resource Object) (elements []Object) {
	for _, element := range asList(resource[usersName]) {
		elements = append(elements, asObject(element))
	}
	return elements
}

func getElementIDs(resource Object) (ids []string) {
	for _, element := range getElements(resource) {
		ids = append(ids, getElementID(element))
	}
	return ids
}

// findElement returns the block of resource that has the id of element, or nil.
func findElement(resource, element Object) Object {
	index := slices.Index(getElementIDs(resource), getElementID(element))
	if index < 0 {
		return nil
	}
	return getElements(resource)[index]
}

// mapObjects returns the result of convert for the resource, with its result for each block in it.
// convert receives a copy, which it may modify.
func (s *ScenarioSchema) mapObjects(resource Object, convert func(attributes []*Attribute, object Object)) Object {
	converted := Object{}
	maps.Copy(converted, resource)
	convert(s.Attributes, converted)
	if elements := asList(resource[usersName]); elements != nil {
		converted[usersName] = mapList(elements, func(element any) any {
			object := Object{}
			maps.Copy(object, asObject(element))
			convert(s.BlockAttributes, object)
			return object
		})
	}
	return converted
}

// flatten converts a value of the Terraform schema to the shape of [ScenarioStep.Config].
// It omits the server-managed element.
func (s *ScenarioSchema) flatten(resource Object) Object {
	flat := s.mapObjects(asObject(formatNumbers(resource)), func(_ []*Attribute, object Object) {
		maps.Copy(object, asObject(object[settingsName]))
		delete(object, settingsName)
	})
	flat[usersName] = slices.DeleteFunc(asList(flat[usersName]), func(element any) bool {
		return isServers(asString(asObject(element)[nameName]))
	})
	return flat
}

// nestMapKeys moves the attributes that have IsMapKey into their map.
func (s *ScenarioSchema) nestMapKeys(resource Object) Object {
	return s.mapObjects(resource, func(attributes []*Attribute, object Object) {
		for _, a := range attributes {
			if !a.IsMapKey {
				continue
			}
			if !isEmpty(object[a.Name]) {
				object[settingsName] = with(asObject(object[settingsName]), a.Name, object[a.Name])
			}
			delete(object, a.Name)
		}
	})
}

// selectDeclared returns config without the arguments that the schema lacks, as after shrinking.
func (s *ScenarioSchema) selectDeclared(config Object) Object {
	return s.mapObjects(config, func(attributes []*Attribute, object Object) {
		isDeclared := map[string]bool{usersName: s.hasBlocks(), labelsName: s.hasLabels(), aliasName: s.HasKeyAlias}
		for _, a := range attributes {
			isDeclared[a.Name], isDeclared[a.oldName()] = true, a.IsRenamed
		}
		maps.DeleteFunc(object, func(name string, v any) bool { return v == nil || !isDeclared[name] })
	})
}

// formatBody returns an object as HCL. If usesBlocks is false, usersName is a nested attribute.
func formatBody(object Object, usesBlocks bool) string {
	var body strings.Builder
	for _, name := range slices.Sorted(maps.Keys(object)) {
		switch {
		case name == usersName && usesBlocks:
			for _, element := range getElements(object) {
				fmt.Fprintf(&body, "%s {\n%s}\n", name, formatBody(element, usesBlocks))
			}
		case name == usersName && isEmpty(object[name]):
			// No elements are written as null, which is what the API returns.
		default:
			fmt.Fprintf(&body, "%s = %s\n", name, expression(object[name]))
		}
	}
	return body.String()
}

// parseNumbers converts the numeric attributes of object from strings. Null becomes 0.
func parseNumbers(attributes []*Attribute, object Object) {
	for _, a := range attributes {
		switch a.Helper {
		case IntegerHelper:
			object[a.Name], _ = strconv.Atoi(asString(object[a.Name]))
		case Float32Helper:
			object[a.Name], _ = strconv.ParseFloat(asString(object[a.Name]), 64)
		}
	}
}

func convertLabels(labels map[string]string) Object {
	object := Object{}
	for key, value := range labels {
		object[key] = value
	}
	return object
}
