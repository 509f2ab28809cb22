package cli

import (
	"path/filepath"
	"strings"

	"github.com/spf13/cobra"

	"github.com/mote-engine/mote/internal/encode"
	"github.com/mote-engine/mote/internal/mazeview"
	"github.com/mote-engine/mote/maze"
)

func isPNG(name string) bool { return strings.EqualFold(filepath.Ext(name), ".png") }
func isGIF(name string) bool { return strings.EqualFold(filepath.Ext(name), ".gif") }

// drawMaze writes a picture of a finished search, or an animation of all of it.
func drawMaze(cmd *cobra.Command, name string, m *maze.Maze, method maze.Method, finished *maze.Search) error {
	const pngPixels, gifPixels = 1024, 640 // along the longer side
	longest := pngPixels
	if isGIF(name) {
		longest = gifPixels
	}
	picture, err := mazeview.NewPicture(m, longest)
	if err != nil {
		return err
	}
	size := picture.Size()
	var film mazeAnimation
	var out encode.Encoder
	if isGIF(name) {
		film = planMazeAnimation(finished.Steps(), size.X*size.Y)
		out, err = encode.NewGIF(name, size, film.fps, false)
	} else {
		out, err = encode.NewSheet(name, size, 1, 1)
	}
	if err != nil {
		return badInput(err)
	}
	defer out.Discard()
	search, err := m.Search(method)
	for frame := 0; err == nil && frame < film.frames; frame++ {
		for search.Steps() < int(int64(frame)*int64(finished.Steps())/int64(film.frames)) {
			search.Step()
		}
		if cmd.Context().Err() != nil {
			return errInterrupted
		}
		err = out.Add(picture.Draw(search))
	}
	for last, i := picture.Draw(finished), 0; err == nil && i <= film.hold; i++ {
		err = out.Add(last)
	}
	if err == nil {
		err = out.Close()
	}
	if err == nil {
		cmd.PrintErrf("wrote %s: %dx%d\n", printable(name), size.X, size.Y)
	}
	return err
}

// A mazeAnimation has some frames of a search, and then holds its result for some more.
type mazeAnimation struct {
	frames, hold int
	fps          float64
}

// planMazeAnimation gives a short search a frame for each step, and fits a long one into a few seconds.
func planMazeAnimation(steps, framePixels int) mazeAnimation {
	const (
		seconds, holdSeconds     = 8, 2
		fewestFrames, mostFrames = 4, 200
		pixelBudget              = 80_000_000 // keeps a huge maze to a few seconds' work
		slowestFPS               = 6.0        // slow enough to follow step by step
	)
	affordable := min(max(pixelBudget/framePixels, fewestFrames), mostFrames)
	film := mazeAnimation{frames: min(steps, affordable)}
	film.fps = float64(film.frames) / seconds
	if film.frames == steps {
		film.fps = max(film.fps, slowestFPS)
	}
	film.hold = int(holdSeconds * film.fps)
	return film
}
