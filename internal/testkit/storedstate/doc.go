// Package storedstate tests that state which a released version has written gives the same plans now.
//
// Each file in testdata comes from running resource_test.go at that release. It has the state
// that creating the base config left, the state that upgrading version0State left, and the
// action that the release planned from each for every edit. Never regenerate a file with later code.
package storedstate
