// Package event is what the phases of a step report about it.
package event

import "github.com/mote-engine/mote/internal/fmath"

// Hit is one impact.
type Hit struct {
	Time float64 // seconds into the step
	A    uint64  // a particle's id; the lower, if there are two
	B    uint64  // the other particle's id, or the collider's serial: 0 for the bounds
	Wall bool
	// Encounter marks a contact that no solver resolved. It sets off only the actions that name the partner.
	Encounter bool
	// Those of A and B, at that time.
	MaterialA, MaterialB uint16

	Point   fmath.Vec
	Normal  fmath.Vec // the way that A is pushed
	Speed   float64   // of approach, along the normal
	Impulse float64
}

// Log is the impacts of one piece of work.
type Log struct {
	Hits []Hit
	// Landings are more hits, which share the rest of Floor.
	Landings   []Landing
	Floor      Hit
	Collisions int64
	WallHits   int64
	// Virial is the sum of impulse × distance between centres, over pairs of balls.
	Virial fmath.Sum
	// Impulses are what gauged colliders got, from impacts and lasting contact.
	Impulses []Impulse
}

// Landing is a hit on a level floor, in a third of the memory: an effect has many thousands in a step.
type Landing struct {
	A                          uint64
	Time, X, Z, Speed, Impulse float32
}

// Landing returns landing i in full.
func (l *Log) Landing(i int) Hit {
	hit, n := l.Floor, &l.Landings[i]
	hit.A, hit.Time, hit.Speed, hit.Impulse = n.A, min(float64(n.Time), hit.Time), float64(n.Speed), float64(n.Impulse)
	hit.Point.X, hit.Point.Z = float64(n.X), float64(n.Z)
	return hit
}

// Reset empties the log, keeping its memory.
func (l *Log) Reset() { *l = Log{Hits: l.Hits[:0], Landings: l.Landings[:0], Impulses: l.Impulses[:0]} }

// Handover is a ball that the contact solver has from some time in the step on.
type Handover struct {
	Row  int32
	Time float64
	P, V fmath.Vec
}

// Quota returns how many of each particle's impacts in a step are listed in
// Hits, in a world of n particles. It bounds memory; the counts stay exact.
func Quota(n int) int { return max(8, 1<<20/max(n, 1)) }
