// Package mote is a particle physics engine for two and three dimensions.
//
// A [World] holds materials, particles, colliders and forces, and advances them
// by fixed steps. Collisions are swept and resolved in time order, so nothing
// passes through a wall, however fast. The same inputs give the same bits on
// every platform and for any number of threads.
//
// Units are whatever you keep consistent: metres and pixels work alike. Angles
// are in degrees. The structs here are also the keys of scene files, which
// package scene reads.
//
// A World is not safe for concurrent use, but separate worlds share nothing.
package mote
