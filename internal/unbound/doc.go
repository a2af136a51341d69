// Package unbound reads four things that the SDK keeps private: the schema that a hook
// runs under, the depth at which a suppressor is assigned, the configuration of a
// diff that has no raw values, and whether a diff belongs to an apply. It writes nothing and does not use unsafe.
//
// The first two are for helpers that are used without Attach. An omitted field means one
// thing if it is Computed and another if it has a Default, and an inner list is not its
// outer one. The third is for a caller of Resource.Diff, such as a unit test.
// The fourth detects that Attach has been bypassed.
package unbound
