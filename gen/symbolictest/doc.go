// Package symbolictest tests whole symbolic runs, on the interpreter and natively.
// It has only tests.
package symbolictest
