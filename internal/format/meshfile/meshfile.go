// Package meshfile reads triangles from STL files, in text or binary, and from OBJ files.
package meshfile

import (
	"bytes"
	"encoding/binary"
	"errors"
	"fmt"
	"math"
	"regexp"
	"strconv"
	"strings"

	"github.com/mote-engine/mote/internal/fmath"
	"github.com/mote-engine/mote/internal/format/plaintext"
)

// The limits of a mesh. An STL file in text takes about 250 bytes a triangle.
const (
	MaxTriangles = 2_000_000
	MaxVertices  = 3 * MaxTriangles
	MaxBytes     = 512 << 20
	maxMagnitude = 1e15
)

// Mesh is vertices, and three indices of them for each triangle.
type Mesh struct {
	Vertices []fmath.Vec
	Indices  []int

	known map[fmath.Vec]int // the indices of an STL file's vertices, which it repeats
	work  int
}

// A binary STL file is a header, a count, and for each triangle a normal, three vertices and two spare bytes.
const (
	headerSize   = 80
	triangleSize = 50
)

var (
	textSTL = regexp.MustCompile(`(?im)\A\s*solid\b|^\s*facet\s`)

	errTooMany = fmt.Errorf("has more than %d triangles or %d vertices, the limits; simplify it", MaxTriangles, MaxVertices)
)

// Parse reads a file in any of the forms, which it tells apart by their content.
func Parse(data []byte) (*Mesh, error) {
	const headSize = 4096
	m := &Mesh{known: map[fmath.Vec]int{}}
	head := plaintext.Decode(data[:min(len(data), headSize)])
	var err error
	switch {
	case claimedSize(data) == int64(len(data)) || strings.Contains(head, "\x00"): // a binary file may begin with "solid" too
		err = m.readBinary(data)
	case textSTL.MatchString(head):
		err = m.readSTL(plaintext.Decode(data))
	default:
		err = m.readOBJ(plaintext.Decode(data))
	}
	if err == nil && len(m.Indices) == 0 {
		err = errors.New("has no faces; give an STL or OBJ file with triangles or polygons")
	}
	m.known = nil
	return m, err
}

// claimedSize returns the size that data should have, if it is a binary STL file.
func claimedSize(data []byte) int64 {
	size := int64(headerSize + 4)
	if int64(len(data)) >= size {
		size += triangleSize * int64(binary.LittleEndian.Uint32(data[headerSize:]))
	}
	return size
}

func (m *Mesh) readBinary(data []byte) error {
	size := claimedSize(data)
	count := (size - headerSize) / triangleSize
	switch {
	case size > int64(len(data)):
		return fmt.Errorf("is truncated, or is not an STL or OBJ file: as binary STL it claims %d triangles, and has room for %d; export it again",
			count, max(len(data)-headerSize-4, 0)/triangleSize)
	case len(bytes.Trim(data[size:], "\x00\r\n \x1a")) >= triangleSize:
		return fmt.Errorf("is damaged, or is not an STL or OBJ file: as binary STL it claims %d triangles, and goes on after them; export it again", count)
	case count > MaxTriangles:
		return errTooMany
	}
	for i := range int(count) {
		corners := data[headerSize+4+i*triangleSize+12:]
		coordinate := func(k int) float64 { return float64(math.Float32frombits(binary.LittleEndian.Uint32(corners[4*k:]))) }
		for k := 0; k < 9; k += 3 {
			p := fmath.Vec{X: coordinate(k), Y: coordinate(k + 1), Z: coordinate(k + 2)}
			if size := p.Abs(); !(size.X <= maxMagnitude && size.Y <= maxMagnitude && size.Z <= maxMagnitude) {
				return fmt.Errorf("triangle %d has the vertex [%g, %g, %g]; coordinates must be numbers from -%g to %[5]g", i+1, p.X, p.Y, p.Z, maxMagnitude)
			}
			m.Indices = append(m.Indices, m.indexOf(p))
		}
	}
	return nil
}

func (m *Mesh) indexOf(p fmath.Vec) int {
	index, found := m.known[p]
	if !found {
		index = len(m.Vertices)
		m.known[p] = index
		m.Vertices = append(m.Vertices, p)
	}
	return index
}

// eachLine calls read with the first word of each line, in lower case, and the rest. Its error gets the line's number.
func eachLine(text string, read func(keyword, rest string) error) error {
	for number := 1; text != ""; number++ {
		end := strings.IndexAny(text, "\r\n")
		if end < 0 {
			end = len(text)
		}
		keyword, rest := firstWord(text[:end])
		if err := read(strings.ToLower(keyword), rest); err != nil {
			return fmt.Errorf("line %d: %w", number, err)
		}
		text = strings.TrimPrefix(strings.TrimPrefix(text[end:], "\r"), "\n")
	}
	return nil
}

func firstWord(text string) (word, rest string) {
	text = strings.TrimSpace(text)
	if end := strings.IndexAny(text, " \t\u00a0"); end >= 0 {
		return text[:end], text[end:]
	}
	return text, ""
}

// parseVertex reads three coordinates. What follows them, such as a colour, is ignored.
func parseVertex(text string) (p fmath.Vec, err error) {
	for axis := range 3 {
		var word string
		word, text = firstWord(text)
		// Exporters that follow the system's language write a decimal comma.
		value, err := strconv.ParseFloat(strings.Replace(word, ",", ".", 1), 64)
		if word == "" {
			return p, errors.New("a vertex needs three coordinates; the file may be truncated")
		}
		if err != nil || !(math.Abs(value) <= maxMagnitude) {
			return p, fmt.Errorf("%.40q is not a number from -%g to %[2]g", word, maxMagnitude)
		}
		p = p.WithAxis(axis, value)
	}
	return p, nil
}

func (m *Mesh) readSTL(text string) error {
	var face []int
	ended := false
	err := eachLine(text, func(keyword, rest string) error {
		switch keyword {
		case "solid", "facet":
			ended = false
		case "endsolid", "end":
			ended = true
		case "vertex":
			p, err := parseVertex(rest)
			face = append(face, m.indexOf(p))
			if len(face) > maxCorners {
				return errCorners
			}
			return err
		case "endloop", "endfacet":
			if len(face) == 0 {
				return nil
			}
			err := m.addFace(face)
			face = face[:0]
			return err
		}
		return nil
	})
	if err == nil && (!ended || len(face) > 0) {
		return errors.New("is truncated: it does not end with endsolid; export it again")
	}
	return err
}
