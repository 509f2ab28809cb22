package main

import (
	"embed"
	"errors"
	"image/color"

	"github.com/mote-engine/mote"
	"github.com/mote-engine/mote/scene"
)

//go:embed assets
var assets embed.FS

// load builds the cave: materials from a scene, shapes from a Tiled map, and effects from scenes of their own.
func load() (*cave, error) {
	s, err := scene.LoadFS(assets, "assets/world.yaml")
	if err != nil {
		return nil, err
	}
	s.MaxCatchUp = 0.1 // on a slow machine, the game slows down instead of stuttering
	c := &cave{unpainted: allCells}
	if c.world, err = s.Build(); err != nil {
		return nil, err
	}
	err = errors.Join(
		c.addEffect("flame"), c.addEffect("blast"), c.addEffect("confetti"),
		eachShape("Ground", c.addGround), eachShape("Gates", c.addGate), eachShape("Cannons", c.addCannon),
		eachShape("Crates", c.addCrate), eachShape("Rafts", c.addRaft), eachShape("Bridges", c.addBridge),
		eachShape("Water", c.pour("water")), eachShape("Lava", c.pour("lava")), eachShape("Sand", c.addSand), eachShape("Fires", c.addFire),
	)
	return c, err
}

// eachShape visits the shapes in a layer of the map. All the tiles of a layer are one grid, without seams.
func eachShape(layer string, visit func(mote.Shape) error) error {
	converted, err := scene.Convert(assets, "assets/level.tmx", scene.ConvertOptions{Layers: []string{layer}})
	if err != nil {
		return err
	}
	level, err := converted.Scene()
	if err != nil {
		return err
	}
	for _, collider := range level.Colliders {
		if err := visit(collider.Shape); err != nil {
			return err
		}
	}
	return nil
}

func (c *cave) addEffect(name string) error {
	s, err := scene.LoadFS(assets, "assets/"+name+".yaml")
	if err != nil {
		return err
	}
	effect, err := s.Effect()
	if err != nil {
		return err
	}
	_, err = c.world.AddEffect(effect)
	return err
}

// unseen is the colour of colliders that the game has art for.
var unseen = &color.NRGBA{}

func (c *cave) addGround(grid mote.Shape) (err error) {
	c.ground, err = c.world.AddCollider(mote.Collider{Shape: grid, Color: unseen})
	return err
}

func (c *cave) pour(liquid mote.MaterialName) func(mote.Shape) error {
	return func(shape mote.Shape) error { return c.world.Place(mote.Placement{Material: liquid, In: shape}) }
}

func (c *cave) addSand(shape mote.Shape) error {
	return c.world.Place(mote.Placement{Material: "sand", In: shape, Jitter: 0.1})
}

var errNotABox = errors.New("level.tmx: gates, cannons, fires, rafts and bridges must be rectangles")

func (c *cave) addGate(shape mote.Shape) error {
	box, ok := shape.(mote.Box)
	if !ok {
		return errNotABox
	}
	collider, err := c.world.AddCollider(mote.Collider{Shape: box, Color: unseen})
	c.gates = append(c.gates, gate{box, collider})
	return err
}

func (c *cave) addCannon(shape mote.Shape) error {
	box, ok := shape.(mote.Box)
	if !ok {
		return errNotABox
	}
	const axleDepth = 4 // pixels under its top
	c.cannons = append(c.cannons, mote.Vec{X: middle(box).X, Y: box.Min.Y + axleDepth})
	c.addFooting(box)
	return nil
}

func (c *cave) addFire(shape mote.Shape) error {
	box, ok := shape.(mote.Box)
	if !ok {
		return errNotABox
	}
	zone, zoneErr := c.world.AddZone(mote.Zone{In: box, Materials: []mote.MaterialName{"water", "sand"}})
	flame, flameErr := c.world.Spawn("flame", mote.Pose{Offset: middle(box)})
	c.fires = append(c.fires, fire{box: box, zone: zone, flame: flame, heat: fullHeat})
	c.addFooting(box)
	return errors.Join(zoneErr, flameErr)
}

func middle(box mote.Box) mote.Vec { return box.Min.Add(box.Max).Scale(0.5) }
