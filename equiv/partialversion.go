package equiv

import (
	"regexp"
	"strings"
)

// The words that may start a suffix. The doc comment of PartialVersion lists them too.
const (
	// A managed service adds these to a version without being asked.
	vendorWords = `aks|akslts|aliyun|aliyunedge|cce|do|eks|eksbuild|final|ga|gke|ibm|iks|k0s|k3s|lke|log|mirantis|` +
		`mysql_aurora|okd|oke|ovh|r|rancher|rds|release|rke|ru|sb|stable|tke|tkg|v|vke|vmware`
	// These name an edition or a system. A user may choose between 1.2.3 and 1.2.3-ee.
	editionWords = `alpine|amzn|azure|ce|deb|debian|docker|ee|el|ent|enterprise|fips|google|lts|mariadb|rocky|ubuntu`
	// These count anywhere in a suffix.
	preReleaseWords = `alpha|beta|canary|candidate|cr|dev|devel|ea|eap|edge|experimental|insider|insiders|milestone|next|nightly|` +
		`pre|prerelease|preview|rc|snapshot|test|testing|unstable`
)

var (
	afterConfig  = regexp.MustCompile(`^((?:\.\d+)*)([-._][^+]*)?(?:\+.*)?$`)
	commitHash   = regexp.MustCompile(`[-.]g?[\da-f]{6,}\b`) // it may hold "ea" by chance
	preRelease   = regexp.MustCompile(`(?:[^a-z](?:` + preReleaseWords + `)|^[-.][abm])(?:[^a-z]|$)`)
	vendorBuild  = regexp.MustCompile(`^[-.]+(?:` + vendorWords + `)(?:[^a-z]|$)`)
	editionBuild = regexp.MustCompile(`^-\d*(?:` + editionWords + `)(?:[^a-z]|$)|^[-_][1-9]\d*(?:[-.]|$)`)
)

// PartialVersion is the Match for a config that gives only the first numbers of a version, and
// lets the API choose the rest. After those numbers, remote may have more numbers, and build
// metadata such as +k3s1. The first of these rules that applies decides any other suffix:
//
//   - It never matches if it has a pre-release word: alpha, beta, canary, candidate, cr, dev,
//     devel, ea, eap, edge, experimental, insider, insiders, milestone, next, nightly, pre,
//     prerelease, preview, rc, snapshot, test, testing, unstable, or at its start a, b or m.
//   - It matches if it starts with a vendor's build: aks, akslts, aliyun, aliyunedge, cce, do,
//     eks, eksbuild, final, ga, gke, ibm, iks, k0s, k3s, lke, log, mirantis, mysql_aurora, okd,
//     oke, ovh, r, rancher, rds, release, rke, ru, sb, stable, tke, tkg, v, vke or vmware.
//   - It matches if the API also chose a number and it starts with a package revision such as
//     -1, or an edition or system: alpine, amzn, azure, ce, deb, debian, docker, ee, el, ent,
//     enterprise, fips, google, lts, mariadb, rocky or ubuntu.
//   - It matches if it starts with "-", and the API chose the last number, which is not 0.
//     After a 0, such a suffix may be a pre-release.
//
// A config that has a suffix must equal remote under [Version]. For another suffix, write a
// Match that removes it from remote and then calls PartialVersion.
//
//	matches:  "1.2" and "1.2.7"; "1.29" and "v1.29.4-gke.100"
//	does not: "1.2" and "1.20"; "1.2.7" and "1.2"; "1.4" and "1.4.0-rc.1"; "1.4.2" and "1.4.2-ee"
func PartialVersion(config, remote string) bool {
	if Equal(Version, config, remote) {
		return true
	}
	config, configErr := Version(config)
	remote, remoteErr := Version(remote)
	if configErr != nil || remoteErr != nil || strings.Trim(config, ".0123456789") != "" {
		return false
	}
	rest, ok := strings.CutPrefix(strings.ToLower(remote), config)
	parts := afterConfig.FindStringSubmatch(rest)
	return ok && parts != nil && isChosenByAPI(parts[1], parts[2])
}

// isChosenByAPI takes the numbers and the suffix that the config did not give.
//
// No list of vendors or of pre-release names is complete. A missing vendor would replace
// a resource, and a missing name would hide a change. So the number decides for an
// unknown word: 1.2.0-x may come before the release 1.2, but 1.2.7-x comes after it.
func isChosenByAPI(numbers, suffix string) bool {
	switch {
	case suffix == "":
		return true
	case preRelease.MatchString(commitHash.ReplaceAllString(suffix, "")):
		return false
	case vendorBuild.MatchString(suffix):
		return true
	case numbers == "":
		return false
	}
	endsInZero := strings.HasSuffix(strings.TrimRight(numbers, "0"), ".")
	return editionBuild.MatchString(suffix) || suffix[0] == '-' && !endsInZero
}
