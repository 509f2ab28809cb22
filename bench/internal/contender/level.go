//go:build !child

package contender

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"math"
	"runtime"
	"strings"
	"time"

	"github.com/mote-engine/mote"
	"github.com/mote-engine/mote/bench/internal/state"
	"github.com/mote-engine/mote/internal/camera"
	"github.com/mote-engine/mote/internal/draw"
	"github.com/mote-engine/mote/internal/fmath"
	"github.com/mote-engine/mote/internal/raster"
)

// The level's measures, in pixels.
const (
	ScreenWidth, screenHeight = 640, 360
	levelTile                 = 10
)

// Level is mote running a game's level in pixels: ground of tiles, with a pond and a pit of sand in each screen.
// In the first screen, which is in view, a torch burns, sand trickles into the pit, and a tile is dug at every step. It needs no start.
type Level struct {
	Width int
	// Drawn times making each frame's draw list, as ebitenmote has it made, in place of the edit and the step.
	Drawn bool
}

// A basin is a hollow in each screen's ground, in tiles, and the depth in pixels to which it is filled.
type basin struct {
	material    mote.MaterialName
	left, right int
	depth       float64
}

var basins = []basin{{"water", 4, 24, 42}, {"sand", 30, 46, 42}}

const (
	// The rows of tiles at which the ground begins, and the basins end.
	groundRow, basinRow = 20, 26
	// The quarry is the tiles that are dug, and then filled again. It lies beside the sand.
	quarryColumn, quarryColumns, quarryRows = 52, 10, 12
)

func (l Level) grid() mote.Grid {
	const screenColumns = ScreenWidth / levelTile
	columns := l.Width / levelTile
	grid := mote.Grid{Cell: levelTile}
	for row := range screenHeight / levelTile {
		cells := []byte(strings.Repeat("1", columns))
		for column := range cells {
			open := row < groundRow
			for _, b := range basins {
				open = open || row < basinRow && column%screenColumns >= b.left && column%screenColumns < b.right
			}
			if open {
				cells[column] = '0'
			}
		}
		grid.Rows = append(grid.Rows, string(cells))
	}
	return grid
}

func (l Level) newWorld() (*mote.World, error) {
	world, err := newWorld(mote.Config{YAxis: mote.YDown, Gravity: mote.Vec{Y: 700}})
	if err != nil {
		return nil, err
	}
	sand := mote.Material{Name: "sand", Radius: mote.Range{Min: 2.2, Max: 2.6}, Density: 2600, Friction: 0.5, RollingFriction: 0.1}
	trickle := sand
	trickle.Name = "trickle"
	trickle.Lifetime = mote.Fixed(2)
	spark := mote.Material{
		Name: "spark", Kind: mote.Spark, Lifetime: mote.Fixed(1.5), Restitution: 0.5, OnHit: []mote.Action{{With: "water", Remove: true}},
		Look: mote.Look{Blend: mote.BlendAdditive, Trail: 0.05},
	}
	var errs []error
	for _, m := range []mote.Material{{Name: "water", Kind: mote.Liquid, Radius: mote.Fixed(3)}, sand, trickle, spark} {
		_, err := world.AddMaterial(m)
		errs = append(errs, err)
	}
	_, err = world.AddCollider(mote.Collider{Name: "ground", Shape: l.grid()})
	errs = append(errs, err)
	for left := 0.0; left+ScreenWidth <= float64(l.Width); left += ScreenWidth {
		for _, b := range basins {
			const floor = basinRow * levelTile
			in := mote.Box{Min: mote.Vec{X: left + float64(b.left*levelTile), Y: floor - b.depth}, Max: mote.Vec{X: left + float64(b.right*levelTile), Y: floor}}
			errs = append(errs, world.Place(mote.Placement{Material: b.material, In: in}))
		}
	}
	for _, e := range []mote.Emitter{
		{Material: "spark", At: mote.Vec{X: 200, Y: 120}, Rate: 120, Launch: mote.Launch{Speed: mote.Range{Min: 30, Max: 150}}},
		{Material: "trickle", At: mote.Vec{X: 380, Y: 120}, Rate: 10, Launch: mote.Launch{Speed: mote.Range{Max: 30}}},
	} {
		_, err := world.AddEmitter(e)
		errs = append(errs, err)
	}
	return world, errors.Join(errs...)
}

// Run implements [Contender]. It fails unless the view shows particles and walls.
func (l Level) Run(ctx context.Context, env Env, _ *state.State, span Span) (Result, error) {
	world, result, err := runOwn(ctx, env, l, span, "level", l.play)
	if err == nil {
		result.About += fmt.Sprintf("; %d of %d particles asleep at the end", world.Stats().Asleep, world.Len())
	}
	return result, err
}

func (l Level) play(ctx context.Context, world *mote.World, frames int) (result Result, err error) {
	ground, err := world.FindCollider("ground")
	if err != nil {
		return result, err
	}
	view, err := newLevelView(world)
	if err != nil {
		return result, err
	}
	var from, to runtime.MemStats
	runtime.ReadMemStats(&from)
	for frame := range frames {
		began := time.Now()
		const quarry = quarryColumns * quarryRows
		err := world.SetCell(ground, quarryColumn+frame%quarryColumns, groundRow+frame%quarry/quarryColumns, frame/quarry%2 == 1)
		err = cmp.Or(err, world.Step(), ctx.Err())
		if l.Drawn {
			began = time.Now()
			err = cmp.Or(err, view.draw())
		}
		took := time.Since(began).Seconds()
		if err != nil {
			return result, err
		}
		result.Mean += took / float64(frames)
		result.Slowest = math.Max(result.Slowest, took)
	}
	runtime.ReadMemStats(&to)
	result.Allocations = float64(to.Mallocs-from.Mallocs) / float64(frames)
	return result, nil
}

// A levelView takes the draw lists of the first screen, and only counts what is in them.
type levelView struct {
	builder                   *draw.Builder
	camera                    camera.Camera
	sprites, drops, triangles int
}

func newLevelView(world *mote.World) (*levelView, error) {
	builder, err := draw.New(world, draw.Options{})
	v := &levelView{builder: builder, camera: camera.Camera{Width: ScreenWidth, Height: screenHeight, Scale: 1}}
	v.camera.Center = fmath.Vec{X: ScreenWidth / 2, Y: screenHeight / 2}
	v.camera.Turn(0, 0, -1)
	if err != nil {
		return nil, err
	}
	return v, v.draw() // The first frame finds its memory.
}

func (v *levelView) draw() error {
	v.sprites, v.drops, v.triangles = 0, 0, 0
	walls, _ := v.builder.VisibleScenery(&v.camera)
	walls.Trace2D(&v.camera, levelPen{v})
	err := v.builder.Follow(&v.camera, nil)
	v.builder.Trace(&v.camera, 0, v)
	if min(v.sprites, v.drops, v.triangles) == 0 {
		return fmt.Errorf("the view has %d sprites, %d drops and %d triangles", v.sprites, v.drops, v.triangles)
	}
	return err
}

func (v *levelView) Sprites(all []raster.Sprite)           { v.sprites += len(all) }
func (v *levelView) Drop(*raster.Drop)                     { v.drops++ }
func (*levelView) Line([]raster.Point, raster.Color, bool) {}

type levelPen struct{ *levelView }

func (p levelPen) Triangle([3]fmath.Vec, [3]raster.Color) { p.triangles++ }
func (levelPen) Line([]raster.Point, raster.Color)        {}
