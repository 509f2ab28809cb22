package encode

import (
	"bufio"
	"fmt"
	"image"
	"image/png"
	"os"
	"path/filepath"
	"regexp"

	"github.com/mote-engine/mote/internal/atomicfile"
)

func commitPNG(file *atomicfile.File, picture image.Image, level png.CompressionLevel) error {
	defer file.Discard()
	out := bufio.NewWriter(file)
	if err := (&png.Encoder{CompressionLevel: level}).Encode(out, picture); err != nil {
		return err
	}
	if err := out.Flush(); err != nil {
		return err
	}
	return file.Commit()
}

// A sheet lays frames out in rows, from the top left.
type sheet struct {
	*atomicfile.File
	picture        *image.NRGBA
	columns, added int
}

// NewSheet starts one PNG file that holds columns × rows frames of that size.
func NewSheet(path string, size image.Point, columns, rows int) (Encoder, error) {
	file, err := atomicfile.Create(path)
	if err != nil {
		return nil, err
	}
	return &sheet{File: file, columns: columns, picture: image.NewNRGBA(image.Rect(0, 0, columns*size.X, rows*size.Y))}, nil
}

func (s *sheet) Add(frame *image.NRGBA) error {
	size := frame.Rect.Size()
	left, top := s.added%s.columns*size.X, s.added/s.columns*size.Y
	// Rows are copied as they are: image/draw would lose the colour of transparent pixels.
	for y := range size.Y {
		copy(s.picture.Pix[s.picture.PixOffset(left, top+y):], frame.Pix[y*frame.Stride:][:4*size.X])
	}
	s.added++
	return nil
}

func (s *sheet) Close() error { return commitPNG(s.File, s.picture, png.DefaultCompression) }

var frameNumber = regexp.MustCompile(`%(0[1-9][0-9]?)?d`)

// FrameNumbers returns how many places for a frame number, such as %04d, the name of a file has.
func FrameNumbers(path string) int { return len(frameNumber.FindAllString(filepath.Base(path), -1)) }

// A sequence is one PNG file for each frame, numbered from 0.
type sequence struct {
	folder, pattern string
	added           int
}

// NewSequence starts numbered PNG files, and makes their folder if it is missing.
func NewSequence(path string) (Encoder, error) {
	s := &sequence{}
	s.folder, s.pattern = filepath.Split(path)
	if err := os.MkdirAll(filepath.Dir(path), 0o777); err != nil {
		return nil, fmt.Errorf("cannot write %s: %w", path, err)
	}
	trial, err := s.next()
	if err != nil {
		return nil, err
	}
	trial.Discard()
	return s, nil
}

func (s *sequence) next() (*atomicfile.File, error) {
	name := frameNumber.ReplaceAllStringFunc(s.pattern, func(verb string) string { return fmt.Sprintf(verb, s.added) })
	return atomicfile.Create(s.folder + name)
}

func (s *sequence) Add(frame *image.NRGBA) error {
	file, err := s.next()
	if err != nil {
		return err
	}
	s.added++
	return commitPNG(file, frame, png.BestSpeed)
}

func (*sequence) Close() error { return nil }

func (*sequence) Discard() {}
