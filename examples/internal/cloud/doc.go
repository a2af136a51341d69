// Package cloud is the API that the example providers manage. It lives in one
// JSON file, and each of its services misbehaves as a real one does:
//
//   - a [Machine] changes its operating system only by being reinstalled;
//   - an [Address] cannot be deleted while a [Group] holds it;
//   - an [Instance] keeps its startup script among its metadata;
//   - a [VM] keeps its SSH keys as one text, and splits it into lines on read;
//   - a [Droplet] lists its tags in another order on every read.
//
// Each call is atomic, across goroutines and processes, and one that fails or
// is interrupted changes nothing. Every call reads the whole file, so this is
// no store for anything but examples.
package cloud
