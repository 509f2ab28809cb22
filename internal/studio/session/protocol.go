package session

import (
	"encoding/json"

	"github.com/mote-engine/mote/internal/sketch"
	"github.com/mote-engine/mote/internal/studio/frame"
	"github.com/mote-engine/mote/internal/studio/scenefile"
	"github.com/mote-engine/mote/internal/tree"
)

// The messages, which web/types.d.ts repeats. The page sends JSON. It gets the length of
// a JSON reply as a little-endian uint32, that reply, and whatever bytes belong to it.

// A request is any message from the page. Type says which of the other fields count.
type request struct {
	Type string `json:"type"`
	// Serial, if not 0, is repeated in the one reply that answers it.
	Serial int `json:"serial"`

	Name    string          `json:"name"`    // open: a built-in scene, or "" for the file; export: a format; lesson
	Text    *string         `json:"text"`    // open, text, save
	Version string          `json:"version"` // save
	Edits   []edit          `json:"edits"`   // edit
	Drag    bool            `json:"drag"`    // edit: colliders sweep to their new places
	Speed   float64         `json:"speed"`   // play; 0 pauses
	Moment  int             `json:"moment"`  // seek
	Camera  sketch.Framing  `json:"camera"`  // frame, follow, export
	Pixel   *[2]float64     `json:"pixel"`   // follow; nil lets go
	Brush   brush           `json:"brush"`   // brush
	Input   json.RawMessage `json:"input"`   // lesson
}

// An edit sets the value at a path of the scene's text, or with null, removes it.
type edit struct {
	Path  []string        `json:"path"`
	Value json.RawMessage `json:"value"`
}

// A reply is any message to the page.
type reply struct {
	Type   string `json:"type"`
	Serial int    `json:"serial,omitempty"`
	// Error says why a request was refused, or the world stopped.
	Error string `json:"error,omitempty"`
	Body  any    `json:"body,omitempty"`
}

// hello is the first reply.
type hello struct {
	Scenes []card          `json:"scenes"`
	Schema json.RawMessage `json:"schema"`
	File   string          `json:"file"`
	Start  string          `json:"start"`
	Limit  int             `json:"limit"` // of a scene's text, in bytes
}

type card struct {
	Name        string `json:"name"`
	Title       string `json:"title"`
	Description string `json:"description"`
	Dimensions  int    `json:"dimensions"`
}

// A document is the scene's text, and what came of it.
type document struct {
	Text   string     `json:"text"`
	Values *tree.Node `json:"values"` // nil after a syntax error
	Faults []fault    `json:"faults"`
	// Running describes the last scene without faults, if there has been one.
	Running *running `json:"running"`
	// Source is the built-in scene or the file as it stands, when it is opened.
	Source *scenefile.Content `json:"source,omitempty"`
}

type fault struct {
	Line    int    `json:"line"`
	Column  int    `json:"column"`
	Key     string `json:"key"`
	Problem string `json:"problem"`
}

type running struct {
	Title       string   `json:"title"`
	Description string   `json:"description"`
	Dimensions  int      `json:"dimensions"`
	Materials   []string `json:"materials"`
	Parts       []part   `json:"parts"`
	Orbit       float64  `json:"orbit"`
	Bloom       float64  `json:"bloom"`
}

// A moment is one frame.
type moment struct {
	frame.Contents
	// Fresh tells the page to forget its styles. Run changes whenever the world starts again.
	Fresh     bool            `json:"fresh"`
	Run       int             `json:"run"`
	Home      *sketch.Framing `json:"home,omitempty"`
	Steps     int64           `json:"steps"`
	Time      float64         `json:"time"`
	Particles int             `json:"particles"`
	Measures  *measures       `json:"measures,omitempty"`
	Timeline  place           `json:"timeline"`
	Followed  *followed       `json:"followed"`
}
