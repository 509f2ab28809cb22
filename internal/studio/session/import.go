package session

import (
	"bytes"
	"fmt"
	"io/fs"
	"maps"
	"slices"

	"github.com/mote-engine/mote/internal/fmath"
	"github.com/mote-engine/mote/internal/picture"
	"github.com/mote-engine/mote/internal/studio/bundle"
)

// imported is what some files were: a scene of their own, or assets of the open one.
type imported struct {
	Scene  *bundle.Bundle `json:"scene"`
	Assets []asset        `json:"assets"`
}

type asset struct {
	// Given is the name that the file came under, and Name the one that the scene is to know it by.
	Given string      `json:"given"`
	Name  string      `json:"name"`
	Kind  bundle.Kind `json:"kind"`
	// Wanted is set if the text names it already.
	Wanted bool `json:"wanted"`
	// Fit is set for a mesh that would be far too large or too small to see, or out of sight.
	Fit *fit `json:"fit"`
}

// A fit is the keys that bring a mesh into the picture.
type fit struct {
	Scale  string    `json:"scale"`
	Offset [3]string `json:"offset"`
}

// fitMesh returns nil for a mesh that suits the scene as it is.
func (sim *simulation) fitMesh(box fmath.Box) *fit {
	if sim.home == nil {
		return nil
	}
	height, center := float64(sim.home.Height)/sim.home.Scale, fmath.Vec(vec(sim.home.Center))
	if size := box.Size().Len(); size > height/20 && size < 3*height && box.Center().Sub(center).Len() < height+size/2 {
		return nil
	}
	scale := bundle.ScaleToFit(box, height/2)
	f := &fit{Scale: fmt.Sprint(scale)}
	for axis := range f.Offset {
		f.Offset[axis] = fmt.Sprintf("%.5g", center.Axis(axis)-scale*box.Center().Axis(axis))
	}
	return f
}

func (s *session) importFiles(r *request) (imported, error) {
	if err := r.Files.Check(); err != nil {
		return imported{}, err
	}
	if r.Into {
		if assets := s.asAssets(r.Text, r.Files); assets != nil {
			return imported{Assets: assets}, s.attach(assets, r.Files)
		}
	}
	opened, err := bundle.Open(r.Files)
	return imported{Scene: opened}, err
}

// attachAll attaches files that were chosen for a key of the scene, whatever they are.
func (s *session) attachAll(files bundle.Files) (imported, error) {
	var assets []asset
	for _, name := range files.Names() {
		assets = append(assets, asset{Given: name, Name: name, Kind: bundle.KindOf(name, files[name])})
	}
	return imported{Assets: assets}, s.attach(assets, files)
}

// asAssets returns nil unless the open scene can use every one of the files.
func (s *session) asAssets(text string, files bundle.Files) (assets []asset) {
	_, missing, _ := s.source().Needs(text)
	deep := s.sim != nil && s.sim.world.Config().Dimensions == 3
	for _, name := range files.Names() {
		a := asset{Given: name, Name: name, Kind: bundle.KindOf(name, files[name])}
		a.Wanted = slices.ContainsFunc(missing, func(wanted string) bool { return bundle.Base(wanted) == name })
		if !a.Wanted && a.Kind != bundle.Texture && a.Kind != bundle.Table && (a.Kind != bundle.Mesh || !deep) {
			return nil
		}
		assets = append(assets, a)
	}
	return assets
}

// attach lets the scene read the files, and names each so that it hides no other.
func (s *session) attach(assets []asset, files bundle.Files) error {
	source := *s.source()
	source.Memory = maps.Clone(source.Memory)
	for i, a := range assets {
		if a.Kind == bundle.Texture {
			if _, err := new(picture.Reader).Read(files, a.Given); err != nil {
				return err
			}
		}
		if a.Kind == bundle.Mesh && s.sim != nil {
			box, err := bundle.MeshBounds(a.Given, files[a.Given])
			if err != nil {
				return err
			}
			assets[i].Fit = s.sim.fitMesh(box)
		}
		if held, err := fs.ReadFile(&source, a.Given); err == nil && !bytes.Equal(held, files[a.Given]) {
			assets[i].Name = bundle.FreeName(&source, a.Given)
		}
		source.Memory[assets[i].Name] = files[a.Given]
	}
	if err := source.Memory.Check(); err != nil {
		return err
	}
	s.source().Memory = source.Memory
	return nil
}
