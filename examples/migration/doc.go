// Package migration is the example of docs/migration.md: a database resource on
// SDKv2, its port to terraform-plugin-framework, and the tests that compare their
// plans. Run it with go test -v.
//
// Neither resource calls an API. plantest supplies CRUD functions that store the
// planned values.
package migration
