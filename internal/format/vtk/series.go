// Package vtk writes particles and walls as a series of VTK files, which ParaView reads.
package vtk

import (
	"bufio"
	"encoding/xml"
	"fmt"
	"io"
	"strconv"
	"strings"

	"github.com/mote-engine/mote"
	"github.com/mote-engine/mote/internal/atomicfile"
	"github.com/mote-engine/mote/internal/fmath"
	"github.com/mote-engine/mote/internal/format/roster"
)

// Series is a .pvd file and the folder of steps that it lists. The folder's name ends in a digest of
// its content, so an earlier series stays whole until the new .pvd replaces it, in one rename.
type Series struct {
	world  *mote.World
	only   []mote.MaterialName
	roster roster.Roster
	walls  *walls
	index  *atomicfile.File
	folder *folder
	steps  []step
}

// A step is the files that show one instant. Steps share a file of walls until those move.
type step struct {
	time             float64
	particles, walls string
}

// Create starts a series of world's particles: those of the materials in only, or all if it is empty.
// Call Discard, usually deferred, to clean up.
func Create(path string, world *mote.World, only []mote.MaterialName) (*Series, error) {
	if atomicfile.IsStream(path) {
		return nil, fmt.Errorf("cannot write %s: a VTK series is many files, and cannot go to a pipe or a device; use .xyz or .csv", path)
	}
	index, err := atomicfile.Create(path)
	if err != nil {
		return nil, err
	}
	folder, err := newFolder(path)
	if err != nil {
		index.Discard()
		return nil, err
	}
	return &Series{world: world, only: only, index: index, folder: folder}, nil
}

// Record adds the world's present step.
func (s *Series) Record() error {
	s.roster.Take(s.world, s.only)
	name := func(part string) string { return fmt.Sprintf("%s_%06d.vtu", part, s.world.Steps()) }
	now := step{time: s.world.Time(), particles: name("particles")}
	err := s.folder.add(now.particles, func(out io.Writer) error { return writeParticles(out, &s.roster) })
	if err != nil {
		return err
	}
	if s.walls == nil {
		low, high := s.roster.Extent(s.world)
		s.walls = newWalls(s.world, fmath.Box{Min: fmath.Vec(low), Max: fmath.Vec(high)})
	} else {
		now.walls = s.steps[len(s.steps)-1].walls
	}
	if moved := s.walls.follow(s.world); s.walls.exist() && (moved || now.walls == "") {
		now.walls = name("walls")
		err = s.folder.add(now.walls, s.walls.write)
	}
	s.steps = append(s.steps, now)
	return err
}

// Flush writes the list of steps. Call it once, after the last.
func (s *Series) Flush() error {
	var folder strings.Builder
	_ = xml.EscapeText(&folder, []byte(s.folder.name()))
	out := bufio.NewWriter(s.index)
	fmt.Fprintln(out, `<?xml version="1.0"?>`+"\n"+`<VTKFile type="Collection" version="1.0" byte_order="LittleEndian">`+"\n<Collection>")
	for _, step := range s.steps {
		const entry = `<DataSet timestep="%s" part="%d" name="%s" file="%s/%s"/>` + "\n"
		time := strconv.FormatFloat(step.time, 'g', -1, 64)
		fmt.Fprintf(out, entry, time, 0, "particles", folder.String(), step.particles)
		if step.walls != "" {
			fmt.Fprintf(out, entry, time, 1, "walls", folder.String(), step.walls)
		}
	}
	fmt.Fprintln(out, "</Collection>\n</VTKFile>")
	return out.Flush()
}

// Commit puts the series in its place, and removes the steps of the one that it replaces.
func (s *Series) Commit() error {
	earlier := s.folder.listedEarlier()
	if err := s.folder.publish(); err != nil {
		return err
	}
	if err := s.index.Commit(); err != nil {
		return err
	}
	removeAll(earlier)
	return nil
}

// Discard leaves the destination as it was. After Commit it does nothing.
func (s *Series) Discard() {
	s.index.Discard()
	s.folder.discard()
}
