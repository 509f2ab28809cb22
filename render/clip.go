package render

import (
	"cmp"
	"errors"
	"image"
	"math"
	"path/filepath"
	"strings"

	"github.com/mote-engine/mote/internal/encode"
)

// Clip says what part of a run a [Recording] holds, and how.
type Clip struct {
	_ struct{}

	// Steps is the length of the run, from where the world stands.
	Steps int64
	// FPS is the frames in a second: 30 by default, and in a GIF no more than 50.
	// On a sheet, the default spreads the frames evenly over the run.
	FPS float64
	// Columns and Rows make a PNG file a sprite sheet, filled row by row.
	Columns, Rows int
	// Loop makes the last frame lead into the first.
	Loop bool
}

type format int

const (
	stillFormat format = iota
	sheetFormat
	sequenceFormat
	gifFormat
	mp4Format
)

const (
	defaultFPS       = 30
	minFPS, maxFPS   = 0.01, 1000
	maxFrames        = 1_000_000
	maxGIFFrames     = 30_000
	maxSheetPixels   = 8192 * 8192
	defaultSheetCell = 256
)

// A plan is a Clip, checked and completed for one file.
type plan struct {
	format format
	size   image.Point
	fps    float64
	frames int
	// stepsPerFrame need not be whole: a frame between two steps is interpolated.
	stepsPerFrame float64
	Clip
}

func newPlan(path string, options *Options, clip Clip, step float64) (plan, error) {
	p := plan{Clip: clip, size: image.Pt(options.Width, options.Height), fps: cmp.Or(clip.FPS, defaultFPS)}
	if err := p.chooseFormat(path); err != nil {
		return p, err
	}
	p.chooseSize()
	err := errors.Join(checkSize(p.size.X, p.size.Y), p.checkUse(options))
	if err == nil && p.format == sheetFormat {
		err = p.checkSheet()
	}
	if err == nil {
		err = p.schedule(step)
	}
	return p, err
}

func (p *plan) chooseFormat(path string) error {
	extension, numbers := strings.ToLower(filepath.Ext(path)), encode.FrameNumbers(path)
	sheet := p.Columns != 0 || p.Rows != 0
	switch {
	case extension != ".png" && extension != ".gif" && extension != ".mp4":
		return badValue("output", "cannot tell the format of %q; end the name in .png, .gif or .mp4", path)
	case numbers > 1 || numbers == 1 && extension != ".png":
		return badValue("output", "cannot number the frames of %q; use one number, in a name such as frames/%%04d.png", path)
	case sheet && (extension != ".png" || numbers > 0):
		return badValue("sheet", "a sprite sheet is one PNG file, which %q is not; use a name such as sheet.png", path)
	case sheet:
		p.format = sheetFormat
	case numbers == 1:
		p.format = sequenceFormat
	case extension == ".gif":
		p.format, p.fps = gifFormat, min(p.fps, encode.FastestGIF)
	case extension == ".mp4":
		p.format = mp4Format
	}
	return nil
}

func (p *plan) chooseSize() {
	switch {
	case p.size != image.Point{}:
		if p.format == mp4Format && checkSize(p.size.X, p.size.Y) == nil { // players need both to be even
			p.size = p.size.Add(image.Pt(p.size.X%2, p.size.Y%2))
		}
	case p.format == sheetFormat:
		p.size = image.Pt(defaultSheetCell, defaultSheetCell)
	case p.format == gifFormat:
		p.size = image.Pt(defaultWidth/2, defaultHeight/2)
	default:
		p.size = image.Pt(defaultWidth, defaultHeight)
	}
}

func (p *plan) checkUse(options *Options) error {
	switch {
	case p.Steps < 0:
		return badValue("steps", "%d is negative; use 0 or more", p.Steps)
	case p.FPS != 0 && !(p.FPS >= minFPS && p.FPS <= maxFPS):
		return badValue("fps", "%v is out of range; use %v to %v", p.FPS, minFPS, maxFPS)
	case p.Loop && p.format == stillFormat:
		return badValue("loop", "a single picture cannot loop; write a .gif, an .mp4, numbered frames or a sheet")
	case options.Transparent && p.format == mp4Format:
		return badValue("transparent", "MP4 has no transparency; write numbered frames, such as frames/%%04d.png")
	}
	return nil
}

func (p *plan) checkSheet() error {
	width, height := float64(p.Columns)*float64(p.size.X), float64(p.Rows)*float64(p.size.Y)
	switch {
	case p.Columns < 1 || p.Rows < 1:
		return badValue("sheet", "%dx%d holds no frames; use 1 or more columns and rows", p.Columns, p.Rows)
	case max(width, height) > maxSide || width*height > maxSheetPixels:
		return badValue("sheet", "%dx%d frames of %dx%d make %.0fx%.0f pixels; use at most %d a side, and as many in all as 8192x8192",
			p.Columns, p.Rows, p.size.X, p.size.Y, width, height, maxSide)
	}
	return nil
}

// schedule spaces the frames. The first shows the start, and the last is one frame short of the end.
func (p *plan) schedule(step float64) error {
	seconds := float64(p.Steps) * step
	frames, most := max(math.Round(seconds*p.fps), 1), float64(maxFrames)
	p.stepsPerFrame = 1 / (p.fps * step)
	switch p.format {
	case stillFormat:
		frames = 1
	case gifFormat:
		most = maxGIFFrames
	case sheetFormat:
		frames = float64(p.Columns * p.Rows)
		if p.FPS == 0 {
			p.stepsPerFrame = float64(p.Steps) / frames
		} else if math.Abs(frames*p.stepsPerFrame-float64(p.Steps)) > 0.5+timeSlack {
			return badValue("fps", "%.0f frames at %v a second take %.4g seconds, but the run takes %.4g; leave out one of the two",
				frames, p.fps, frames/p.fps, seconds)
		}
	}
	if frames > most {
		return badValue("fps", "%v seconds at %v a second is %.0f frames; use at most %.0f, with a lower rate or a shorter run", seconds, p.fps, frames, most)
	}
	p.Loop = p.Loop && p.Steps > 0
	if p.Loop { // the frames divide the period exactly
		p.stepsPerFrame = float64(p.Steps) / frames
	}
	p.frames = int(frames)
	return nil
}

// timeSlack is the part of a step within which a frame counts as on it.
const timeSlack = 1e-6

// due returns the number of steps after which a frame can be drawn, and how many steps before that it lies.
func (p *plan) due(frame int) (steps int64, early float64) {
	if p.format == stillFormat {
		return p.Steps, 0
	}
	exact := min(float64(frame)*p.stepsPerFrame, float64(p.Steps))
	whole := math.Ceil(exact - timeSlack)
	if whole-exact < timeSlack {
		return int64(whole), 0
	}
	return int64(whole), whole - exact
}

func (p *plan) open(path string, transparent bool) (encode.Encoder, error) {
	switch p.format {
	case sequenceFormat:
		return encode.NewSequence(path)
	case gifFormat:
		return encode.NewGIF(path, p.size, p.fps, transparent)
	case mp4Format:
		return encode.NewMP4(path, p.size, p.fps)
	default:
		return encode.NewSheet(path, p.size, max(p.Columns, 1), max(p.Rows, 1))
	}
}
