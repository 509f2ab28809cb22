package ebitenmote_test

import (
	"flag"
	"fmt"
	"os/exec"
	"regexp"
	"runtime"
	"strconv"
	"strings"
	"sync"
	"testing"

	"github.com/mote-engine/mote/ebitenmote/internal/crowd"
)

const crowdSize = 100_000

// wantCalls has the draw calls that each load takes.
var wantCalls = map[string]int{"balls": 4, "glows": 7, "trails": 4, "textures": 4, "liquid": 9, "everything": 15}

// settled returns a crowd that has been drawn often enough for its memory to have settled.
func settled(load string, count int) *crowd.Crowd {
	c := must(crowd.New(load, count, 1))
	for range 2 {
		must(c.World.Advance(1.5 / 60))
		check(c.Draw())
		c.Finish()
	}
	return c
}

// allocations returns how often a call allocates.
func allocations(call func()) uint64 {
	var before, after runtime.MemStats
	runtime.ReadMemStats(&before)
	call()
	runtime.ReadMemStats(&after)
	return after.Mallocs - before.Mallocs
}

var forTheLog = flag.Bool("for-the-log", false, "run TestDrawForTheLog")

const logMark = "drawn for the log:"

// TestDrawForTheLog draws each load between marks. It is the other half of drawCalls.
func TestDrawForTheLog(t *testing.T) {
	if !*forTheLog {
		t.Skip("drawCalls runs it")
	}
	for name := range crowd.Loads {
		c := settled(name, crowdSize)
		fmt.Println(logMark, name)
		check(c.Draw())
		c.Finish()
		fmt.Println(logMark, "end")
	}
}

// drawCalls returns the calls that reach the graphics card, after Ebitengine has merged and split what it is
// given. Only a build of it with the tag ebitenginedebug tells, so this runs such a build of the tests.
var drawCalls = sync.OnceValues(func() (map[string]int, error) {
	log, err := exec.Command("go", "test", "-tags=ebitenginedebug", "-count=1", "-v", "-run=^TestDrawForTheLog$", ".", "-for-the-log").CombinedOutput()
	if err != nil {
		return nil, fmt.Errorf("%w: %s", err, log[max(len(log)-2000, 0):])
	}
	calls, regions := map[string]int{}, regexp.MustCompile(`draw-triangles:.* num of dst regions: (\d+)`)
	for _, part := range strings.Split(string(log), logMark)[1:] {
		for _, command := range regions.FindAllStringSubmatch(part, -1) { // each region is a call
			calls[strings.Fields(part)[0]] += must(strconv.Atoi(command[1]))
		}
	}
	return calls, nil
})

func TestACrowdTakesAHandfulOfCalls(t *testing.T) {
	needDisplay(t)
	calls := must(drawCalls())
	for name := range crowd.Loads {
		if calls[name] != wantCalls[name] {
			t.Errorf("%s: %d particles take %d draw calls; want %d", name, crowdSize, calls[name], wantCalls[name])
		}
	}
}

func TestACrowdAllocatesNoMoreThanAFew(t *testing.T) {
	needDisplay(t)
	const few, most = 100, 100
	for name := range crowd.Loads {
		frame := func(count int) uint64 {
			c := settled(name, count)
			defer c.Finish()
			must(c.World.Advance(0.1 / 60))
			return allocations(func() { check(c.Draw()) })
		}
		// The slack is for the runtime, and for Ebitengine's own buffers.
		if small, large := frame(few), frame(crowdSize); large > small+20 || large > most {
			t.Errorf("%s: a frame allocates %d times for %d particles, and %d times for %d", name, small, few, large, crowdSize)
		}
	}
}
