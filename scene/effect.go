package scene

import (
	"cmp"
	"path"
	"path/filepath"
	"slices"
	"strconv"
	"strings"

	"github.com/mote-engine/mote"
)

// Effect returns the scene as something to spawn into other worlds: see [mote.World.AddEffect].
//
// It takes the materials, emitters, forces and gravity, and each entry of particles as a burst at time 0.
// It leaves out the stage: bounds, colliders, zones, view and duration. It is named after the file. Its Origin is
// that of the scene, or for a .pex or .plist effect, the source position. Its fields may be changed before it is added:
// the built-in scenes are in metres, so a game in pixels gives them a Scale.
//
// Particles from a file or on a lattice cannot be a burst, and are an [*Error].
func (s *Scene) Effect() (mote.Effect, error) {
	effect := mote.Effect{
		Materials: slices.Clone(s.Materials), Emitters: slices.Clone(s.Emitters), Forces: slices.Clone(s.Forces),
		Gravity: new(s.Gravity), YAxis: cmp.Or(s.YAxis, mote.YUp), Files: s.Files,
	}
	b := &builder{faults: &faults{file: s.stateName}, scene: s}
	if s.source != nil {
		b.file = s.source.At.File
	}
	name, converted := strings.CutSuffix(path.Base(filepath.ToSlash(b.file)), convertedSuffix)
	effect.Name = mote.EffectName(strings.TrimSuffix(name, path.Ext(name)))
	if converted && len(s.Emitters) > 0 {
		effect.Origin = sourceOf(&s.Emitters[0])
	}
	for i := range s.Particles {
		p := &s.Particles[i]
		if p.File != "" || p.Layout == mote.LayoutLattice || p.In != nil && p.Count == nil {
			b.blame(&mote.FieldError{Problem: "an effect cannot have particles from a file or on a lattice; give a count, and at or in"}, "particles", strconv.Itoa(i))
		}
		burst := mote.Burst{Count: *cmp.Or(p.Count, new(1))}
		effect.Emitters = append(effect.Emitters, mote.Emitter{
			Material: p.Material, At: p.At, In: p.In, Launch: p.Launch, Tag: p.Tag, Bursts: []mote.Burst{burst},
		})
	}
	if err := b.err(); err != nil {
		return mote.Effect{}, err
	}
	return effect, nil
}

// sourceOf returns the middle of the emitter of a converted effect.
func sourceOf(e *mote.Emitter) mote.Vec {
	switch shape := e.In.(type) {
	case mote.Box:
		return shape.Min.Add(shape.Max).Scale(0.5)
	case mote.Segment:
		return shape.From.Add(shape.To).Scale(0.5)
	}
	return e.At
}
