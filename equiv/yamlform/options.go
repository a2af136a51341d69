package yamlform

import (
	"errors"
	"maps"
	"slices"
	"strconv"
	"strings"

	"github.com/tfschemakit/tfschemakit/equiv"
	"github.com/tfschemakit/tfschemakit/internal/attrpath"
	"github.com/tfschemakit/tfschemakit/internal/jsondoc"
)

var errTemplate = errors.New("a YAML template, whose values are unknown until it is rendered")

// DocumentWith returns [Document] under options, which apply to each document of the
// stream. It panics as [equiv.JSONWith] does. It differs from Document in these ways:
//
//   - A merge key equals its result.
//   - A key that a path names is a string, even if it is written as on or 200.
//   - A form also receives scalars that JSON lacks, such as 2031-05-06, yes and 0.10.
//
// Paths do not reach into a tagged value, such as !If [a, b], or into a template.
//
// The canonical string is JSON, if the stream is one document that JSON can represent
// and has no leading line such as #cloud-config. So this is [equiv.JSONSubset] for YAML:
//
//	equiv.MatchUnder(yamlform.DocumentWith(equiv.JSONOptions{}), equiv.JSONSubset)
func DocumentWith(options equiv.JSONOptions) equiv.Form {
	options.Forms = maps.Clone(options.Forms)
	for path, form := range options.Forms {
		if form != nil { // JSONWith reports nil
			options.Forms[path] = acceptVerbatimScalars(form)
		}
	}
	normalize := equiv.JSONWith(options)
	keyNames := collectKeyNames(slices.Concat(
		options.Ignore, options.EmptyIsAbsent, options.Unordered, options.OneOrMany,
		slices.Collect(maps.Keys(options.Defaults)), slices.Collect(maps.Keys(options.Forms)),
	))
	return func(s string) (string, error) {
		stream, err := parseStream(s)
		if err != nil {
			return "", err
		}
		if stream.isVerbatim() {
			return stream.formatVerbatim(), nil
		}
		converter := jsonConverter{writer: newWriter(stream.source), keyNames: keyNames}
		documents, err := converter.applyForm(normalize, stream.roots)
		if err != nil {
			return "", err
		}
		return stream.header + strings.Join(documents, documentSeparator), nil
	}
}

// At is [equiv.JSONAt] for YAML. It follows aliases and merge keys. The result is the
// canonical JSON of the selected value, or "" if there is none. A scalar that JSON lacks,
// such as yes or 0644, stays as written. For a stream of several documents, the values
// found are joined by "---" lines.
//
// A stream that [Document] rejects is an error, and so is a template. At panics if path
// is malformed.
//
//	with "spec.type": "spec:\n  type: ssd\n" gives "ssd", with its quotes
func At(path string) equiv.Form {
	selectValue := equiv.JSONAt(path)
	keyNames := collectKeyNames([]string{path})
	return func(s string) (string, error) {
		stream, err := parseStream(s)
		if err != nil {
			return "", err
		}
		if stream.isTemplate {
			return "", errTemplate
		}
		converter := jsonConverter{writer: newWriter(stream.source), keyNames: keyNames, entersTags: true}
		values, err := converter.applyForm(selectValue, stream.roots)
		if err != nil {
			return "", err
		}
		return strings.Join(slices.DeleteFunc(values, func(value string) bool { return value == "" }), documentSeparator), nil
	}
}

// collectKeyNames returns the keys that paths name.
func collectKeyNames(paths []string) map[string]bool {
	names := map[string]bool{}
	for _, text := range paths {
		path, _ := attrpath.Parse(text) // package equiv has validated it
		for _, step := range path {
			switch step.Kind {
			case attrpath.Attr, attrpath.Key:
				names[step.Name] = true
			case attrpath.Index:
				names[strconv.Itoa(step.Index)] = true
			}
		}
	}
	return names
}

// acceptVerbatimScalars extends form to the untagged scalars that have verbatimPrefix.
func acceptVerbatimScalars(form equiv.Form) equiv.Form {
	return func(s string) (string, error) {
		scalar, isVerbatim := strings.CutPrefix(s, verbatimPrefix)
		if !isVerbatim {
			return form(s)
		}
		if strings.HasPrefix(scalar, "!") {
			return s, nil
		}
		normalized, err := form(scalar)
		if err != nil {
			return "", err
		}
		if jsondoc.IsCanonicalNumber(normalized) { // 0.10 stays a number
			return verbatimPrefix + normalized, nil
		}
		return normalized, nil
	}
}
