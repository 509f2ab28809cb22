package ebitenmote_test

import (
	"flag"
	"fmt"
	"image"
	"image/color"
	"maps"
	"os/exec"
	"regexp"
	"runtime"
	"slices"
	"strconv"
	"strings"
	"sync"
	"testing"
	"testing/fstest"

	"github.com/hajimehoshi/ebiten/v2"

	"github.com/mote-engine/mote"
	"github.com/mote-engine/mote/ebitenmote"
)

const (
	crowd                     = 100_000
	screenWidth, screenHeight = 1280, 720
)

// A load is some materials that share a crowd, and the draw calls that they take.
type load struct {
	materials []mote.Material
	calls     int
}

func spark(look mote.Look, diameter float64) mote.Material {
	look.Size = []mote.Range{mote.Fixed(diameter)}
	return mote.Material{Kind: mote.Spark, Lifetime: mote.Range{Min: 100, Max: 200}, Look: look}
}

var (
	grain = mote.Material{Radius: mote.Fixed(0.8)}
	water = mote.Material{Kind: mote.Liquid, Radius: mote.Fixed(0.6)}
	ember = spark(mote.Look{Blend: mote.BlendAdditive, Color: mote.Paint{Gradient: []color.NRGBA{red, blue}}}, 5)
	loads = map[string]load{
		"balls":  {[]mote.Material{grain}, 4},
		"glows":  {[]mote.Material{ember}, 7},
		"trails": {[]mote.Material{spark(mote.Look{Trail: 0.05}, 2)}, 4},
		"textures": {[]mote.Material{
			spark(mote.Look{Texture: "a.png"}, 5), spark(mote.Look{Texture: "b.png"}, 5),
			spark(mote.Look{Sprite: mote.SpritePuff}, 5), spark(mote.Look{Sprite: mote.SpriteDart}, 5),
		}, 4},
		"liquid":     {[]mote.Material{water}, 9},
		"everything": {[]mote.Material{water, ember, grain, ember, spark(mote.Look{Texture: "a.png"}, 5)}, 15},
	}
)

// A stand is a load in a world, drawn often enough for its memory to have settled.
type stand struct {
	*ebitenmote.Renderer
	world  *mote.World
	screen *ebiten.Image
}

func (l load) stand(count int) *stand {
	files := fstest.MapFS{"a.png": halves(16, 16, red, green), "b.png": halves(32, 16, green, blue)}
	s := &stand{world: must(mote.NewWorld(mote.Config{YAxis: mote.YDown, Files: files, Threads: 1}))}
	for i, m := range l.materials {
		band := float64(screenHeight / len(l.materials))
		p := mote.Placement{
			Material: must(s.world.AddMaterial(m)), Count: new(count / len(l.materials)),
			In: mote.Box{Min: mote.Vec{Y: band * float64(i)}, Max: mote.Vec{X: screenWidth, Y: band * float64(i+1)}},
		}
		if m.Kind == mote.Spark {
			p.Speed = mote.Fixed(120)
		}
		check(s.world.Place(p))
	}
	s.Renderer = must(ebitenmote.New(s.world, ebitenmote.Options{}))
	s.screen = ebiten.NewImageWithOptions(image.Rect(0, 0, screenWidth, screenHeight), &ebiten.NewImageOptions{Unmanaged: true})
	for range 2 {
		must(s.world.Advance(1.5 / 60))
		s.Draw(s.screen)
		s.finish()
	}
	return s
}

// finish makes Ebitengine hand its commands to the graphics card, and waits for them.
func (s *stand) finish() { s.screen.At(0, 0) }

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
	for name, l := range loads {
		s := l.stand(crowd)
		fmt.Println(logMark, name)
		s.Draw(s.screen)
		s.finish()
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
	for name, l := range loads {
		if calls[name] != l.calls {
			t.Errorf("%s: %d particles take %d draw calls; want %d", name, crowd, calls[name], l.calls)
		}
	}
}

func TestACrowdAllocatesNoMoreThanAFew(t *testing.T) {
	needDisplay(t)
	const few, most = 100, 100
	for name, l := range loads {
		frame := func(count int) uint64 {
			s := l.stand(count)
			defer s.finish()
			must(s.world.Advance(0.1 / 60))
			return allocations(func() { s.Draw(s.screen) })
		}
		// The slack is for the runtime, and for Ebitengine's own buffers.
		if small, large := frame(few), frame(crowd); large > small+20 || large > most {
			t.Errorf("%s: a frame allocates %d times for %d particles, and %d times for %d", name, small, few, large, crowd)
		}
	}
}

// The time is that of Draw, on the CPU. The graphics card's is left out.
func BenchmarkDraw100000(b *testing.B) {
	needDisplay(b)
	calls := must(drawCalls())
	for _, name := range slices.Sorted(maps.Keys(loads)) {
		b.Run(name, func(b *testing.B) {
			s := loads[name].stand(crowd)
			b.ReportAllocs()
			for b.Loop() {
				s.Draw(s.screen)
				b.StopTimer()
				s.finish()
				b.StartTimer()
			}
			b.ReportMetric(float64(calls[name]), "draw-calls")
		})
	}
}
