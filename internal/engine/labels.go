package engine

// SplitLabels divides the remote labels between the configurable map, which had
// the keys of prior, and the computed map of all labels. areDefaultsKnown is false
// while defaults is unknown. isIgnored may be nil.
func SplitLabels(remote, prior, defaults map[string]string, areDefaultsKnown bool, isIgnored func(key string) bool) (labels, all map[string]string) {
	labels, all = map[string]string{}, map[string]string{}
	for key, value := range remote {
		_, isConfigured := prior[key]
		_, isDefault := defaults[key]
		switch {
		case isConfigured:
			labels[key], all[key] = value, value
		case isDefault:
			all[key] = value
		case isIgnored != nil && isIgnored(key):
			// The server added the label.
		case areDefaultsKnown:
			// Something else added the label, and the next plan must remove it.
			labels[key], all[key] = value, value
		default:
			// It may be one of the defaults.
			all[key] = value
		}
	}
	return labels, all
}
