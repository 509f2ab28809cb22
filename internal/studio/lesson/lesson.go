// Package lesson computes the figures of the studio's lessons: with the engine itself, or where its float32 would show in the digits, with its formulas.
package lesson

import (
	"encoding/json"
	"fmt"

	"github.com/mote-engine/mote"
)

// Lessons keeps what one page's lessons remember. The zero value is ready.
type Lessons struct{ gas *gas }

// Figure returns the numbers that a lesson draws, for what its reader has chosen.
func (t *Lessons) Figure(name string, input json.RawMessage) (any, error) {
	switch name {
	case "neighbours":
		return answer(input, t.neighbours)
	case "solvers":
		return answer(input, solvers)
	case "wall":
		return answer(input, wall)
	case "balls":
		return answer(input, balls)
	case "maze":
		return answer(input, searchMaze)
	}
	return nil, fmt.Errorf("there is no lesson named %.40q", name)
}

func answer[Input, Output any](data json.RawMessage, figure func(Input) (Output, error)) (any, error) {
	var input Input
	if err := json.Unmarshal(data, &input); err != nil {
		return nil, err
	}
	return figure(input)
}

// An xy is a vector as the page writes it.
type xy [2]float64

func (p xy) vec() mote.Vec { return mote.Vec{X: p[0], Y: p[1]} }

func flat(v mote.Vec) xy { return xy{v.X, v.Y} }

// newWorld returns a world on one thread, with a material named "it".
func newWorld(config mote.Config, material mote.Material) (*mote.World, error) {
	config.Threads, material.Name = 1, it
	world, err := mote.NewWorld(config)
	if err == nil {
		_, err = world.AddMaterial(material)
	}
	return world, err
}

const it mote.MaterialName = "it"
