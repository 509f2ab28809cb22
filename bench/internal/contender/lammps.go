package contender

import (
	"bytes"
	"context"
	"fmt"
	"math"
	"os"
	"path/filepath"

	"github.com/mote-engine/mote/bench/internal/state"
)

// LAMMPS is that program's granular model without damping or friction: balls as stiff springs.
type LAMMPS struct {
	Stiffness float64 // over a ball's mass
	Substeps  int     // its own steps in one of the benchmark's
	Skin      float64 // the margin of its neighbour lists
	Every     int     // its steps between checks of those lists
}

// Run implements [Contender].
func (l LAMMPS) Run(ctx context.Context, env Env, start *state.State, span Span) (Result, error) {
	if err := checkEqualGas(start); err != nil {
		return Result{}, err
	}
	program, err := fasterLAMMPS(env, l, func(program string) (Result, error) {
		return l.runWith(ctx, env, program, start, Span{WarmUp: 1, Timed: 8})
	})
	if err != nil {
		return Result{}, err
	}
	return l.runWith(ctx, env, program, start, span)
}

func (l LAMMPS) runWith(ctx context.Context, env Env, program string, start *state.State, span Span) (Result, error) {
	dir, err := os.MkdirTemp(env.Dir, "lammps")
	if err != nil {
		return Result{}, err
	}
	defer func() { _ = os.RemoveAll(dir) }()
	for name, content := range map[string][]byte{"start.data": lammpsData(start), "in.gas": l.script(start, span)} {
		if err := os.WriteFile(filepath.Join(dir, name), content, 0o644); err != nil {
			return Result{}, err
		}
	}
	command := lammpsCommand(ctx, program, "-in", "in.gas")
	command.Dir = dir
	printed, err := output(command)
	if err != nil {
		return Result{}, err
	}
	version, seconds, err := parseLAMMPSLog(printed, span.Timed*l.Substeps)
	if err != nil {
		return Result{}, err
	}
	dump, err := os.ReadFile(filepath.Join(dir, "final.dump"))
	if err != nil {
		return Result{}, err
	}
	final, err := parseLAMMPSDump(string(dump))
	about := fmt.Sprintf("LAMMPS %s: `gran/hooke`, k/m %g, %d substeps, skin %g, neighbours checked every %d, `nve`",
		version, l.Stiffness, l.Substeps, l.Skin, l.Every)
	return Result{About: about, Final: final, Mean: seconds / float64(span.Timed)}, err
}

// lammpsDump is the command that writes what parseLAMMPSDump reads.
const lammpsDump = "write_dump all custom final.dump x y z vx vy vz radius mass modify sort id format float %.17g"

func (l LAMMPS) script(start *state.State, span Span) []byte {
	ball := start.Balls[0]
	boundary, walls := "p p p", ""
	if !start.Wraps {
		// wall/reflect turns centres back, so the walls stand a radius inside the box.
		boundary = "f f p"
		walls = fmt.Sprintf("fix walls all wall/reflect xlo %v xhi %v ylo %[1]v yhi %[3]v units box", ball.Radius, start.Size[0]-ball.Radius, start.Size[1]-ball.Radius)
	}
	return fmt.Appendf(nil, `units si
dimension %d
boundary %s
atom_style sphere
newton off
comm_modify vel yes
read_data start.data
pair_style gran/hooke %v 0 0 0 0 0
pair_coeff * *
neighbor %v bin
neigh_modify every %d delay 0 check yes
timestep %v
fix move all nve
%s
thermo_style custom step
run %d post no
run %d pre no post no
%s
`, start.Dimensions, boundary, l.Stiffness*ball.Mass, l.Skin, l.Every, state.StepSeconds/float64(l.Substeps), walls,
		span.WarmUp*l.Substeps, span.Timed*l.Substeps, lammpsDump)
}

func lammpsData(s *state.State) []byte {
	var data bytes.Buffer
	back, front := -0.5, 0.5
	if s.Dimensions == 3 {
		back, front = 0, s.Size[2]
	}
	fmt.Fprintf(&data, "start\n\n%d atoms\n1 atom types\n0 %v xlo xhi\n0 %v ylo yhi\n%v %v zlo zhi\n\nAtoms\n\n", len(s.Balls), s.Size[0], s.Size[1], back, front)
	for i, b := range s.Balls {
		density := b.Mass / (4 * math.Pi / 3 * b.Radius * b.Radius * b.Radius) // it weighs a disc as a sphere
		fmt.Fprintln(&data, i+1, 1, 2*b.Radius, density, b.Pos[0], b.Pos[1], b.Pos[2])
	}
	data.WriteString("\nVelocities\n\n")
	for i, b := range s.Balls {
		fmt.Fprintln(&data, i+1, b.Vel[0], b.Vel[1], b.Vel[2], "0 0 0")
	}
	return data.Bytes()
}
