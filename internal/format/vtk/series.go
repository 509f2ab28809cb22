// Package vtk writes particles, walls, bonds and bodies as a series of VTK files, which ParaView reads.
package vtk

import (
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"

	"github.com/mote-engine/mote"
	"github.com/mote-engine/mote/internal/atomicfile"
	"github.com/mote-engine/mote/internal/fmath"
	"github.com/mote-engine/mote/internal/format/roster"
)

// Series is a .pvd file and the folder of steps that it lists. The folder's final name ends in a digest
// of its content, so an earlier series stays whole until the new .pvd replaces it, in one rename.
type Series struct {
	world  *mote.World
	only   []mote.MaterialName
	roster roster.Roster
	walls  *walls
	index  index
	folder *folder
	// begun says that the folder is there, and holds no other steps than the series'.
	begun     bool
	published bool
}

// A Mark describes the first steps of a series. Snapshots hold it under its keys.
type Mark struct {
	Files  int    `key:"files"`
	Digest uint32 `key:"digest"`
	// Stage is what planes are cut to, and Pose a digest of where the walls were at the last step.
	Stage fmath.Box `key:"stage"`
	Pose  uint64    `key:"pose"`
}

// Create starts a series of world's particles: those of the materials in only, or all if it is empty.
// Call Discard, usually deferred, to clean up.
func Create(path string, world *mote.World, only []mote.MaterialName) (*Series, error) {
	if atomicfile.IsStream(path) {
		return nil, fmt.Errorf("cannot write %s: a VTK series is many files, and cannot go to a pipe or a device; use .xyz or .csv", path)
	}
	trial, err := atomicfile.Create(path)
	if err != nil {
		return nil, err
	}
	trial.Discard()
	x := index(path)
	return &Series{world: world, only: only, index: x, folder: &folder{path: x.folder(unfinished)}}, nil
}

// Continue opens the series at path, to write on from a mark. Its error may be [atomicfile.ErrDiffers].
func Continue(path string, world *mote.World, only []mote.MaterialName, mark Mark) (*Series, error) {
	s, err := Create(path, world, only)
	if err != nil {
		return nil, err
	}
	for _, candidate := range s.index.folders() {
		found, err := readFolder(candidate, mark.Files)
		if err != nil || found.digest != digest(mark.Digest) {
			continue
		}
		s.folder = found
		s.published = true
		s.walls = newWalls(world, mark.Stage)
		s.walls.pose = mark.Pose
		return s, nil
	}
	return nil, atomicfile.ErrDiffers
}

// begin clears away the steps that an earlier run left. It waits for the first
// writing, so that a command which is refused changes nothing.
func (s *Series) begin() error {
	if s.begun {
		return nil
	}
	s.begun = true
	if s.published {
		if err := s.Publish(); err != nil {
			return err
		}
	} else if err := os.Mkdir(s.folder.path, 0o777); err != nil && !errors.Is(err, fs.ErrExist) {
		return s.describe(err)
	}
	return s.describe(s.folder.removeSurplus())
}

// Record adds the world's present step.
func (s *Series) Record() error {
	if err := s.begin(); err != nil {
		return err
	}
	s.roster.Take(s.world, s.only)
	step := s.world.Steps()
	err := s.folder.add(stepFile{particlesPart, step}, func(out io.Writer) error { return writeParticles(out, &s.roster) })
	if err != nil {
		return s.describe(err)
	}
	first := s.walls == nil
	if first {
		low, high := s.roster.Extent(s.world)
		s.walls = newWalls(s.world, fmath.Box{Min: fmath.Vec(low), Max: fmath.Vec(high)})
	}
	moved := s.walls.follow(s.world)
	if s.walls.exist() && (first || moved) {
		err = s.folder.add(stepFile{wallsPart, step}, s.walls.write)
	}
	if bonds := listBonds(s.world, s.only); err == nil && len(bonds) > 0 {
		err = s.folder.add(stepFile{bondsPart, step}, func(out io.Writer) error { return writeBonds(out, bonds) })
	}
	if bodies := listBodies(s.world); err == nil && len(bodies) > 0 {
		err = s.folder.add(stepFile{bodiesPart, step}, func(out io.Writer) error { return writeBodies(out, bodies, s.walls.dims) })
	}
	return s.describe(err)
}

// Sync puts the steps so far, of which there is at least one, on the disk, and returns their mark.
func (s *Series) Sync() Mark {
	atomicfile.SyncFolder(s.folder.pathOf(s.folder.files[0]))
	return Mark{Files: len(s.folder.files), Digest: uint32(s.folder.digest), Stage: s.walls.stage, Pose: s.walls.pose}
}

// IsPublished reports whether the series has taken its place.
func (s *Series) IsPublished() bool { return s.published }

// Publish lists the steps so far, in place of any earlier series. Discard then leaves them.
func (s *Series) Publish() error {
	if err := s.index.write(s.folder, s.world.Config().Step); err != nil {
		return err
	}
	s.published = true
	return nil
}

// Commit ends the series, in its place.
func (s *Series) Commit() error {
	if err := s.begin(); err != nil {
		return err
	}
	if err := s.folder.moveTo(s.index.folder(fmt.Sprintf("%08x", uint32(s.folder.digest)))); err != nil {
		return s.describe(err)
	}
	s.published = true // the folder may be one that the earlier index lists
	return s.Publish()
}

// CommitAs ends a series that is not published, under another name.
func (s *Series) CommitAs(path string) error {
	s.index = index(path)
	return s.Commit()
}

// Discard leaves the destination as it was, or as it was last published.
func (s *Series) Discard() {
	if s.begun && !s.published {
		removeFolder(s.folder.path)
	}
}

// describe names the series in err, instead of one of its files.
func (s *Series) describe(err error) error {
	if err == nil {
		return nil
	}
	if pathErr, ok := errors.AsType[*fs.PathError](err); ok {
		err = pathErr.Err
	}
	return fmt.Errorf("cannot write the steps of %s: %w", s.index, err)
}
