package session

import (
	"errors"
	"fmt"
	"io/fs"
	"sync"

	"github.com/mote-engine/mote/internal/studio/scenefile"
	"github.com/mote-engine/mote/internal/tree"
	"github.com/mote-engine/mote/scene"
)

// A draft is the text that the page is editing, which may have faults.
type draft struct {
	open, isFile bool
	text         string
	assets       fs.FS
	// snapshot runs instead of the text, as long as that is its own.
	snapshot *scene.Scene
}

var (
	errNotOpen = errors.New("no scene is open")
	errTooLong = fmt.Errorf("the text is longer than the studio's limit of %d MiB; put long lists of particles in a CSV file", scenefile.MaxSize>>20)
)

var cards = sync.OnceValue(func() (all []card) {
	for _, name := range scene.Builtins() {
		text, _ := scene.Builtin(name)
		if s, err := scene.Parse(name, text, scenefile.NoAssets); err == nil {
			all = append(all, card{name, s.Title, s.Description, max(s.Dimensions, 2)})
		}
	}
	return all
})

func (s *session) hello() hello {
	h := hello{Scenes: cards(), Schema: scene.Schema(), Start: s.Start, Limit: scenefile.MaxSize}
	if s.File != nil {
		h.File = s.File.Name()
	}
	return h
}

func (s *session) close() { s.draft, s.sim, s.viewer = draft{}, nil, viewer{} }

// open opens a built-in scene or the file. A page that has edited it already gives its text.
func (s *session) open(name string, text *string) (*document, error) {
	s.close()
	var source *scenefile.Content
	if name == "" && s.File != nil {
		content, err := s.File.Read()
		if err != nil && text == nil {
			return nil, err
		} else if err == nil {
			source = &content
		}
		s.draft = draft{open: true, isFile: true, text: content.Text, assets: s.File.Assets(), snapshot: s.File.Snapshot()}
	} else {
		data, err := scene.Builtin(name)
		if err != nil {
			return nil, err
		}
		source = &scenefile.Content{Text: string(data)}
		s.draft = draft{open: true, text: source.Text, assets: scenefile.NoAssets}
	}
	if text != nil {
		s.draft.text = *text
	}
	d := s.apply()
	d.Source = source
	return d, nil
}

func (s *session) retype(text *string) (*document, error) {
	if !s.draft.open || text == nil {
		return nil, errNotOpen
	}
	s.draft.text = *text
	return s.apply(), nil
}

// edit makes all the edits, or none.
func (s *session) edit(edits []edit, drag bool) (*document, error) {
	const maxEdits = 100
	if !s.draft.open {
		return nil, errNotOpen
	} else if len(edits) > maxEdits {
		return nil, fmt.Errorf("more than %d edits at once", maxEdits)
	}
	text := s.draft.text
	for _, e := range edits {
		value := tree.ParseQuietly(`{"value": ` + string(e.Value) + "}").Child("value")
		if value == nil {
			return nil, errors.New("an edit has no value that a scene can hold")
		} else if value.Kind == tree.Empty {
			value = nil
		}
		var err error
		if text, err = tree.Edit(text, e.Path, value); err != nil {
			return nil, err
		} else if len(text) > scenefile.MaxSize {
			return nil, errTooLong
		}
	}
	if sim := s.sim; sim != nil {
		sim.dragging = drag && s.speed > 0 // a sweep needs a step to happen in
		defer func() { sim.dragging = false }()
	}
	return s.retype(&text)
}

// apply runs the draft. If it has faults, the scene that was running carries on.
func (s *session) apply() *document {
	next, err := s.draft.parse()
	if err == nil {
		// A snapshot's world may have come far from its text, so it is never edited as it runs.
		if next.Threads = s.Threads; s.sim == nil || next == s.draft.snapshot || s.sim.scene == s.draft.snapshot || !s.sim.become(next) {
			err = s.start(newSimulation(s.ctx, next, nil))
		}
	}
	s.viewer.stale = true
	d := &document{Text: s.draft.text, Values: tree.ParseQuietly(s.draft.text)}
	d.Faults = appendFaults([]fault{}, err, d.Values)
	if s.sim != nil {
		d.Running = describe(s.sim.scene)
	}
	return d
}

func (d *draft) parse() (*scene.Scene, error) {
	if d.snapshot != nil && d.text == d.snapshot.Source() {
		return d.snapshot, nil
	}
	return scene.Parse("", []byte(d.text), d.assets)
}

func (s *session) restart() error { return s.start(newSimulation(s.ctx, s.sim.scene, s.sim.artist)) }

func (s *session) start(sim *simulation, err error) error {
	if err == nil {
		s.sim = sim
		s.runs++
	}
	return err
}

// saved answers a save: with what the file holds now, whether or not that is the page's text.
type saved struct {
	scenefile.Content
	Conflict bool `json:"conflict"`
}

func (s *session) save(text *string, version string) (result saved, err error) {
	if !s.draft.isFile || text == nil {
		return result, errors.New("only the file that the studio was started on can be saved; download this scene instead")
	}
	if result.Content, err = s.File.Save(*text, version); errors.Is(err, scenefile.ErrChanged) {
		result.Conflict = true
		result.Content, err = s.File.Read()
	}
	return result, err
}

func (s *session) reportDisk() {
	if !s.draft.isFile {
		return
	}
	if content, err := s.File.Read(); err != nil {
		s.out.send(reply{Type: "disk", Error: err.Error()}, nil)
	} else {
		s.out.send(reply{Type: "disk", Body: content}, nil)
	}
}
