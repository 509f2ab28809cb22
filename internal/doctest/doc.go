// Package doctest has only tests. They follow the manual's links and try its snippets,
// by the rules in docs/contributing.md. The files that snippets name are in testdata.
package doctest
