package bundle

import (
	"fmt"
	"strconv"

	"github.com/mote-engine/mote/internal/fmath"
	"github.com/mote-engine/mote/internal/format/meshfile"
	"github.com/mote-engine/mote/internal/picture"
)

const textureScene = `title: %q
gravity: [0, -9.81]

materials:
  sprite:
    kind: spark
    texture: %q
    size: {min: 0.3, max: 0.6}
    lifetime: 1.6
    opacity: [1, 1, 1, 0]

emitters:
  - {material: sprite, at: [0, 0], rate: 30, speed: {min: 6, max: 8}, direction: [0, 1], spread: 20, spin: {min: -3, max: 3}}

view: {center: [0, 1.6], height: 5}
`

// showTexture returns a fountain of a picture.
func showTexture(name string, data []byte) (*Bundle, error) {
	files := Files{name: data}
	if _, err := new(picture.Reader).Read(files, name); err != nil {
		return nil, err
	}
	return &Bundle{Name: Stem(name) + ".yaml", Text: fmt.Sprintf(textureScene, Stem(name), name), Files: files}, nil
}

const meshScene = `title: %q
dimensions: 3
gravity: [0, -9.81, 0]
view: {center: [0, %.3g, 0], height: 3.8}

materials:
  bead: {radius: 0.035, restitution: 0.3, friction: 0.4, rolling_friction: 0.2, lifetime: 8, color: {one_of: [gold, orange]}}

colliders:
  - plane: {normal: [0, 1, 0]}
  - mesh:
      file: %q
      scale: %v
      rotate: [%v, 0, 0]  # -90 suits a file whose z is up, and 0 one whose y is
      offset: [%.7g, %.7g, %.7g]

emitters:
  - material: bead
    in: {cylinder: {from: [0, %.3g, 0], to: [0, %.3g, 0], radius: 0.35}}
    rate: 120
`

// MeshBounds returns the box round a mesh file's vertices.
func MeshBounds(name string, data []byte) (fmath.Box, error) {
	mesh, err := meshfile.Parse(data)
	if err != nil {
		return fmath.Box{}, fmt.Errorf("%s: %w", name, err)
	}
	box := fmath.EmptyBox()
	for _, i := range mesh.Indices {
		box = box.Include(mesh.Vertices[i])
	}
	if !(box.Size().Len() > 0) {
		return box, fmt.Errorf("%s has no triangle with any area", name)
	}
	return box, nil
}

// ScaleToFit returns a factor of two digits that brings a box's longest side near to a length.
func ScaleToFit(box fmath.Box, length float64) float64 {
	size := box.Size()
	rounded, _ := strconv.ParseFloat(fmt.Sprintf("%.2g", length/max(size.X, size.Y, size.Z)), 64) // It reads whatever is written so.
	return rounded
}

// showMesh returns a scene that pours beads on a mesh, which it scales to about 2 and holds just above a floor.
func showMesh(name string, data []byte) (*Bundle, error) {
	const length, clearance = 2, 0.4
	box, err := MeshBounds(name, data)
	if err != nil {
		return nil, err
	}
	turn := 0
	if extension(name) == ".stl" { // Programs for CAD and printing write it with z up.
		turn = -90
		box = fmath.Box{Min: fmath.Vec{X: box.Min.X, Y: box.Min.Z, Z: -box.Max.Y}, Max: fmath.Vec{X: box.Max.X, Y: box.Max.Z, Z: -box.Min.Y}}
	}
	scale, middle := ScaleToFit(box, length), box.Center()
	top := clearance + scale*box.Size().Y
	text := fmt.Sprintf(meshScene, Stem(name), (top+0.6)/2, name, scale, turn,
		0-scale*middle.X, clearance-scale*box.Min.Y, 0-scale*middle.Z, top+0.5, top+0.7)
	return &Bundle{Name: Stem(name) + ".yaml", Text: text, Files: Files{name: data}}, nil
}
