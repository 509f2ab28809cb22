package cli

import (
	"encoding/json"
	"fmt"
	"io"
	"strconv"
	"text/tabwriter"
	"time"

	"github.com/mote-engine/mote"
)

// A summary is the outcome of a run. Scripts rely on its JSON names.
type summary struct {
	Steps         int64       `json:"steps"`
	Time          float64     `json:"time"`
	Particles     int         `json:"particles"`
	Asleep        int         `json:"asleep"`
	Emitted       int64       `json:"emitted"`
	Removed       int64       `json:"removed"`
	Dropped       int64       `json:"dropped"`
	Buried        int64       `json:"buried"`
	Broken        int64       `json:"broken"`
	Collisions    int64       `json:"collisions"`
	WallHits      int64       `json:"wall_hits"`
	KineticEnergy float64     `json:"kinetic_energy"`
	Hash          string      `json:"hash"`
	Kernel        mote.Kernel `json:"kernel"`
	Threads       int         `json:"threads"`
	StepSeconds   float64     `json:"step_seconds"`

	timing stepTiming
}

func summarize(sim *simulation) summary {
	stats, config := sim.world.Stats(), sim.world.Config()
	return summary{
		Steps: sim.world.Steps(), Time: sim.world.Time(),
		Particles: stats.Particles, Asleep: stats.Asleep, Emitted: stats.Emitted, Removed: stats.Removed, Dropped: stats.Dropped,
		Buried: stats.Buried, Broken: stats.Broken, Collisions: stats.Collisions, WallHits: stats.WallHits, KineticEnergy: stats.KineticEnergy,
		Hash: fmt.Sprintf("%016x", sim.world.Hash()), Kernel: config.Kernel, Threads: config.Threads,
		StepSeconds: sim.stepping.Seconds(), timing: sim.stepTiming,
	}
}

func (s summary) writeJSON(out io.Writer) error { return json.NewEncoder(out).Encode(s) }

func (s summary) writeText(out io.Writer) error {
	table := tabwriter.NewWriter(out, 0, 0, 2, ' ', 0)
	fmt.Fprintf(table, "steps\t%s (%.6g s simulated)\n", grouped(s.Steps), s.Time)
	fmt.Fprintf(table, "particles\t%s", grouped(int64(s.Particles)))
	if s.Removed > 0 || s.Dropped > 0 {
		fmt.Fprintf(table, " (%s emitted, %s removed, %s dropped)", grouped(s.Emitted), grouped(s.Removed), grouped(s.Dropped))
	}
	if s.Asleep > 0 {
		fmt.Fprintf(table, "\nasleep\t%s", grouped(int64(s.Asleep)))
	}
	if s.Broken > 0 {
		fmt.Fprintf(table, "\nbroken\t%s", grouped(s.Broken))
	}
	fmt.Fprintf(table, "\ncollisions\t%s\n", grouped(s.Collisions))
	fmt.Fprintf(table, "wall hits\t%s\n", grouped(s.WallHits))
	fmt.Fprintf(table, "kinetic energy\t%.7g\n", s.KineticEnergy)
	fmt.Fprintf(table, "hash\t%s\n", s.Hash)
	fmt.Fprintf(table, "kernel\t%s, %s\n", s.Kernel, counted(s.Threads, "thread"))
	if s.timing.taken > 0 {
		fmt.Fprintf(table, "stepping took\t%v (%v a step)\n", rough(s.timing.stepping), rough(s.timing.stepping/time.Duration(s.timing.taken)))
	}
	return table.Flush()
}

// rough rounds d to three digits.
func rough(d time.Duration) time.Duration {
	unit := time.Duration(1)
	for d/unit >= 1000 {
		unit *= 10
	}
	return d.Round(unit)
}

// grouped writes a count with commas between thousands.
func grouped(count int64) string {
	digits := strconv.FormatInt(count, 10)
	for i := len(digits) - 3; i > 0; i -= 3 {
		digits = digits[:i] + "," + digits[i:]
	}
	return digits
}

func counted(count int, noun string) string {
	if count == 1 {
		return "1 " + noun
	}
	return grouped(int64(count)) + " " + noun + "s"
}
