package engine

// KeyCheck validates the keys of one map.
type KeyCheck struct {
	summary    string
	findErrors func(sortedKeys []string, report func(KeyError))
}

// KeyError describes one invalid key.
type KeyError struct {
	Key string
	// Detail may contain keys. RedactedDetail does not, and is for a sensitive map.
	Detail, RedactedDetail string
}

// NewKeyCheck returns the check that findErrors implements.
func NewKeyCheck(summary string, findErrors func(sortedKeys []string, report func(KeyError))) KeyCheck {
	return KeyCheck{summary, findErrors}
}

// IsEmpty reports whether k is the zero value.
func (k KeyCheck) IsEmpty() bool { return k.findErrors == nil }

// Run calls report for each invalid key in sortedKeys.
func (k KeyCheck) Run(sortedKeys []string, report func(summary string, keyError KeyError)) {
	k.findErrors(sortedKeys, func(keyError KeyError) { report(k.summary, keyError) })
}
