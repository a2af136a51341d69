package sdkv2

import (
	"errors"
	"slices"
	"strings"

	"github.com/hashicorp/terraform-plugin-sdk/v2/helper/schema"

	"github.com/tfschemakit/tfschemakit/internal/attrpath"
	"github.com/tfschemakit/tfschemakit/internal/engine"
	"github.com/tfschemakit/tfschemakit/internal/model"
)

// On SDKv2 a provider joins and splits a map itself, through the methods of KeyAlias and
// DefaultLabels. Attach does so only for the other split values: renamed attributes and digests.

// newSplitRoot returns an object whose fields are the top-level attributes of the split values, or nil.
func newSplitRoot(program *engine.Program) *model.Node {
	if len(program.SplitValues) == 0 {
		return nil
	}
	root := &model.Node{Kind: model.Object}
	for _, split := range program.SplitValues {
		root.Fields = append(root.Fields, split.Primary.Chain[0], split.Secondary.Chain[0])
	}
	slices.SortFunc(root.Fields, func(a, b *model.Node) int { return strings.Compare(a.Name, b.Name) })
	root.Fields = slices.Compact(root.Fields)
	return root
}

// selectSplitValues returns a program that has only the split values which include selects.
func (c *crudCall) selectSplitValues(include func(engine.SplitValue) bool) *engine.Program {
	selected := slices.DeleteFunc(slices.Clone(c.program.SplitValues), func(split engine.SplitValue) bool { return !include(split) })
	return &engine.Program{SplitValues: selected}
}

func isAutomatic(split engine.SplitValue) bool { return !split.IsMapPart }

func (c *crudCall) readSplitRoot(read func(*model.Node) model.Value) model.Value {
	fields := make([]model.Value, len(c.splitRoot.Fields))
	for i, n := range c.splitRoot.Fields {
		fields[i] = read(n)
	}
	return model.NewComposite(fields)
}

// setSplitRoot stores the attributes of after that differ from before.
func (c *crudCall) setSplitRoot(before, after model.Value) error {
	var errs []error
	for i, n := range c.splitRoot.Fields {
		areBothEmpty := n.IsEmpty(before.Items[i]) && n.IsEmpty(after.Items[i])
		if !areBothEmpty && !model.Identical(before.Items[i], after.Items[i]) {
			errs = append(errs, setValue(c.d, n, after.Items[i]))
		}
	}
	return errors.Join(errs...)
}

// joinRenamed moves the value of each renamed attribute to its new name.
func (c *crudCall) joinRenamed() error {
	if c.splitRoot == nil {
		return nil
	}
	current := c.readSplitRoot(c.readCurrent)
	return c.setSplitRoot(current, c.selectSplitValues(isAutomatic).JoinValues(c.splitRoot, current))
}

// splitResponse undoes joinRenamed, and stores each digest.
func (c *crudCall) splitResponse(succeeded bool) error {
	if c.splitRoot == nil {
		return nil
	}
	var config model.Value
	prior := c.readSplitRoot(func(n *model.Node) model.Value { return readState(c.d, n) })
	// After a failure the prior digest stays, so that the next plan sends the value again.
	if c.operation != read && succeeded && !c.d.GetRawConfig().IsNull() {
		config = c.readSplitRoot(func(n *model.Node) model.Value { return readAttribute(c.d.GetRawConfig(), n) })
		prior = c.readSplitRoot(func(n *model.Node) model.Value { return readPlanWithUnknowns(c.d, n) })
	}
	current := c.readSplitRoot(c.readCurrent)
	return c.setSplitRoot(current, c.selectSplitValues(isAutomatic).SplitResponse(c.splitRoot, c.meta, config, prior, current))
}

// findMapParts returns the rules that store their values in the map at mapPath. It returns
// nil unless d belongs to an attached resource that has any.
func findMapParts(d *schema.ResourceData, mapPath string) (*crudCall, *engine.Program) {
	call := getCRUDCall(d)
	if call == nil || call.splitRoot == nil {
		return nil, nil
	}
	program := call.selectSplitValues(func(split engine.SplitValue) bool { return split.IsMapPart && split.Primary.Path.String() == mapPath })
	if len(program.SplitValues) == 0 {
		return nil, nil
	}
	return call, program
}

// GetMapWithAliases returns the map of strings at mapPath. Under Attach it includes the value of each KeyAlias for that map.
func GetMapWithAliases(d *schema.ResourceData, mapPath string) map[string]string {
	call, program := findMapParts(d, mapPath)
	if call == nil {
		return toStringMap(d.Get(mapPath))
	}
	path := program.SplitValues[0].Primary.Path
	program.SplitValues = program.FindAliases(program.SplitValues[0].Primary)
	return call.splitRoot.GetAt(program.JoinValues(call.splitRoot, call.readSplitRoot(call.readCurrent)), path).ToStringMap()
}

// SetSplitMap divides remote among all the rules for the top-level map at mapPath, so that
// their Set methods agree. It returns false, and does nothing, without Attach.
func SetSplitMap(d *schema.ResourceData, mapPath string, remote map[string]string) (isSet bool, err error) {
	call, program := findMapParts(d, mapPath)
	if call == nil || strings.Contains(mapPath, ".") {
		return false, nil
	}
	root := call.splitRoot
	current, prior := call.readSplitRoot(call.readCurrent), call.readSplitRoot(call.readPrior)
	response := root.SetAt(program.JoinValues(root, prior), attrpath.Path{{Name: mapPath}}, model.NewStringMap(remote))
	response = program.SplitResponse(root, call.meta, model.Value{}, prior, response)
	var errs []error
	for _, split := range program.SplitValues {
		for _, target := range []model.Target{split.Primary, split.Secondary} {
			// An alias that is not in use stays null.
			if value := root.GetAt(response, target.Path); target.Node().IsCollection() || !target.Node().IsEmpty(value) || !target.Node().IsEmpty(root.GetAt(current, target.Path)) {
				errs = append(errs, setValue(call.d, target.Node(), value))
			}
		}
	}
	return true, errors.Join(errs...)
}
