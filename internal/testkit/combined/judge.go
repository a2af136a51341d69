package combined

import (
	"fmt"
	"slices"
	"strings"
)

// Kind is a way to break the laws.
type Kind string

// The kinds of failure.
const (
	HiddenChange        Kind = "hidden change"
	NeedlessUpdate      Kind = "needless update"
	MissedReplacement   Kind = "missed replacement"
	NeedlessReplacement Kind = "needless replacement"
	MissedRefusal       Kind = "missed refusal"
	NeedlessRefusal     Kind = "needless refusal"
	WrongReinstall      Kind = "wrong reinstall"
	WrongRecompute      Kind = "wrong recompute"
	PerpetualDiff       Kind = "perpetual diff"
	StoppedApply        Kind = "stopped apply"
	Panic               Kind = "panic"
	RefusedSchema       Kind = "refused schema"
)

func (t turn) isStopped() bool { return strings.Contains(t.Err, "inconsistent final plan") }

func judge(r *Resource, t turn) (Kind, string) {
	if strings.Contains(t.Err, "panic") {
		return Panic, "the provider panicked"
	}
	// What the config asks for, at plan and during apply.
	planned := Object{}
	for _, f := range r.Fields {
		if planned[f.Name] = t.Config[f.Name]; slices.Contains(t.Ignore, f.Name) {
			planned[f.Name] = t.before[f.Name]
		}
	}
	final := asObject(known(planned))
	if t.before != nil {
		if kind, why, done := judgeChange(r, t, planned, final); done {
			return kind, why
		}
	}
	if t.Action == Replace {
		final = asObject(known(t.Config)) // nothing is ignored for a new object
	}
	switch {
	case t.Err != "" && !strings.HasPrefix(t.Err, "perpetual diff"):
		return StoppedApply, "nothing allows this error"
	case !satisfies(r.Fields, t.after, final):
		return HiddenChange, "the API does not have what the config means"
	case t.Err != "":
		return PerpetualDiff, "the API has what the config means"
	}
	return "", ""
}

// judgeChange judges the plan for an object that exists. If done, there is no apply left to judge.
func judgeChange(r *Resource, t turn, planned, final Object) (kind Kind, why string, done bool) {
	open := hasUnknown(planned)
	atPlan, atApply := expect(r, t.before, planned), expect(r, t.before, final)
	refused := strings.Contains(t.Err, forbidReason) && !t.touched
	switch {
	case t.Action == "" && atPlan.refuse >= undecided && atPlan.replace >= either && open:
		return "", "", true // a replacement would skip the check of the unknown
	case t.Action == "" && slices.Contains(t.Ignore, "id") && atPlan.replace >= either:
		return "", "", true // some replacements can be forced only through the id
	case refused && (atPlan.refuse >= either || t.Action != "" && atApply.refuse >= either):
		return "", "", true
	case refused:
		return NeedlessRefusal, "the forbidden transition is not made", true
	case t.Action == "":
		return NeedlessRefusal, "the plan failed", true
	case t.Action == NoChange && !satisfies(r.Fields, t.before, final):
		return HiddenChange, "the plan is empty", true
	case atPlan.refuse == yes || atApply.refuse == yes && t.touched:
		return MissedRefusal, "the forbidden transition is made", true
	case t.Action == Replace && atPlan.replace < either:
		return NeedlessReplacement, "nothing that is known calls for it", true
	case t.Action != Replace && atPlan.replace == yes:
		return MissedReplacement, "known values call for it", true
	case t.Action == Replace:
		return "", "", false
	case t.isStopped() && open && atApply.replace >= either && !t.touched:
		return "", "", true // guarantee 6
	case t.isStopped() && t.mayStop && !t.touched:
		return "", "", true
	case t.Err != "" && !t.touched && slices.Contains(t.Ignore, "id") && open && atApply.replace >= either:
		return "", "", true
	case t.Err != "" && !t.touched:
		return "", "", false
	case atApply.replace == yes:
		return MissedReplacement, "the value that was unknown calls for it", true
	case t.Action == Update && !t.mustShow && satisfies(r.Fields, t.before, planned):
		return NeedlessUpdate, "the API already has what the config means", true
	case t.reinstalls && atApply.reinstall == no, !t.reinstalls && atApply.reinstall == yes:
		return WrongReinstall, fmt.Sprintf("Needed is %t", t.reinstalls), true
	}
	for _, rule := range r.Rules {
		if rule.Recompute == nil {
			continue
		}
		name := rule.Recompute.Name
		shown := slices.Contains(t.Unknown, name)
		switch {
		case rule.Kind == Reinstall && t.reinstalls && !shown:
			return WrongReinstall, "the plan showed no reinstall", true
		case shown && atPlan.recompute[name] == no, !shown && atApply.recompute[name] == yes:
			return WrongRecompute, fmt.Sprintf("%s is unknown in the plan: %t", name, shown), true
		}
	}
	return "", "", false
}
