package particles

import (
	"image/color"
	"math"

	"github.com/mote-engine/mote/internal/fmath"
)

// Store is a set of particles as a structure of arrays: a column for each property, and a row for each particle.
// Removal moves the last row into the gap, so rows change and ids do not. A column that is not in use is nil.
//
// To add a column, give it a field here or in Scalars, and an entry in the table below. Growing, packing,
// sorting, copying and snapshots follow from those two. If a Row is to carry it, see row.go too.
type Store struct {
	Dims int
	Scalars
	Pos, Vel Vectors
	Spin     Vectors       // It has all three axes, even in two dimensions.
	Before   Vectors       // The position a step ago, for drawing. It is undefined for a particle born since.
	Residual Vectors       // What rounding took from the position, for the particles that would miss it.
	Push     Vectors       // The acceleration from the forces that users write. It is zero between steps.
	Color    []color.NRGBA // The zero value stands for the material's colour.

	// Narrowest and Widest bound the radii.
	Narrowest, Widest float32

	holes []int32 // None outlasts a step.
	index index
}

// Scalars are the columns of one number for each particle. Snapshots hold them as they are, under their keys.
type Scalars struct {
	ID       []uint64  `key:"id"`
	Material []uint16  `key:"material"`
	Radius   []float32 `key:"radius"`
	Mass     []float32 `key:"mass"`
	Flags    []Flags   `key:"flags"`
	Touched  []uint32  `key:"touched"`      // The step, from 1, in which it last touched a ball; 0 for never.
	Left     []float32 `key:"steps_left"`   // Steps count down exactly, as seconds would not. +Inf is for ever.
	Span     []float32 `key:"steps_in_all"` // The whole lifetime, likewise.
	Pressure []float32 `key:"pressure"`     // Of lasting contacts or of a liquid, in the last step.
	Instance []uint64  `key:"instance"`     // The spawning of an effect whose forces act on its descendants.
	Carrier  []Carrier `key:"carrier"`      // What it rides, if it is stuck.
	Tag      []uint64  `key:"tag"`          // The user's own value.
	Tint     []uint32  `key:"tint"`         // This and Scale are a Variation. A store has both or neither.
	Scale    []float32 `key:"scale"`
	Peak     []float32 `key:"peak"` // The square of its greatest speed of late, which tells whether it may sleep.
}

// MinMass and MaxMass keep a mass where float32 holds both it and its reciprocal.
const (
	MinMass = 1e-36
	MaxMass = 1e36
)

// Slack widens a limit on a stored value, which may have been rounded outward to float32.
const Slack = 1.001

// columns is the table of every column.
var columns = [...]column{
	&vector{name: "position", in: func(s *Store) *Vectors { return &s.Pos }, unique: true, limit: fmath.Limit * Slack},
	&vector{name: "velocity", in: func(s *Store) *Vectors { return &s.Vel }, unique: true, limit: fmath.Limit * Slack},
	&vector{name: "spin", in: func(s *Store) *Vectors { return &s.Spin }, use: optional, axial: true, limit: math.MaxFloat32},
	&vector{name: "before", in: func(s *Store) *Vectors { return &s.Before }, use: optional, unique: true, limit: forever},
	&vector{name: "residual", in: func(s *Store) *Vectors { return &s.Residual }, use: optional, limit: fmath.Limit * 0x1p-22},
	&vector{name: "push", in: func(s *Store) *Vectors { return &s.Push }, use: optional, limit: forever},
	&scalar[uint64]{name: "id", in: func(s *Store) *[]uint64 { return &s.ID }, unique: true},
	&scalar[uint16]{name: "material", in: func(s *Store) *[]uint16 { return &s.Material }},
	&scalar[float32]{name: "radius", in: func(s *Store) *[]float32 { return &s.Radius }, valid: between(0, fmath.Limit*Slack)},
	&scalar[float32]{name: "mass", in: func(s *Store) *[]float32 { return &s.Mass }, valid: between(MinMass/Slack, MaxMass*Slack)},
	&scalar[Flags]{name: "flags", in: func(s *Store) *[]Flags { return &s.Flags }, use: ballsOnly, valid: Flags.known},
	&scalar[uint32]{name: "touched", in: func(s *Store) *[]uint32 { return &s.Touched }, use: ballsOnly},
	&scalar[float32]{name: "steps_left", in: func(s *Store) *[]float32 { return &s.Left }, use: optional, valid: between(-1, forever)},
	&scalar[float32]{name: "steps_in_all", in: func(s *Store) *[]float32 { return &s.Span }, use: optional, valid: between(0, forever)},
	&scalar[float32]{name: "pressure", in: func(s *Store) *[]float32 { return &s.Pressure }, use: optional, valid: between(-forever, forever)},
	&scalar[float32]{name: "peak", in: func(s *Store) *[]float32 { return &s.Peak }, use: optional, valid: between(0, NoPeak)},
	&scalar[uint64]{name: "instance", in: func(s *Store) *[]uint64 { return &s.Instance }, use: optional},
	&scalar[Carrier]{name: "carrier", in: func(s *Store) *[]Carrier { return &s.Carrier }, use: optional},
	&scalar[uint64]{name: "tag", in: func(s *Store) *[]uint64 { return &s.Tag }, use: optional},
	&scalar[uint32]{name: "tint", in: func(s *Store) *[]uint32 { return &s.Tint }, use: optional},
	&scalar[float32]{name: "scale", in: func(s *Store) *[]float32 { return &s.Scale }, use: optional, valid: between(0, fmath.Limit)},
	&scalar[color.NRGBA]{name: "color", in: func(s *Store) *[]color.NRGBA { return &s.Color }, use: optional},
}

// between returns a test for the values from lo to hi. NaN fails it.
func between(lo, hi float32) func(float32) bool {
	return func(x float32) bool { return x >= lo && x <= hi }
}
