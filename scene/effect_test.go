package scene_test

import (
	"bytes"
	"errors"
	"image"
	"image/png"
	"io/fs"
	"math"
	"strings"
	"testing"

	"github.com/mote-engine/mote"
	"github.com/mote-engine/mote/scene"
)

func spawnInto(t *testing.T, config mote.Config, s *scene.Scene, at mote.Vec) *mote.World {
	t.Helper()
	world, badWorld := mote.NewWorld(config)
	effect, badScene := s.Effect()
	name, badEffect := world.AddEffect(effect)
	_, err := world.Spawn(name, mote.Pose{Offset: at})
	for i := 0; i < 15 && err == nil; i++ {
		err = world.Step()
	}
	if err := errors.Join(badWorld, badScene, badEffect, err); err != nil {
		t.Fatal(err)
	}
	return world
}

func TestTheBuiltInEffectsSpawn(t *testing.T) {
	for _, name := range []string{"explosion", "fire", "fireworks", "fountain", "smoke", "tornado"} {
		s, err := scene.Load(name)
		if err != nil {
			t.Fatal(err)
		}
		world := spawnInto(t, mote.Config{Dimensions: s.Dimensions}, s, mote.Vec{})
		if first := world.Materials()[0].Name; world.Len() == 0 || !strings.HasPrefix(string(first), name+"/") {
			t.Errorf("%s has %d particles, and a material named %q", name, world.Len(), first)
		}
	}
}

func TestAForeignEffectLandsOnItsPoseTheRightWayUp(t *testing.T) {
	var dot bytes.Buffer
	_ = png.Encode(&dot, image.NewGray(image.Rect(0, 0, 1, 1)))
	// The format's y points down, and this rises at 100 a second.
	rise := pex(`texture name="dot.png"`, `sourcePosition x="160" y="240"`, `sourcePositionVariance x="4" y="4"`, `speed value="100"`, `angle value="270"`,
		`particleLifeSpan value="1"`, `maxParticles value="600"`, `startParticleSize value="8"`, `duration value="-1"`)
	s, err := scene.LoadFS(folderOf("art/rise.pex", rise, "art/dot.png", dot.String()), "art/rise.pex")
	if err != nil {
		t.Fatal(err)
	}
	for yAxis, up := range map[mote.YAxis]float64{mote.YUp: 1, mote.YDown: -1} {
		world := spawnInto(t, mote.Config{YAxis: yAxis, Gravity: mote.Vec{X: 999}}, s, mote.Vec{X: 10, Y: 20})
		p, err := world.Particle(world.ParticleHandle(0))
		if rise := up * (p.Position.Y - 20); err != nil || math.Abs(p.Position.X-10) > 5 || math.Abs(rise-25) > 5 {
			t.Errorf("with y %s, the first particle is %+v: %v", yAxis, p, err)
		}
		var saved bytes.Buffer
		if err := new(scene.Scene).Save(&saved, world); err != nil {
			t.Fatal(err)
		}
		resumed, err := scene.Parse("game.mote", saved.Bytes(), nil)
		if err != nil {
			t.Fatal(err)
		}
		for _, files := range []fs.FS{world.Config().Files, resumed.Files} {
			if texture, err := fs.ReadFile(files, world.Materials()[0].Texture); len(texture) == 0 {
				t.Errorf("its texture did not come along: %v", err)
			}
		}
	}
}

func TestParticlesBecomeBurstsIfTheyCan(t *testing.T) {
	const text = "materials: {dust: {kind: spark}}\nparticles:\n  - {material: dust, at: [1, 0], count: 7}\n"
	s, err := scene.Parse("puff.yaml", []byte(text), nil)
	if err != nil {
		t.Fatal(err)
	}
	if world := spawnInto(t, mote.Config{}, s, mote.Vec{}); world.Len() != 7 {
		t.Errorf("there are %d particles, want 7", world.Len())
	}
	if s, err = scene.Parse("puff.yaml", []byte(text+"  - {material: dust, in: {circle: {radius: 1}}, spacing: 0.5}\n"), nil); err == nil {
		_, err = s.Effect()
	}
	if err == nil || !strings.HasPrefix(err.Error(), "puff.yaml:4:5: particles.1: an effect cannot") {
		t.Errorf("a lattice gives %v", err)
	}
}

func TestOnlyANamedEmitterMayWaitAtAnOriginOutOfBounds(t *testing.T) {
	for name, accepted := range map[string]bool{"": false, "name: wand,": true} {
		s, err := scene.Parse("a.yaml", []byte("bounds: {min: [1, 1], max: [2, 2]}\nmaterials: {a: {kind: spark}}\nemitters: [{"+name+"material: a, rate: 3}]"), nil)
		if err == nil {
			_, err = s.Build()
		}
		if (err == nil) != accepted {
			t.Errorf("with %q it gives %v", name, err)
		}
	}
}
