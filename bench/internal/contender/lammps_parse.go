package contender

import (
	"fmt"
	"regexp"
	"strconv"
	"strings"

	"github.com/mote-engine/mote/bench/internal/state"
)

var (
	lammpsBanner = regexp.MustCompile(`(?m)^LAMMPS \((.+)\)`)
	lammpsLoop   = regexp.MustCompile(`(?m)^Loop time of (\S+) on 1 procs for (\d+) steps`)
)

// parseLAMMPSLog returns the version, and the seconds of the last run, which must have had that many steps.
func parseLAMMPSLog(log string, steps int) (version string, seconds float64, err error) {
	banner, loops := lammpsBanner.FindStringSubmatch(log), lammpsLoop.FindAllStringSubmatch(log, -1)
	if banner == nil || len(loops) < 2 {
		return "", 0, fmt.Errorf("lmp did not report its version, the warm-up and the timed run%s", quote(log))
	}
	timed := loops[len(loops)-1]
	if timed[2] != strconv.Itoa(steps) {
		return "", 0, fmt.Errorf("lmp timed %s steps, not %d", timed[2], steps)
	}
	seconds, err = strconv.ParseFloat(timed[1], 64)
	return banner[1], seconds, err
}

func parseLAMMPSDump(dump string) ([]state.Ball, error) {
	const header = "ITEM: ATOMS x y z vx vy vz radius mass\n"
	_, rows, found := strings.Cut(dump, header)
	if !found {
		return nil, fmt.Errorf("lmp's dump lacks the line %q", header)
	}
	var balls []state.Ball
	for row := range strings.Lines(rows) {
		var b state.Ball
		if _, err := fmt.Sscanln(row, &b.Pos[0], &b.Pos[1], &b.Pos[2], &b.Vel[0], &b.Vel[1], &b.Vel[2], &b.Radius, &b.Mass); err != nil {
			return nil, fmt.Errorf("lmp's dump, atom %d: %w", len(balls)+1, err)
		}
		balls = append(balls, b)
	}
	return balls, nil
}
