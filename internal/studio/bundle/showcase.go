package bundle

import (
	"fmt"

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

colliders:
  - mesh: {file: %q}
`

// showMesh returns a scene in which a mesh is the collider.
func showMesh(name string, data []byte) (*Bundle, error) {
	return &Bundle{Name: Stem(name) + ".yaml", Text: fmt.Sprintf(meshScene, Stem(name), name), Files: Files{name: data}}, nil
}
