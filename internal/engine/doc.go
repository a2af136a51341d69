// Package engine compiles the rules of package rule against a model, and runs them.
//
// A [Compiler] resolves each rule's paths and collects its errors. The rule adds
// checks, which validate the configuration, and steps, which act on the plan.
// The resulting [Program] is immutable. An adapter runs it once for each request,
// with a [Run] that reads values through a model.View and acts through a [Host].
package engine
