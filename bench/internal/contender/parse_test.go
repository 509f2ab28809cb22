package contender

import (
	"slices"
	"strings"
	"testing"

	"github.com/mote-engine/mote/bench/internal/state"
)

func TestParseLAMMPSLog(t *testing.T) {
	const warmUp = "LAMMPS (29 Sep 2021 - Update 2)\nStep\n0\nLoop time of 9.5 on 1 procs for 600 steps with 5 atoms\n\n"
	const log = warmUp + "Loop time of 2.5e-05 on 1 procs for 1800 steps with 5 atoms\nTotal wall time: 0:00:10\n"
	version, seconds, err := parseLAMMPSLog(log, 1800)
	if version != "29 Sep 2021 - Update 2" || seconds != 2.5e-5 || err != nil {
		t.Errorf("got %q, %g, %v", version, seconds, err)
	}
	for bad, want := range map[string]string{
		log:                          "1800 steps, not 600",
		warmUp + "ERROR: Lost atoms": "Lost atoms",
		"":                           "did not report",
	} {
		if _, _, err := parseLAMMPSLog(bad, 600); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("got %v, want an error with %q", err, want)
		}
	}
}

func TestParseLAMMPSDump(t *testing.T) {
	const header = "ITEM: TIMESTEP\n60\nITEM: ATOMS x y z vx vy vz radius mass\n"
	got, err := parseLAMMPSDump(header + "1 2 0 -3 4e-1 0 0.5 6 \n7 8 1 9 10 2 11 12\n")
	want := []state.Ball{
		{Pos: state.Vec{1, 2}, Vel: state.Vec{-3, 0.4}, Radius: 0.5, Mass: 6},
		{Pos: state.Vec{7, 8, 1}, Vel: state.Vec{9, 10, 2}, Radius: 11, Mass: 12},
	}
	if err != nil || !slices.Equal(got, want) {
		t.Errorf("got %v, %v", got, err)
	}
	for _, bad := range []string{"", "ITEM: ATOMS id x y\n", header + "1 2 3", header + "1 2 3 4 5 6 7 8 9\n", header + "1 2 x 4 5 6 7 8\n"} {
		if _, err := parseLAMMPSDump(bad); err == nil {
			t.Errorf("accepted %q", bad)
		}
	}
}

func TestParseDriverOutput(t *testing.T) {
	run, err := parseDriverOutput("A library's own greeting\nversion: 7.0.3\nseconds: 0.125\n")
	if run.version != "7.0.3" || run.seconds != 0.125 || err != nil {
		t.Errorf("got %+v, %v", run, err)
	}
	for _, bad := range []string{"", "version: 7\n", "version: 7\nseconds: soon\n"} {
		if _, err := parseDriverOutput(bad); err == nil {
			t.Errorf("accepted %q", bad)
		}
	}
}
