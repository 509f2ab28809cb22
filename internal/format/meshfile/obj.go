package meshfile

import (
	"fmt"
	"strconv"
	"strings"
)

// readOBJ reads vertices and faces. Materials, normals, texture coordinates, groups and lines say nothing of the surface.
func (m *Mesh) readOBJ(text string) error {
	// A face may name a vertex that comes later, so faces are read in a second pass.
	err := eachStatement(text, func(keyword, rest string) error {
		if keyword != "v" {
			return nil
		}
		if len(m.Vertices) == MaxVertices {
			return errTooMany
		}
		p, err := parseVertex(rest)
		m.Vertices = append(m.Vertices, p)
		return err
	})
	if err != nil {
		return err
	}
	var face []int
	before := 0 // vertices
	return eachStatement(text, func(keyword, rest string) error {
		if keyword == "v" {
			before++
		}
		if keyword != "f" {
			return nil
		}
		face = face[:0]
		for corner := range strings.FieldsSeq(rest) {
			number, _, _ := strings.Cut(corner, "/")
			index, err := strconv.Atoi(number)
			if index < 0 {
				index += before + 1
			}
			if err != nil || index < 1 || index > len(m.Vertices) {
				return fmt.Errorf("the face names the vertex %.40q, and the file has %d; they count from 1", number, len(m.Vertices))
			}
			if len(face) == maxCorners {
				return errCorners
			}
			face = append(face, index-1)
		}
		return m.addFace(face)
	})
}

// eachStatement is eachLine without comments, and with a line that ends in a backslash joined to the next.
func eachStatement(text string, read func(keyword, rest string) error) error {
	var begun string // the keyword of a statement that goes on
	var joined strings.Builder
	return eachLine(text, func(keyword, rest string) error {
		if begun != "" {
			keyword, rest = begun, " "+keyword+rest
		}
		rest, _, _ = strings.Cut(rest, "#")
		rest, goesOn := strings.CutSuffix(rest, `\`)
		if goesOn && (keyword == "v" || keyword == "f") {
			begun = keyword
			joined.WriteString(rest)
			return nil
		}
		if begun != "" {
			rest = joined.String() + rest
			begun = ""
			joined.Reset()
		}
		return read(keyword, rest)
	})
}
