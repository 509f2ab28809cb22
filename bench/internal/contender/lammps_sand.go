package contender

import (
	"context"
	"fmt"
	"regexp"
	"strconv"

	"github.com/mote-engine/mote/bench/internal/state"
)

// LAMMPSSand is that program's granular model with damping, friction and a memory of each contact.
type LAMMPSSand struct {
	Stiffness float64 // for grains of mass 1
	Damping   float64 // per second; the tangential one is a quarter of it
	Substeps  int     // its own steps in one of the benchmark's
	Skin      float64 // the margin of its neighbour lists
}

// Run implements [Contender].
func (l LAMMPSSand) Run(ctx context.Context, env Env, start *state.State, span Span) (Result, error) {
	return runOnce(ctx, l, env, start, span)
}

// Open implements [Opener].
func (l LAMMPSSand) Open(ctx context.Context, env Env, start *state.State) (Session, error) {
	program, err := fasterLAMMPS(env, l, func(program string) (Result, error) {
		const landing = 30 // steps, by the end of which half the grains touch
		session, err := l.openWith(ctx, env, program, start)
		if err != nil {
			return Result{}, err
		}
		defer session.Close()
		return session.Advance(landing)
	})
	if err != nil {
		return nil, err
	}
	return l.openWith(ctx, env, program, start)
}

func (l LAMMPSSand) openWith(ctx context.Context, env Env, program string, start *state.State) (Session, error) {
	d, err := startDialogue(env, lammpsCommand(ctx, program), map[string][]byte{"start.data": lammpsData(start)})
	if err != nil {
		return nil, err
	}
	banner, err := d.ask(l.script(start), lammpsBanner)
	if err != nil {
		d.Close()
		return nil, err
	}
	return lammpsSession{d, l.Substeps, fmt.Sprintf("LAMMPS %s: `gran/hooke/history`, k/m %g, damping %g (tangential a quarter), %d substeps, skin %g, `nve/sphere`, `wall/gran`",
		banner[1], l.Stiffness, l.Damping, l.Substeps, l.Skin)}, nil
}

func (l LAMMPSSand) script(start *state.State) string {
	model := fmt.Sprintf("hooke/history %v NULL %v %v %v 1", l.Stiffness, l.Damping, l.Damping/4, state.SandFriction)
	boundary, move, third := "p", "nve/sphere disc", "enforce2d"
	if start.Dimensions == 3 {
		boundary, move, third = "f", "nve/sphere", fmt.Sprintf("wall/gran %s zplane 0 %v", model, start.Size[2])
	}
	return fmt.Sprintf(`units si
dimension %d
boundary f f %s
atom_style sphere
newton off
comm_modify vel yes
read_data start.data
pair_style gran/%s
pair_coeff * *
neighbor %v bin
neigh_modify every 1 delay 0 check yes
timestep %v
fix move all %s
fix fall all gravity %v vector 0 -1 0
fix sides all wall/gran %[3]s xplane 0 %[8]v
fix floor all wall/gran %[3]s yplane 0 NULL
fix third all %[9]s
thermo_style custom step`,
		start.Dimensions, boundary, model, l.Skin, state.StepSeconds/float64(l.Substeps), move, state.Gravity, start.Size[0], third)
}

type lammpsSession struct {
	*dialogue
	substeps int
	about    string
}

func (s lammpsSession) Advance(steps int) (Result, error) {
	loop, err := s.ask(fmt.Sprintf("run %d post no", steps*s.substeps), lammpsLoop)
	if err != nil {
		return Result{}, err
	}
	seconds, err := strconv.ParseFloat(loop[1], 64)
	return Result{About: s.about, Mean: seconds / float64(steps)}, err
}

var written = regexp.MustCompile(`^written$`)

func (s lammpsSession) Balls() ([]state.Ball, error) {
	if _, err := s.ask(lammpsDump+"\nprint written", written); err != nil {
		return nil, err
	}
	dump, err := s.read("final.dump")
	if err != nil {
		return nil, err
	}
	return parseLAMMPSDump(string(dump))
}
