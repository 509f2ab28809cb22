// Package filekind tells what a user's file is, so that it goes to the right reader, or a command can say which other takes it.
package filekind

import (
	"bytes"
	"encoding/json"
	"path/filepath"
	"regexp"
	"strings"

	"github.com/mote-engine/mote/internal/format/mazetext"
	"github.com/mote-engine/mote/internal/format/plaintext"
	"github.com/mote-engine/mote/internal/format/snapfile"
)

// Kind is a kind of file.
type Kind uint8

// The kinds.
const (
	Unknown Kind = iota
	Scene
	Snapshot
	Effect
	TiledMap
	TiledPart // a tileset or a template
	LDtk
	Maze
	Particles
	Mesh
	Picture
	Trajectory
)

const opens = "'mote run', 'mote render' and 'mote studio' take it"

var descriptions = map[Kind]string{
	Scene:      "a scene; " + opens,
	Snapshot:   "a snapshot; " + opens,
	Effect:     "a particle effect; 'mote convert', " + opens,
	TiledMap:   "a Tiled map; 'mote convert', " + opens,
	TiledPart:  "a Tiled tileset or template; give 'mote convert' the map that uses it",
	LDtk:       "an LDtk project or level; 'mote convert', " + opens,
	Maze:       "a maze; 'mote maze' searches it, and 'mote convert' makes a scene of it",
	Particles:  "a table; for 'mote run' to start from it, name it in a scene, as in particles: [{material: NAME, file: FILE}]",
	Mesh:       "a mesh; for 'mote run' to use it, name it in a 3D scene, as in colliders: [{mesh: {file: FILE}}]",
	Picture:    "a picture or a video; for 'mote render' to draw with a picture, name it as a material's texture in a scene",
	Trajectory: "an output for OVITO or ParaView; 'mote run' resumes only the snapshot that --save writes",
}

// Advice says what a file of this kind is, and which command takes it. It is empty for Unknown.
func (k Kind) Advice() string {
	if k == Unknown {
		return ""
	}
	return "is " + descriptions[k]
}

// Opens reports whether a file of this kind is converted wherever a scene is expected.
func (k Kind) Opens() bool { return k == Effect || k == TiledMap || k == LDtk }

// definiteExtensions say what a file is, even if its content is too damaged to tell.
var definiteExtensions = map[string]Kind{
	".mote": Snapshot, ".pex": Effect, ".plist": Effect, ".tmx": TiledMap, ".tmj": TiledMap, ".ldtk": LDtk, ".ldtkl": LDtk,
	".tsx": TiledPart, ".tsj": TiledPart, ".tx": TiledPart, ".tj": TiledPart,
}

// likelyExtensions count only if the content is neither a scene's nor a maze's.
var likelyExtensions = map[string]Kind{
	".yaml": Scene, ".yml": Scene, ".json": Scene, ".maze": Maze, ".map": Maze, ".csv": Particles, ".tsv": Particles,
	".stl": Mesh, ".obj": Mesh, ".xyz": Trajectory, ".extxyz": Trajectory,
	".png": Picture, ".jpg": Picture, ".jpeg": Picture, ".gif": Picture, ".mp4": Picture,
}

// HeadSize is enough of a file to tell its kind by.
const HeadSize = 1 << 16

var (
	xmlPattern   = regexp.MustCompile(`\A<[^<]`)
	rootPattern  = regexp.MustCompile(`<(map|tileset|template|VTKFile)[\s>]`)
	tablePattern = regexp.MustCompile(`(?i)\b(x|step)\b`)
	scenePattern = regexp.MustCompile(`(?m)^[ \t{"']*[a-z_$]+["']?[ \t]*:`)
)

// Of tells a file's kind from its content, or its beginning, and from its name.
func Of(name string, data []byte) Kind {
	extension := strings.ToLower(filepath.Ext(name))
	head := strings.TrimSpace(plaintext.Decode(data[:min(len(data), HeadSize)]))
	kind := Unknown
	switch {
	case snapfile.Is(data):
		kind = Snapshot
	case bytes.HasPrefix(data, []byte("bplist0")):
		kind = Effect
	case xmlPattern.MatchString(head):
		kind = ofXML(head, definiteExtensions[extension])
	case strings.HasPrefix(head, "{"):
		kind = ofJSON(plaintext.Decode(data))
	}
	switch {
	case kind != Unknown:
		return kind
	case definiteExtensions[extension] != Unknown:
		return definiteExtensions[extension]
	case likelyExtensions[extension] == Scene, scenePattern.MatchString(head) && !strings.Contains(head, "\x00"):
		return Scene
	case likelyExtensions[extension] == Particles && !tablePattern.MatchString(head):
		return Maze
	case likelyExtensions[extension] == Unknown:
		if _, err := mazetext.Parse(plaintext.Decode(data)); err == nil {
			return Maze
		}
	}
	return likelyExtensions[extension]
}

func ofXML(head string, byName Kind) Kind {
	root := rootPattern.FindStringSubmatch(head)
	switch {
	case root == nil && byName != Unknown:
		return byName
	case root == nil:
		return Effect
	case root[1] == "map":
		return TiledMap
	case root[1] == "VTKFile":
		return Trajectory
	}
	return TiledPart
}

// ofJSON goes by the keys at the top, as far as they can be read.
func ofJSON(text string) (kind Kind) {
	decoder := json.NewDecoder(strings.NewReader(text))
	for _, err := decoder.Token(); err == nil && decoder.More(); {
		var key json.Token
		key, err = decoder.Token()
		switch key {
		case "__header__", "jsonVersion", "layerInstances":
			return LDtk
		case "compressionlevel", "nextobjectid", "renderorder", "orientation":
			return TiledMap
		case "tilewidth", "tilecount":
			kind = TiledPart
		}
		var value json.RawMessage
		if err == nil {
			err = decoder.Decode(&value)
		}
		switch {
		case key == "type" && string(value) == `"map"`:
			return TiledMap
		case key == "type" && (string(value) == `"tileset"` || string(value) == `"template"`):
			return TiledPart
		}
	}
	return kind
}
