// Package sim steps a world. It owns the [State], runs the solvers in order, and carries out the life cycle of
// particles between them.
//
// It never imports package mote. That package checks its public structs, compiles them into the plain values here,
// and leaves each struct in a Source field, which this package only carries. So every argument here is valid.
//
// Start with step.go, which lists the phases, and state.go, which lists what outlasts them.
package sim
