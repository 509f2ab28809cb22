package session

import (
	"errors"
	"fmt"
	"maps"

	"github.com/mote-engine/mote/internal/format/yamltree"
	"github.com/mote-engine/mote/internal/studio/bundle"
	"github.com/mote-engine/mote/scene"
)

// A document is what the session needs of the page's, besides the text.
type document struct {
	// files is what the scene can read. Its worlds share it, and so see the files that are added later.
	files *bundle.Source
	// ownsFile is set if it belongs to the session's File.
	ownsFile bool
	// snapshot runs instead of the text, as long as that is its own.
	snapshot *scene.Scene
	guarded  bool
}

func (s *session) close() {
	s.document = document{files: &bundle.Source{Memory: bundle.Files{}}}
	s.sim, s.viewer = nil, viewer{}
}

func (s *session) open(r *request) (*outcome, error) {
	s.close()
	if err := r.Files.Check(); err != nil {
		return nil, err
	}
	d := &s.document
	d.guarded = r.Guarded
	maps.Copy(d.files.Memory, r.Files)
	switch {
	case s.hasFile(r.File):
		d.ownsFile, d.snapshot = true, s.File.Snapshot()
	case r.Snapshot != "":
		var err error
		if d.snapshot, err = scene.Parse(r.Snapshot, r.Files[r.Snapshot], d.files); err != nil {
			return nil, err
		}
		delete(d.files.Memory, r.Snapshot)
		d.files.Folder = d.snapshot.Files
	}
	result := s.read(r.Text, r.Idle)
	if s.sim != nil && len(r.World) > 0 && s.sim.resume(r.World) != nil {
		return result, s.restart() // A checkpoint is only a convenience, and may be from another version.
	}
	return result, nil
}

// source returns what the scene can read. A file's own may change, when it is converted again.
func (s *session) source() *bundle.Source {
	if s.document.ownsFile {
		s.document.files.Folder = s.File.Assets()
	}
	return s.document.files
}

// edit makes all the edits, or none.
func (s *session) edit(r *request) (*outcome, error) {
	const maxEdits = 1000
	if len(r.Edits) > maxEdits {
		return nil, fmt.Errorf("more than %d edits at once", maxEdits)
	}
	text := r.Text
	for _, e := range r.Edits {
		value := yamltree.ParseQuietly(`{"value": ` + string(e.Value) + "}").Child("value")
		if value == nil {
			return nil, errors.New("an edit has no value that a scene can hold")
		} else if value.Kind == yamltree.Empty {
			value = nil
		}
		var err error
		if text, err = yamltree.Edit(text, e.Path, value); err != nil {
			return nil, err
		} else if len(text) > bundle.MaxText {
			return nil, bundle.ErrTextTooLong
		}
	}
	if sim := s.sim; sim != nil {
		sim.dragging = r.Drag && s.speed > 0 // A sweep needs a step to happen in.
		defer func() { sim.dragging = false }()
	}
	return s.read(text, r.Idle), nil
}

// read runs a text, unless idle. If it has faults, the scene that was running carries on.
func (s *session) read(text string, idle bool) *outcome {
	result := &outcome{Text: text, Values: yamltree.ParseQuietly(text), Faults: []fault{}}
	blank := result.Values != nil && result.Values.Kind == yamltree.Empty
	if blank {
		result.Values = &yamltree.Node{Kind: yamltree.Mapping}
	}
	if idle {
		return result
	}
	var next *scene.Scene
	var err error
	switch snapshot := s.document.snapshot; {
	case snapshot != nil && text == snapshot.Source():
		next = snapshot
	case blank:
		next, err = scene.Parse("", []byte("{}"), s.source())
	default:
		next, err = scene.Parse("", []byte(text), s.source())
	}
	if err == nil {
		err = s.run(next)
	}
	if err == nil {
		result.Warnings = next.Warnings()
	}
	s.viewer.stale = true
	result.Faults = appendFaults(result.Faults, err, result.Values)
	if s.sim != nil {
		result.Running = describe(s.sim.scene)
	}
	return result
}

// run changes the running world to that of a scene, or else starts it.
func (s *session) run(next *scene.Scene) error {
	next.Threads = s.Threads
	if s.document.guarded {
		if problem := guardScene(next); problem != "" {
			s.refuse(problem)
			return nil
		}
	}
	// A snapshot's world may have come far from its text, so it is never edited as it runs.
	if snapshot := s.document.snapshot; s.sim != nil && next != snapshot && s.sim.scene != snapshot && s.sim.applyLive(s.ctx, next) {
		return nil
	}
	err := s.start(next, nil)
	if s.document.guarded && passesGuardedCapacity(next, err) {
		s.refuse(tooManyParticles)
		return nil
	}
	return err
}

// start builds a scene's world. An earlier simulation of the same scene saves surveying it.
func (s *session) start(next *scene.Scene, earlier *simulation) error {
	sim, err := newSimulation(s.ctx, next, earlier)
	if err == nil {
		s.sim = sim
		s.runs++
	}
	return err
}
