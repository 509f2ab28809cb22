// Command cmd audits many generated scenes, and prints those that break a law.
//
//	go run ./internal/audit/cmd -from 1000 -count 2000
package main

import (
	"flag"
	"fmt"
	"maps"
	"os"
	"runtime"
	"slices"
	"sync"

	"github.com/mote-engine/mote/internal/audit"
)

func main() {
	from := flag.Uint64("from", 0, "the first seed")
	count := flag.Int("count", 200, "how many scenes to run")
	liquid := flag.Bool("liquid", false, "run only the scenes that hold liquid")
	bonds := flag.Bool("bonds", false, "run only the scenes that have bonds")
	bodies := flag.Bool("bodies", false, "run only the scenes that have bodies")
	dry := flag.Bool("dry", false, "run only the scenes without liquid")
	strip := flag.Bool("without-bodies", false, "leave the bodies out of each scene")
	show := flag.Bool("show", false, "print the first seed's scene file, and run nothing")
	brief := flag.Bool("brief", false, "leave the scene files out of the report")
	jobs := flag.Int("jobs", runtime.GOMAXPROCS(0), "how many scenes to run at once")
	flag.Parse()
	generate := audit.Generate
	if *strip {
		generate = audit.GenerateWithoutBodies
	}
	if *show {
		fmt.Print(generate(*from).Text)
		return
	}

	cases := make(chan audit.Case)
	all := tally{brief: *brief, laws: map[string]*lawTally{}}
	var running sync.WaitGroup
	for range max(*jobs, 1) {
		running.Go(func() {
			for c := range cases {
				report, err := c.Run()
				all.add(&c, report, err)
			}
		})
	}
	for seed, left := *from, *count; left > 0; seed++ {
		if c := generate(seed); (c.HasLiquid() || !*liquid) && (!c.HasLiquid() || !*dry) && (c.HasBonds() || !*bonds) && (c.HasBodies() || !*bodies) {
			cases <- c
			left--
		}
	}
	close(cases)
	running.Wait()

	all.print()
	if all.failed > 0 {
		os.Exit(1)
	}
}

// A tally sums up the runs.
type tally struct {
	sync.Mutex
	brief          bool
	scenes, failed int
	laws           map[string]*lawTally
}

type lawTally struct {
	scenes, broken int
	worst          audit.Finding
	worstSeed      uint64
}

// add counts a run, and prints it if it failed.
func (t *tally) add(c *audit.Case, report audit.Report, err error) {
	t.Lock()
	defer t.Unlock()
	t.scenes++
	for _, f := range report.Findings {
		if t.laws[f.Law] == nil {
			t.laws[f.Law] = new(lawTally)
		}
		law := t.laws[f.Law]
		law.scenes++
		if f.Broken() {
			law.broken++
			fmt.Printf("# seed %d: %v\n", c.Seed, f)
		}
		if !(f.Share <= law.worst.Share) {
			law.worst = f
			law.worstSeed = c.Seed
		}
	}
	if err != nil {
		fmt.Printf("# seed %d: %v\n", c.Seed, err)
	}
	if err != nil || len(report.Broken()) > 0 {
		t.failed++
		if !t.brief {
			fmt.Println(c.Text)
		}
	}
}

func (t *tally) print() {
	for _, name := range slices.Sorted(maps.Keys(t.laws)) {
		law := t.laws[name]
		fmt.Printf("%s: broken in %d of %d scenes", name, law.broken, law.scenes)
		if law.worst.Share != 0 {
			fmt.Printf("; at worst (seed %d) %s", law.worstSeed, law.worst.Detail)
		}
		fmt.Println()
	}
	fmt.Printf("%d of %d scenes failed\n", t.failed, t.scenes)
}
