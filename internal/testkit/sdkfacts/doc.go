// Package sdkfacts has no code. Its tests pin the behaviour of the SDK that
// docs/sdk.md describes, so that a release which changes it is noticed.
package sdkfacts
