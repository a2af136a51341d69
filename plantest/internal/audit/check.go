package audit

// Check names a kind of fault.
type Check string

// The checks. Package plantest documents each.
const (
	RespellingReplaces Check = "replaces on a hidden change"
	ReplacesForAnother Check = "replaces for an unchanged attribute"
	AlwaysReplaces     Check = "replaces after every apply"
	UpgradesToNil      Check = "upgrader returns nil"
	UpgradeDropsID     Check = "upgrader drops the id"
	MissesVersion      Check = "upgraders miss a version"
	RepeatsVersion     Check = "upgraders repeat a version"
	VersionNotRaised   Check = "schema version is not raised"

	DropsOnCreate    Check = "drops a value on create"
	HidesDeletion    Check = "hides a deletion"
	HidesUnknown     Check = "hides an unknown"
	HidesEveryChange Check = "hides every change"
	PhantomElement   Check = "makes a phantom set element"
	HashIgnoresField Check = "set hash ignores a field"
	HashJoinsFields  Check = "set hash runs fields together"
	ForceNewIgnored  Check = "ForceNew has no effect"

	Panics            Check = "panics"
	HookFails         Check = "fails on a valid config"
	RefusesUnknown    Check = "refuses an unknown"
	InvalidPlan       Check = "makes an invalid plan"
	RespellingUpdates Check = "updates on a hidden change"
	AlwaysUpdates     Check = "updates after every apply"
	ComputedMoves     Check = "computed value moves to another element"
	ComputedIsNull    Check = "computed value is null in a new element"
	HashUnstable      Check = "set hash is not stable"
	MisplacedHelper   Check = "helper has no effect"
)

// Finding is one fault with its reproduction.
type Finding struct {
	Path               string
	Check              Check
	Cause, Detail, Fix string
	State, Config      string
	StateVersion       int
	Destroy            bool // the plan is of the resource's deletion
	NeedsApply         bool // a plan alone does not show the fault
}
