// Package mazetext reads mazes: rows of digits or of #, micromouse drawings and Moving AI maps.
package mazetext

import (
	"errors"
	"fmt"
	"io"
	"regexp"
	"strings"

	"github.com/mote-engine/mote/internal/format/plaintext"
	"github.com/mote-engine/mote/internal/mazegrid"
)

// MaxBytes is the size of the largest file.
const MaxBytes = 128 << 20

// Error is a fault at a line of the text.
type Error struct {
	Line    int // from 1
	Problem string
}

func (e *Error) Error() string { return fmt.Sprintf("line %d: %s", e.Line, e.Problem) }

// Maze is a grid, and what had to be assumed to read it.
type Maze struct {
	*mazegrid.Grid
	Warnings []string
}

var (
	errEmpty    = errors.New("holds no maze; write rows of 0 (open) and 1 (wall)")
	errTooLarge = fmt.Errorf("has more than %d cells, the limit (4096 by 4096)", mazegrid.MaxCells)

	postsLine = regexp.MustCompile(`^\s*[+o][-. ]+[+o]`)
	mapHeader = regexp.MustCompile(`(?i)^\s*type\s+\w`)
)

// Read reads a maze in any of the formats, which it tells apart by their content.
func Read(r io.Reader) (*Maze, error) {
	text, err := Text(r)
	if err != nil {
		return nil, err
	}
	return Parse(text)
}

// Text returns the content of a maze file, decoded.
func Text(r io.Reader) (string, error) {
	data, err := io.ReadAll(io.LimitReader(r, MaxBytes+1))
	if err != nil {
		return "", err
	}
	if len(data) > MaxBytes {
		return "", fmt.Errorf("is larger than %d MiB, the limit", MaxBytes>>20)
	}
	return plaintext.Decode(data), nil
}

// Parse is Read for text.
func Parse(text string) (*Maze, error) {
	lines, err := split(text)
	if err != nil {
		return nil, err
	}
	b := &builder{Maze: Maze{Grid: &mazegrid.Grid{Start: -1}}}
	switch {
	case len(lines) == 0:
	case mapHeader.MatchString(lines[0].text):
		err = b.readMap(lines)
	case postsLine.MatchString(lines[0].text):
		err = b.readMicromouse(lines)
	case count(lines, "0")+count(lines, "1") > count(lines, "#"):
		err = b.readDigits(lines)
	default:
		err = b.readHashes(lines)
	}
	if err == nil {
		err = b.finish()
	}
	if err != nil {
		return nil, err
	}
	return &b.Maze, nil
}

func count(lines []line, part string) (n int) {
	for _, l := range lines {
		n += strings.Count(l.text, part)
	}
	return n
}
