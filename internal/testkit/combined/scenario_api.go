package combined

import (
	"crypto/sha256"
	"encoding/json"
	"fmt"
	"maps"
	"slices"
	"strconv"
	"strings"
)

// scenarioAPI stores one object, in the shape of [ScenarioStep.Config].
type scenarioAPI struct {
	schema        *ScenarioSchema
	object        Object
	defaultLabels map[string]string
	// requests contains what Create and Update have sent in the current step.
	requests []Object
}

const scenarioID = "id-1"

func (api *scenarioAPI) getDefaultLabels(any) (labels map[string]string, isKnown bool) {
	return api.defaultLabels, true
}

func computeDigest(value string) string {
	if value == "" {
		return ""
	}
	return fmt.Sprintf("digest-%.6x", sha256.Sum256([]byte(value)))
}

func deriveSlug(inputs []string) (slug string, isSet bool) {
	return "slug-" + strings.ToLower(inputs[0]), true
}

// normalize returns value as the API stores it, in an object that has mode.
func (a *Attribute) normalize(value, mode any) string {
	text := asString(value)
	if !a.Guard.isTrue(mode) {
		return text
	}
	switch {
	case a.Helper == OmittedIsHelper && text == "":
		return serverDefault
	case text == "", text == "0":
		return ""
	case a.Helper == FoldCaseHelper, a.Helper == UpperStateFuncHelper:
		return strings.ToUpper(text)
	case a.Helper == Float32Helper:
		number, _ := strconv.ParseFloat(text, 32) // every generated value parses
		return strconv.FormatFloat(number, 'g', -1, 64)
	case a.Helper == JSONHelper:
		compact, _ := json.Marshal(decodeDocument(text))
		return string(compact)
	}
	return text
}

// decodeDocument returns nil for "".
func decodeDocument(text string) (document Object) {
	_ = json.Unmarshal([]byte(text), &document)
	return document
}

// normalize returns the object that the API stores for request.
func (s *ScenarioSchema) normalize(request Object) Object {
	stored := s.mapObjects(request, func(attributes []*Attribute, object Object) {
		for _, a := range attributes {
			object[a.Name] = a.normalize(object[a.Name], object[modeName])
		}
	})
	if s.ignoresOrder(stored[modeName]) {
		slices.SortFunc(asList(stored[usersName]), func(a, b any) int {
			return strings.Compare(getElementID(asObject(b)), getElementID(asObject(a)))
		})
	}
	stored[labelsName] = mapObject(asObject(request[labelsName]), s.normalizeLabel)
	return stored
}

func (s *ScenarioSchema) normalizeLabel(value any) any {
	if s.FoldsLabels {
		return strings.ToUpper(asString(value))
	}
	return asString(value)
}

// resolveAliases returns the request that config means: each renamed attribute has its new
// name, and the labels include the alias and defaultLabels.
func (s *ScenarioSchema) resolveAliases(config Object, defaultLabels map[string]string) Object {
	labels := Object{}
	if s.HasDefaultLabels {
		labels = convertLabels(defaultLabels)
	}
	maps.Copy(labels, asObject(config[labelsName]))
	if !isEmpty(config[aliasName]) {
		labels[aliasKey] = config[aliasName]
	}
	request := with(config, labelsName, labels)
	for _, a := range s.Attributes {
		if !isEmpty(config[a.oldName()]) {
			request[a.Name] = config[a.oldName()]
		}
	}
	return request
}

// write stores the request of Create or Update.
func (api *scenarioAPI) write(request Object) {
	api.requests = append(api.requests, request)
	api.object = api.schema.normalize(api.schema.mapObjects(request, func(attributes []*Attribute, object Object) {
		stored := findSameObject(api.object, object)
		for _, a := range attributes {
			// SDKv2 gives Update the output of a StateFunc for an unchanged value.
			if a.Helper == DigestStateFuncHelper && object[a.Name] == computeDigest(asString(stored[a.Name])) {
				object[a.Name] = stored[a.Name]
			}
		}
	}))
}

// findSameObject returns resource if object is a resource, and otherwise its block that has the id of object.
func findSameObject(resource, object Object) Object {
	if object[nameName] == nil {
		return resource
	}
	return findElement(resource, object)
}

// applyDrift stores config, except for the values whose drift no provider can detect.
func (api *scenarioAPI) applyDrift(config Object) {
	request := api.schema.mapObjects(api.schema.resolveAliases(config, api.defaultLabels), func(attributes []*Attribute, object Object) {
		stored := findSameObject(api.object, object)
		for _, a := range attributes {
			if !a.isReturned() {
				object[a.Name] = stored[a.Name]
			}
		}
	})
	api.object = api.schema.normalize(with(request, slugName, api.object[slugName]))
}

// read returns the API's response in the shape of the Terraform schema. A value that the API
// does not return is copied from the same element of current, which may be nil.
func (api *scenarioAPI) read(current Object) Object {
	s := api.schema
	remote := api.object
	if s.HasServerElement {
		remote = with(remote, usersName, append([]any{Object{nameName: serverElement, portName: "1"}}, asList(remote[usersName])...))
	}
	response := s.mapObjects(remote, func(attributes []*Attribute, object Object) {
		stored := maps.Clone(object)
		clear(object)
		if stored[nameName] != nil {
			object[uidName] = "uid of " + getElementID(stored)
		}
		for _, a := range attributes {
			switch {
			case a.isWriteOnly():
			case a.isReturned():
				object[a.Name] = s.formatResponseValue(a, stored[a.Name])
			default:
				object[a.Name] = findSameObject(current, stored)[a.Name]
			}
		}
	})
	if !s.hasBlocks() {
		delete(response, usersName)
	}
	if s.SlugInput != nil {
		response[slugName] = remote[slugName]
	}
	if s.hasLabels() {
		response[labelsName] = remote[labelsName]
	}
	return s.nestMapKeys(response)
}

func (s *ScenarioSchema) formatResponseValue(a *Attribute, value any) any {
	isNumber := a.Helper == IntegerHelper || a.Helper == Float32Helper
	switch {
	case !isEmpty(value):
		return value
	case isNumber && s.NullRule == NullEqualsZero:
		return "0"
	case isNumber, s.NullRule == NullIsDistinct:
		return nil
	}
	return ""
}

// addWriteOnlyValues copies the write-only values of config to the same index of planned, as CRUD functions do.
// Both have the shape of the Terraform schema.
func (s *ScenarioSchema) addWriteOnlyValues(planned, config Object) {
	copyValues := func(attributes []*Attribute, to, from Object) {
		for _, a := range attributes {
			if a.isWriteOnly() {
				to[a.Name] = from[a.Name]
			}
		}
	}
	copyValues(s.Attributes, planned, config)
	for _, p := range byIndex(asList(planned[usersName]), asList(config[usersName])) {
		if p.before != nil {
			copyValues(s.BlockAttributes, asObject(p.before), asObject(p.after))
		}
	}
}
