package session

import (
	"encoding/json"

	"github.com/mote-engine/mote/internal/draw"
	"github.com/mote-engine/mote/internal/format/yamltree"
	"github.com/mote-engine/mote/internal/studio/bundle"
	"github.com/mote-engine/mote/internal/studio/frame"
)

// The messages, which web/types.d.ts repeats. The page sends JSON, with bytes in base64. It gets the
// length of a JSON reply as a little-endian uint32, that reply, and whatever bytes belong to it.
//
// The page owns the document. A request that concerns the text carries it, and the session keeps only the world.

// A request is any message from the page. Type says which of the other fields count.
type request struct {
	Type string `json:"type"`
	// Serial, if not 0, is repeated in the one reply that answers it.
	Serial int `json:"serial"`

	Name  string       `json:"name"`  // gather, download: the scene's file name; export: a format; lesson
	Text  string       `json:"text"`  // open, text, edit, save, gather, download, import
	Files bundle.Files `json:"files"` // open, save, import, attach
	// File is the id of the file that the document belongs to, if any.
	File     string `json:"file"`     // open, save
	Version  string `json:"version"`  // save
	Snapshot string `json:"snapshot"` // open: the one of Files that the scene resumes
	World    []byte `json:"world"`    // open: a checkpoint to go on from
	// Guarded holds a stranger's scene to the limits in guard.go.
	Guarded bool `json:"guarded"` // open
	// Idle has the text read, and the world left alone.
	Idle  bool   `json:"idle"`  // open, text, edit
	Edits []edit `json:"edits"` // edit
	Drag  bool   `json:"drag"`  // edit: colliders sweep to their new places
	Into  bool   `json:"into"`  // import: textures, meshes and tables go into the open scene

	Speed  float64      `json:"speed"`  // play; 0 pauses
	Moment int          `json:"moment"` // seek
	Steps  int64        `json:"steps"`  // reach
	Camera draw.Framing `json:"camera"` // frame, follow, pick, brush, export
	Ratio  float64      `json:"ratio"`  // frame: the screen's pixels in each of the camera's
	Pixel  *[2]float64  `json:"pixel"`  // follow, where nil lets go; pick
	Brush  brush        `json:"brush"`  // brush
	// Stroke numbers one press of a brush, so that it can be undone.
	Stroke int             `json:"stroke"` // brush, swap
	Input  json.RawMessage `json:"input"`  // lesson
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
	File  *FileState `json:"file"`
	Start string     `json:"start"`
}

// disk tells the page that the file may have changed.
type disk struct {
	File FileState `json:"file"`
}

// An outcome is the result of parsing and running a text.
type outcome struct {
	Text   string         `json:"text"`
	Values *yamltree.Node `json:"values"` // nil after a syntax error
	Faults []fault        `json:"faults"`
	// Warnings are those of a text without faults.
	Warnings []string `json:"warnings,omitempty"`
	// Running describes the last scene without faults, if there has been one.
	Running *running `json:"running"`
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
	Steps       int64    `json:"steps"` // of its duration
}

// picked holds indexes into the scene's lists, or -1.
type picked struct {
	Body     int `json:"body"`
	Collider int `json:"collider"`
}

type following struct {
	Found bool `json:"found"`
}

// A frameReply describes one frame.
type frameReply struct {
	frame.Contents
	// Fresh tells the page to forget its styles. Run changes whenever the world starts again.
	Fresh     bool             `json:"fresh"`
	Run       int              `json:"run"`
	Home      *draw.Framing    `json:"home,omitempty"`
	Steps     int64            `json:"steps"`
	Time      float64          `json:"time"`
	Particles int              `json:"particles"`
	Measures  *measures        `json:"measures,omitempty"`
	Timeline  timelinePosition `json:"timeline"`
	Followed  *followed        `json:"followed"`
}
