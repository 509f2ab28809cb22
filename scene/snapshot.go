package scene

import (
	"bytes"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"iter"
	"slices"
	"strings"

	"github.com/mote-engine/mote"
	"github.com/mote-engine/mote/internal/convert"
	"github.com/mote-engine/mote/internal/format/snapfile"
	"github.com/mote-engine/mote/internal/format/yamltree"
	"github.com/mote-engine/mote/render/view"
)

// savedScene is what a scene adds to a snapshot. Its keys are part of the file format.
type savedScene struct {
	Source      string    `key:"source"`
	Title       string    `key:"title"`
	Description string    `key:"description"`
	Duration    float64   `key:"duration"`
	View        view.View `key:"view"`
	Assets      assets    `key:"assets"`
}

func (s *savedScene) section() snapfile.Section {
	return snapfile.Section{Name: "scene", Optional: true, Value: s}
}

// Save writes a world that was built from the scene as a .mote file, which [Load] resumes.
// The file needs no other: it holds the scene's text, view and duration, and the files that
// it names. Those are read at the first Save, and kept in s.
func (s *Scene) Save(out io.Writer, world *mote.World) error {
	if err := s.gatherAssets(world); err != nil {
		return err
	}
	var state mote.Snapshot
	world.Save(&state)
	file, err := state.MarshalBinary()
	if err != nil {
		return err
	}
	saved := savedScene{s.Source(), s.Title, s.Description, s.Duration, s.View, s.assets}
	_, err = out.Write(snapfile.Append(file, saved.section()))
	return err
}

// Source returns the text that the scene was read from, with its overrides written in.
// For a snapshot, it is that of the scene that was saved. Changes to fields are not in it.
func (s *Scene) Source() string {
	text := s.text
	if len(s.overrides) == 0 {
		return text
	}
	for _, override := range s.overrides {
		path, value, _ := strings.Cut(override, "=")
		if node := yamltree.ParseQuietly(value); node != nil {
			if edited, err := yamltree.Edit(text, strings.Split(strings.TrimSpace(path), "."), node); err == nil {
				text = edited
			}
		}
	}
	// Editing keeps comments and layout, but cannot express every override.
	want, _ := s.source.MarshalJSON()
	if edited := yamltree.ParseQuietly(text); edited != nil {
		if got, _ := edited.MarshalJSON(); bytes.Equal(got, want) {
			return text
		}
	}
	return string(want) + "\n"
}

func isSnapshot(name string, data []byte) bool {
	return snapfile.Is(data) || strings.HasSuffix(strings.ToLower(name), ".mote")
}

// readRest goes on past the limit of scene files, if what was read begins a snapshot or another kind that may be larger.
func readRest(file fs.File, name string, begun []byte) ([]byte, error) {
	size := snapfile.Size(begun)
	if !snapfile.Is(begun) {
		size = int64(convert.Limit(name, begun))
	}
	if size < int64(len(begun)) {
		return begun, nil
	}
	all := bytes.NewBuffer(begun)
	if info, err := file.Stat(); err == nil { // the header alone may lie
		all.Grow(max(int(min(size, info.Size()))-len(begun), 0) + bytes.MinRead)
	}
	_, err := all.ReadFrom(io.LimitReader(file, size-int64(len(begun))+1))
	return all.Bytes(), err
}

func parseSnapshot(name string, data []byte, overrides []string) (*Scene, error) {
	state, saved := new(mote.Snapshot), savedScene{}
	err := state.UnmarshalBinary(data)
	if err == nil {
		err = snapfile.Read(data, saved.section(), "world")
	}
	if err != nil {
		return nil, &Error{File: name, Problem: err.Error()}
	}
	s := &Scene{
		Version: formatVersion, Title: saved.Title, Description: saved.Description, Duration: saved.Duration, View: saved.View,
		text: saved.Source, assets: saved.Assets, state: state, stateName: name,
	}
	s.Files = saved.Assets
	world, err := s.resume()
	if err != nil {
		return nil, err
	}
	s.Config, s.Materials = world.Config(), world.Materials()
	s.Threads, s.Kernel = 0, ""
	s.Colliders, s.Forces, s.Emitters, s.Zones = given(world.Colliders()), given(world.Forces()), given(world.Emitters()), given(world.Zones())
	s.Bodies, s.Joints = given(world.Bodies()), given(world.Joints())
	if err := s.overrideSnapshot(overrides); err != nil {
		return nil, err
	}
	return s, nil
}

func given[Handle, Part any](all iter.Seq2[Handle, Part]) (parts []Part) {
	for _, part := range all {
		parts = append(parts, part)
	}
	return parts
}

// resume builds the world of a snapshot.
func (s *Scene) resume() (*mote.World, error) {
	world, err := mote.NewWorld(mote.Config{Threads: s.Threads, Kernel: s.Kernel, Files: s.Files})
	if err == nil {
		err = world.Restore(s.state)
	}
	if err != nil {
		return nil, &Error{File: s.stateName, Problem: err.Error()}
	}
	b := &builder{faults: &faults{file: s.stateName}, scene: s, world: world}
	b.checkDuration()
	b.blame(s.View.Check(world.Config().Dimensions), "view")
	if err := b.err(); err != nil {
		return nil, err
	}
	return world, nil
}

// overrideSnapshot applies the overrides that leave the physics alone, and refuses the others.
func (s *Scene) overrideSnapshot(overrides []string) error {
	var keys []string
	var refused []error
	for _, override := range overrides {
		key := strings.TrimSpace(override[:strings.IndexAny(override+"=", ".=")])
		if keys = append(keys, key); !slices.Contains([]string{"duration", "view", "title", "description"}, key) {
			refused = append(refused, &Error{
				File: fmt.Sprintf("--set %.80s", override),
				Problem: "a snapshot continues the world that was saved, so only duration, view, title and description can be set; " +
					"to change anything else, run its scene from the start",
			})
		}
	}
	if len(refused) > 0 || len(overrides) == 0 {
		return errors.Join(refused...)
	}
	text := s.text
	if text == "" || isSnapshot("", []byte(text)) {
		text = fmt.Sprint("dimensions: ", s.Dimensions)
	}
	edited, err := Parse(s.stateName+" (its scene)", []byte(text), s.assets, overrides...)
	if err != nil {
		return err
	}
	for _, key := range keys {
		switch key {
		case "duration":
			s.Duration = edited.Duration
		case "view":
			s.View = edited.View
		case "title":
			s.Title = edited.Title
		default:
			s.Description = edited.Description
		}
	}
	if s.text != "" {
		s.text = edited.Source()
	}
	return nil
}
