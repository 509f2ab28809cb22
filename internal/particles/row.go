package particles

import (
	"image/color"
	"math"
	"slices"

	"github.com/mote-engine/mote/internal/fmath"
)

// Flags is the state of a ball.
type Flags uint8

func (f Flags) known() bool { return f&^(Held|Sensor|Stuck) == 0 }

const (
	// Held marks a ball that the contact solver owns.
	Held Flags = 1 << iota
	// Sensor marks a ball that passes through other balls.
	Sensor
	// Stuck marks a particle that stays where it is, or rides its Carrier. Only the balls' store keeps it.
	Stuck
)

// Row is one particle.
type Row struct {
	ID           uint64
	Material     uint16
	Pos, Vel     fmath.Vec
	Spin         fmath.Vec
	Radius, Mass float64
	Flags        Flags
	Left, Span   float64 // In steps. A Span of 0 is for ever.
	Color        color.NRGBA
	Tag          uint64
	Variation    Variation
	Carrier      Carrier
	Instance     uint64
	Push         [3]float32
}

// Row returns row i.
func (s *Store) Row(i int) Row {
	r := Row{
		ID: s.ID[i], Material: s.Material[i], Pos: s.Pos.At(i), Vel: s.Vel.At(i),
		Radius: float64(s.Radius[i]), Mass: float64(s.Mass[i]),
	}
	if s.Flags != nil {
		r.Flags = s.Flags[i]
	}
	if s.Left != nil && s.Span[i] != forever {
		r.Left = float64(s.Left[i])
		r.Span = float64(s.Span[i])
	}
	if s.Color != nil {
		r.Color = s.Color[i]
	}
	if s.Spin[0] != nil {
		r.Spin = s.Spin.At(i)
	}
	if s.Tag != nil {
		r.Tag = s.Tag[i]
	}
	if s.Tint != nil {
		r.Variation = Variation{s.Tint[i], s.Scale[i]}
	}
	if s.Carrier != nil {
		r.Carrier = s.Carrier[i]
	}
	if s.Instance != nil {
		r.Instance = s.Instance[i]
	}
	if s.Push[0] != nil {
		r.Push = s.PushAt(i)
	}
	return r
}

// PushAt returns the Push of row i.
func (s *Store) PushAt(i int) (push [3]float32) {
	for axis := 0; axis < s.Dims && s.Push[axis] != nil; axis++ {
		push[axis] = s.Push[axis][i]
	}
	return push
}

// SetRow overwrites row i.
func (s *Store) SetRow(i int, r *Row) {
	s.index.log(int32(i))
	s.ID[i] = r.ID
	s.Material[i] = r.Material
	s.Pos.Set(i, r.Pos)
	s.Vel.Set(i, r.Vel)
	s.SetRadius(i, float32(r.Radius))
	s.Mass[i] = float32(r.Mass)
	if s.Flags != nil {
		s.Flags[i] = r.Flags
	}
	if r.Span > 0 && s.Left == nil || r.Color != (color.NRGBA{}) || r.Spin != (fmath.Vec{}) || r.Tag|r.Instance|uint64(r.Carrier) != 0 || r.Variation != (Variation{}) {
		s.addColumnsFor(r)
	}
	if s.Left != nil {
		s.Left[i] = forever
		s.Span[i] = forever
		if r.Span > 0 {
			s.Left[i] = float32(r.Left)
			s.Span[i] = float32(r.Span)
		}
	}
	if s.Color != nil {
		s.Color[i] = r.Color
	}
	if s.Spin[0] != nil {
		s.Spin.Set(i, r.Spin)
	}
	if s.Tag != nil {
		s.Tag[i] = r.Tag
	}
	if s.Tint != nil {
		s.Tint[i] = r.Variation.Tint
		s.Scale[i] = r.Variation.Scale
	}
	if s.Peak != nil {
		s.Peak[i] = NoPeak
	}
	if s.Carrier != nil {
		s.Carrier[i] = r.Carrier
	}
	if s.Instance != nil {
		s.Instance[i] = r.Instance
	}
	if s.Push[0] != nil {
		s.Push.Set(i, fmath.FromFloats(r.Push))
	}
	if s.Residual[0] != nil {
		s.Residual.Set(i, fmath.Vec{})
	}
	if s.Before[0] != nil {
		s.Before.Set(i, r.Pos)
	}
}

// ForgetBefore has row i drawn where it is, as after a jump.
func (s *Store) ForgetBefore(i int) {
	if s.Before[0] != nil {
		s.Before.Set(i, s.Pos.At(i))
	}
}

// SetRadius changes the radius of row i.
func (s *Store) SetRadius(i int, radius float32) {
	s.Radius[i] = radius
	if radius > s.Widest || radius < s.Narrowest {
		s.Narrowest = min(s.Narrowest, radius)
		s.Widest = max(s.Widest, radius)
	}
}

// blank clears what SetRow does not write, in new rows whose memory may hold anything.
func (s *Store) blank(from, to int) {
	if s.Touched != nil {
		clear(s.Touched[from:to])
	}
	if s.Pressure != nil {
		clear(s.Pressure[from:to]) // A liquid's next solve starts from it.
	}
}

var forever = float32(math.Inf(1))

func (s *Store) addColumnsFor(r *Row) {
	n := s.Len()
	if r.Span > 0 && s.Left == nil {
		s.Left = make([]float32, n, cap(s.ID))
		s.Span = make([]float32, n, cap(s.ID))
		for i := range n {
			s.Left[i] = forever
			s.Span[i] = forever
		}
	}
	if r.Color != (color.NRGBA{}) && s.Color == nil {
		s.Color = make([]color.NRGBA, n)
	}
	if r.Variation != (Variation{}) && s.Tint == nil {
		s.Tint = make([]uint32, n)
		s.Scale = make([]float32, n)
	}
	if r.Tag != 0 && s.Tag == nil {
		s.Tag = make([]uint64, n)
	}
	if r.Instance != 0 && s.Instance == nil {
		s.Instance = make([]uint64, n)
	}
	if r.Carrier != 0 && s.Carrier == nil {
		s.Carrier = make([]Carrier, n)
	}
	if r.Spin != (fmath.Vec{}) {
		s.AddSpin()
	}
}

// AddSpin adds the columns of spin, if they are absent.
func (s *Store) AddSpin() {
	if n := s.Len(); s.Spin[0] == nil {
		s.Spin = Vectors{make([]float32, n), make([]float32, n), make([]float32, n)}
	}
}

// NoPeak is the Peak of a particle that has not been watched for long enough.
const NoPeak = math.MaxFloat32

// AddPeak adds the column of peaks, if it is absent.
func (s *Store) AddPeak() {
	if s.Peak == nil {
		s.Peak = slices.Repeat([]float32{NoPeak}, s.Len())
	}
}
