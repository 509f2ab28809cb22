package main

import (
	"embed"

	"github.com/mote-engine/mote"
	"github.com/mote-engine/mote/scene"
)

//go:embed table.yaml
var files embed.FS

// An input is all that a player does in one step: it is how far the paddle is from where it began.
type input = mote.Vec

// A table is the game. The same inputs always give it the same bits, on any machine.
type table struct {
	world  *mote.World
	paddle mote.ColliderHandle
}

func newTable() (*table, error) {
	s, err := scene.LoadFS(files, "table.yaml")
	if err != nil {
		return nil, err
	}
	t := &table{}
	if t.world, err = s.Build(); err != nil {
		return nil, err
	}
	t.paddle, err = t.world.FindCollider("paddle")
	return t, err
}

func (t *table) play(in input) error {
	if err := t.world.MoveCollider(t.paddle, mote.Pose{Offset: in}); err != nil {
		return err
	}
	return t.world.Step()
}

// A peer hears of each input some steps late. It keeps up by guessing, and rolls back when it learns the truth.
type peer struct {
	*table
	// confirmed is the world after the last input that has arrived.
	confirmed mote.Snapshot
}

func newPeer() (*peer, error) {
	t, err := newTable()
	if err != nil {
		return nil, err
	}
	p := &peer{table: t}
	p.world.Save(&p.confirmed)
	return p, nil
}

// receive plays an input that is some steps late, and returns the world's hash just after it.
func (p *peer) receive(in input, late int) (hash uint64, err error) {
	if err := p.world.Restore(&p.confirmed); err != nil {
		return 0, err
	}
	if err := p.play(in); err != nil {
		return 0, err
	}
	p.world.Save(&p.confirmed)
	hash = p.world.Hash()
	for range late { // the guess is that the paddle has stayed put
		if err := p.play(in); err != nil {
			return 0, err
		}
	}
	return hash, nil
}
