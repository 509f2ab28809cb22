package statsplot

import (
	"errors"
	"slices"
)

// State is all that a plot has gathered. Snapshots hold it under its keys.
type State struct {
	Title     string         `key:"title"`
	Histories []namedHistory `key:"histories"`
	// Bodies names those that have lines, some of which the world may have lost.
	Bodies []string `key:"bodies"`
}

type namedHistory struct {
	Name    string  `key:"name"`
	History history `key:"history"`
}

// IsEmpty reports whether no step was recorded.
func (s *State) IsEmpty() bool { return len(s.Histories) == 0 }

// lines returns every history, under the name that it has in a State.
func (p *Plot) lines() []line {
	lines := []line{
		{"kinetic", &p.kinetic}, {"potential", &p.potential}, {"total", &p.total}, {"temperature", &p.temperature},
		{"pressure", &p.pressure}, {"collisions", &p.collisions}, {"wall_hits", &p.wallHits}, {"alive", &p.alive},
		{"momentum_x", &p.momentum[0]}, {"momentum_y", &p.momentum[1]}, {"momentum_z", &p.momentum[2]},
	}
	for _, z := range p.zones {
		lines = append(lines, line{z.name + ".count", &z.count}, line{z.name + ".temperature", &z.temperature}, line{z.name + ".removed", &z.removed})
	}
	for _, g := range p.gauges {
		lines = append(lines, line{g.name + ".force", &g.force})
	}
	for _, b := range p.bodies {
		for axis, name := range axisNames {
			lines = append(lines, line{b.name + "." + name, &b.position[axis]})
		}
		lines = append(lines, line{b.name + ".angle", &b.angle})
	}
	return lines
}

// State returns a copy of what the plot has gathered.
func (p *Plot) State() *State {
	state := &State{Title: p.title}
	for _, b := range p.bodies {
		state.Bodies = append(state.Bodies, b.name)
	}
	for _, l := range p.lines() {
		if len(l.Spans) > 0 {
			state.Histories = append(state.Histories, namedHistory{l.name, history{slices.Clone(l.Spans), l.Width}})
		}
	}
	return state
}

// Restore makes a new plot continue one that is empty, or whose last record was of the world's present step.
func (p *Plot) Restore(state *State) error {
	p.title = state.Title
	if !state.IsEmpty() {
		p.bodies = nil
		for _, name := range state.Bodies[:min(len(state.Bodies), mostNamed)] {
			handle, _ := p.world.FindBody(name) // One that has gone gets no more records.
			p.bodies = append(p.bodies, &body{name: name, handle: handle})
		}
	}
	rest := slices.Clone(state.Histories)
	for _, l := range p.lines() {
		at := slices.IndexFunc(rest, func(saved namedHistory) bool { return saved.Name == l.name })
		if at < 0 {
			continue
		}
		if !rest[at].History.isValid() {
			return errors.New("the snapshot's charts are invalid")
		}
		*l.history = rest[at].History
		rest = slices.Delete(rest, at, at+1)
	}
	return nil
}
