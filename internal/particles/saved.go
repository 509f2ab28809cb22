package particles

import (
	"errors"
	"fmt"
	"image/color"
	"slices"

	"github.com/mote-engine/mote/internal/fmath"
)

// Saved is a store as a snapshot file holds it. Its keys are part of the file format.
type Saved struct {
	Scalars
	Position  [][]float32 `key:"position"`
	Velocity  [][]float32 `key:"velocity"`
	Spin      [][]float32 `key:"spin"`
	Residual  [][]float32 `key:"residual"`
	Color     []byte      `key:"color"` // Four for each particle.
	Narrowest float32     `key:"narrowest"`
	Widest    float32     `key:"widest"`
}

var errColumn = errors.New("a column is missing or has the wrong length")

// ImpossibleValue returns the error for a saved column that no world could hold.
func ImpossibleValue(key string) error { return fmt.Errorf("%s holds an impossible value", key) }

// Save returns the store in the form of a file. The two share memory.
func (s *Store) Save() Saved {
	saved := Saved{Scalars: s.Scalars, Position: s.Pos[:s.Dims], Velocity: s.Vel[:s.Dims], Narrowest: s.Narrowest, Widest: s.Widest}
	if s.Spin[0] != nil {
		saved.Spin = s.Spin[:]
	}
	if s.Residual[0] != nil {
		saved.Residual = s.Residual[:s.Dims]
	}
	if s.Color != nil {
		saved.Color = make([]byte, 0, 4*s.Len())
	}
	for _, c := range s.Color {
		saved.Color = append(saved.Color, c.R, c.G, c.B, c.A)
	}
	return saved
}

// Load hands saved columns to a new store, and checks them against the table. After an error the store is unusable.
func (s *Store) Load(saved *Saved) error {
	if len(saved.Position) != s.Dims || len(saved.Velocity) != s.Dims || saved.Spin != nil && len(saved.Spin) != 3 ||
		saved.Residual != nil && len(saved.Residual) != s.Dims ||
		len(saved.Color)%4 != 0 || (saved.Left == nil) != (saved.Span == nil) || (saved.Tint == nil) != (saved.Scale == nil) {
		return errColumn
	}
	balls := s.Flags != nil
	s.Scalars = saved.Scalars
	copy(s.Pos[:], saved.Position)
	copy(s.Vel[:], saved.Velocity)
	copy(s.Spin[:], saved.Spin)
	copy(s.Residual[:], saved.Residual)
	if saved.Color != nil {
		s.Color = make([]color.NRGBA, 0, len(saved.Color)/4)
	}
	for c := range slices.Chunk(saved.Color, 4) {
		s.Color = append(s.Color, color.NRGBA{R: c[0], G: c[1], B: c[2], A: c[3]})
	}
	for _, c := range columns {
		if err := c.check(s, balls); err != nil {
			return err
		}
	}
	s.Narrowest = saved.Narrowest
	s.Widest = saved.Widest
	if !between(0, fmath.Limit*Slack)(s.Widest) || !between(0, forever)(s.Narrowest) {
		return ImpossibleValue("widest")
	}
	return checkValues("radius", s.Radius, s.Len(), true, between(s.Narrowest, s.Widest))
}
