package combined

import (
	"fmt"
	"reflect"
)

// Binding builds a resource for one kind of provider, over api. It may panic.
type Binding func(r *Resource, api *API) Provider

// Provider is a resource with its state.
type Provider interface {
	// Apply refreshes, or imports the object, then plans and applies the HCL
	// body config, and plans again.
	Apply(config string, imported bool) Outcome
	// String returns the schema and rules, much as they would be written in Go.
	String() string
}

// Action is what a plan does, in plantest's words. It is empty if the plan failed.
type Action string

// The actions.
const (
	NoChange Action = "no change"
	Create   Action = "create"
	Update   Action = "update"
	Replace  Action = "replace"
)

// Outcome is what a step did.
type Outcome struct {
	Action  Action
	Unknown []string // the top-level attributes that the plan left unknown
	Err     string   // as plantest words it
	Plan    string
	State   string
}

// forbidReason is the reason that every Forbid rule gives.
const forbidReason = "that change is forbidden"

// turn is a step that was played.
type turn struct {
	Step
	Outcome
	before, after       Object // at the API
	touched, reinstalls bool
	mayStop             bool // see revertsToStored
	mustShow            bool // see cannotBeHidden
}

// Play takes a story through a provider and judges each step.
func Play(story *Story, bind Binding) Report {
	p := player{resource: story.Resource, api: &API{fields: story.Resource.Fields}}
	p.fields = story.Resource.Fields
	if p.provider, p.detail = build(bind, p.resource, p.api); p.provider == nil {
		p.Failure = RefusedSchema
	}
	for _, step := range story.Steps {
		if p.Failure != "" {
			break
		}
		first := p.play(step)
		if p.Failure != "" || !first.isStopped() {
			continue
		}
		// The user runs the apply again, and now every value is known.
		again := p.play(Step{Config: asObject(known(step.Config)), Ignore: step.Ignore})
		switch {
		case again.Action == Replace || again.Action == "":
			p.LawfulStops++
		case first.mayStop:
			p.UnavoidableStops++
		case p.Failure == "":
			p.Failure, p.detail = StoppedApply, "the apply stopped, and the next plan does not replace"
		}
	}
	return p.Report
}

type player struct {
	Report
	resource *Resource
	api      *API
	verbatim Object // the top-level values that the state should hold just as they were written
}

func (p *player) play(step Step) turn {
	if p.api.object == nil {
		step = Step{Config: step.Config}
	}
	p.api.drift(step.Drift)
	if losesUnknown(p.fields, p.api.object, step.Config) {
		step.Config = asObject(known(step.Config))
	}
	t, writes := turn{Step: step, before: p.api.object}, p.api.writes
	for _, f := range p.fields {
		_, drifted := step.Drift[f.Name]
		if step.Import || drifted || !reflect.DeepEqual(p.verbatim[f.Name], known(step.Config[f.Name])) {
			delete(p.verbatim, f.Name)
		}
		t.mayStop = t.mayStop || revertsToStored(f, t.before[f.Name], step.Config[f.Name], p.verbatim[f.Name] != nil)
	}
	if strict, ok := p.provider.(*frameworkProvider); ok {
		strict.play(&t)
	} else {
		t.Outcome = p.provider.Apply(step.hcl(p.fields), step.Import)
	}
	t.after, t.touched = p.api.object, p.api.writes > writes
	t.reinstalls = t.touched && p.api.reinstalled
	if t.Action == Create || t.Action == Replace {
		p.verbatim = asObject(known(step.Config))
	}
	p.turns, p.Actions = append(p.turns, t), append(p.Actions, t.Action)
	p.Failure, p.detail = judge(p.resource, t)
	return t
}

func build(bind Binding, r *Resource, api *API) (p Provider, refusal string) {
	defer func() {
		if problem := recover(); problem != nil {
			refusal = fmt.Sprint(problem)
		}
	}()
	return bind(r, api), ""
}
