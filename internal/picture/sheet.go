package picture

import (
	"cmp"
	"fmt"
	"image"
	"io/fs"

	"github.com/mote-engine/mote"
)

// maxFrames is the most frames in one sheet, as in a world.
const maxFrames = 256

// A Sheet is the way that a picture is cut into frames. The zero value keeps it whole.
type Sheet struct {
	// X, Y, Width and Height are the part that is used, unless Width is 0.
	X, Y, Width, Height int
	// That part is a grid of frames. Count is how many of them are used. Each may be 0, for 1, 1 and all.
	Columns, Rows, Count int
}

// Cut returns the frames of a picture with some bounds, in the order of reading.
func (s Sheet) Cut(bounds image.Rectangle) ([]image.Rectangle, error) {
	used := bounds
	if s.Width > 0 {
		used = image.Rect(s.X, s.Y, s.X+s.Width, s.Y+s.Height).Add(bounds.Min)
		if used.Empty() || !used.In(bounds) {
			return nil, fmt.Errorf("the region reaches outside the picture, which is %dx%d pixels", bounds.Dx(), bounds.Dy())
		}
	}
	columns, rows := max(s.Columns, 1), max(s.Rows, 1)
	if used.Dx() < columns || used.Dy() < rows {
		return nil, fmt.Errorf("%dx%d pixels cannot hold %dx%d frames", used.Dx(), used.Dy(), columns, rows)
	}
	if s.Count < 0 || s.Count > columns*rows || cmp.Or(s.Count, columns*rows) > maxFrames {
		return nil, fmt.Errorf("a picture has from 1 to %d frames, and no more than its grid holds", maxFrames)
	}
	size := image.Pt(used.Dx()/columns, used.Dy()/rows)
	var frames []image.Rectangle
	for i := range cmp.Or(s.Count, columns*rows) {
		// Where the sides do not divide evenly, frames keep one size, and each starts at its own cell.
		corner := used.Min.Add(image.Pt(i%columns*used.Dx()/columns, i/columns*used.Dy()/rows))
		frames = append(frames, image.Rectangle{Min: corner, Max: corner.Add(size)})
	}
	return frames, nil
}

// A Source is a file, and the way that it is cut.
type Source struct {
	Name string
	Sheet
}

// SourceOf returns where a look's frames come from.
func SourceOf(l *mote.Look) Source {
	return Source{Name: l.Texture, Sheet: Sheet{
		X: l.Region.X, Y: l.Region.Y, Width: l.Region.Width, Height: l.Region.Height,
		Columns: l.Frames.Columns, Rows: l.Frames.Rows, Count: l.Frames.Count,
	}}
}

// ReadFrames returns the image in a file, and its frames. Each call counts toward the limit, so callers keep what they get.
// An image of which only a region is used is an atlas, which is read once for all who share it.
func (r *Reader) ReadFrames(files fs.FS, source Source) (image.Image, []image.Rectangle, error) {
	picture := r.atlases[source.Name]
	if picture == nil {
		var err error
		if picture, err = r.Read(files, source.Name); err != nil {
			return nil, nil, err
		}
	}
	if source.Width > 0 {
		if r.atlases == nil {
			r.atlases = map[string]image.Image{}
		}
		r.atlases[source.Name] = picture
	}
	frames, err := source.Cut(picture.Bounds())
	if err != nil {
		return nil, nil, fmt.Errorf("%q: %w", source.Name, err)
	}
	const leastPixels = 32 * 32 // A frame takes memory, however small it is.
	r.framePixels += len(frames) * max(frames[0].Dx()*frames[0].Dy(), leastPixels)
	if r.framePixels > maxPixels {
		return nil, nil, fmt.Errorf("%q takes the frames past %d pixels in all; use fewer or smaller ones", source.Name, maxPixels)
	}
	return picture, frames, nil
}
