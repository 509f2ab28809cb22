// Package physicstest holds the engine to theory and experiment, through its public API alone.
// It has only tests.
package physicstest
