package scene

import (
	"bytes"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"path"
	"slices"
	"strings"
	"time"

	"github.com/mote-engine/mote"
)

// assets are the files that a scene names, under those names. Unlike most file systems, it allows any.
type assets []asset

type asset struct {
	Name string `key:"name"`
	Data []byte `key:"data"`
}

const (
	maxTextureSize = 128 << 20
	// maxDataSize is for the files that only starting the scene again needs. Larger ones are left out.
	maxDataSize = 64 << 20
)

// gatherAssets reads the files that s.assets still lacks.
func (s *Scene) gatherAssets(world *mote.World) error {
	var textures []string
	for _, m := range world.Materials() {
		textures = append(textures, m.Texture)
	}
	for _, b := range world.Bodies() {
		textures = append(textures, b.Texture)
	}
	for _, name := range textures {
		if err := s.gather(world.Config().Files, name, maxTextureSize); err != nil {
			return fmt.Errorf("the texture %q cannot go in the snapshot: %w", name, err)
		}
	}
	for _, name := range s.dataFiles() {
		_ = s.gather(s.Files, name, maxDataSize) // the world holds what came of it
	}
	return nil
}

// dataFiles returns the names of the scene's particle, grid and mesh files.
func (s *Scene) dataFiles() (names []string) {
	add := func(shape mote.Shape) {
		switch shape := shape.(type) {
		case mote.Grid:
			names = append(names, shape.File)
		case mote.Mesh:
			names = append(names, shape.File)
		}
	}
	for i := range s.Particles {
		names = append(names, s.Particles[i].File)
		add(s.Particles[i].In)
	}
	for i := range s.Colliders {
		add(s.Colliders[i].Shape)
	}
	for i := range s.Forces {
		if add(s.Forces[i].In); s.Forces[i].Follow != nil {
			add(s.Forces[i].Follow.Grid)
		}
	}
	for i := range s.Emitters {
		add(s.Emitters[i].In)
	}
	for i := range s.Zones {
		add(s.Zones[i].In)
	}
	return names
}

func (s *Scene) gather(files fs.FS, name string, limit int64) error {
	if name == "" || s.assets.find(name) != nil {
		return nil
	}
	if files == nil {
		files = osFiles(".")
	}
	if !strings.Contains(name, "..") { // cleaning would cancel it against a link
		name = path.Clean(name)
	}
	if info, err := fs.Stat(files, name); err != nil {
		return err
	} else if !info.Mode().IsRegular() || info.Size() > limit {
		return fmt.Errorf("it is not an ordinary file of at most %d MiB", limit>>20)
	}
	file, err := files.Open(name)
	if err != nil {
		return err
	}
	data, err := io.ReadAll(io.LimitReader(file, limit))
	if err = errors.Join(err, file.Close()); err == nil {
		s.assets = append(slices.Clip(s.assets), asset{path.Clean(name), data})
	}
	return err
}

func (all assets) find(name string) *asset {
	name = path.Clean(name)
	if i := slices.IndexFunc(all, func(a asset) bool { return a.Name == name }); i >= 0 {
		return &all[i]
	}
	return nil
}

func (all assets) Open(name string) (fs.File, error) {
	a := all.find(name)
	if a == nil {
		return nil, &fs.PathError{Op: "open", Path: name, Err: fs.ErrNotExist}
	}
	return openAsset{bytes.NewReader(a.Data), a.Name}, nil
}

// An openAsset is its own fs.FileInfo.
type openAsset struct {
	*bytes.Reader
	path string
}

func (a openAsset) Stat() (fs.FileInfo, error) { return a, nil }
func (a openAsset) Name() string               { return path.Base(a.path) }
func (openAsset) Close() error                 { return nil }
func (openAsset) Mode() fs.FileMode            { return 0o444 }
func (openAsset) ModTime() time.Time           { return time.Time{} }
func (openAsset) IsDir() bool                  { return false }
func (openAsset) Sys() any                     { return nil }
