// Package ldtk reads the solid parts of one level of an LDtk project.
package ldtk

import (
	"encoding/json"
	"errors"
	"fmt"
	"io/fs"
	"path"
	"slices"
	"strconv"
	"strings"

	"github.com/mote-engine/mote/internal/format/datafile"
	"github.com/mote-engine/mote/internal/format/level"
	"github.com/mote-engine/mote/internal/format/plaintext"
	"github.com/mote-engine/mote/internal/format/xmltree"
)

// MaxBytes is the size of the largest project or level. Auto-layers make real ones tens of megabytes.
const MaxBytes = 128 << 20

// Choice is what to read. Its zero value means the first level, with the layers whose names suggest that they are
// solid, and all their values.
type Choice struct {
	Level          string
	Layers, Values []string
}

// A document is a project, or one level in a file of its own.
type document struct {
	levelEntry
	Defs   definitions
	Levels list[levelEntry]
	Worlds list[struct {
		Identifier string
		Levels     list[levelEntry]
	}]
}

type levelEntry struct {
	Identifier      string
	PxWid, PxHei    float64
	ExternalRelPath string
	// LayerInstances is decoded only for the level that is chosen.
	LayerInstances json.RawMessage
}

// A list is a slice of limited length, since the two bytes {} can stand for a large struct.
type list[T any] []T

const maxItems = 2_000_000

func (l *list[T]) UnmarshalJSON(data []byte) error {
	var items []struct{} // which take no memory
	if json.Unmarshal(data, &items) == nil && len(items) > maxItems {
		return fmt.Errorf("a list has more than %d entries, the limit", maxItems)
	}
	return json.Unmarshal(data, (*[]T)(l))
}

// Read reads a project, or a level's own file. Files opens the levels that lie beside a project.
func Read(data []byte, files fs.FS, choice Choice) (*level.Level, error) {
	project, err := parse(data)
	if err != nil {
		return nil, err
	}
	entry, note, err := project.find(choice.Level)
	if err != nil {
		return nil, err
	}
	if name := entry.ExternalRelPath; name != "" && !entry.hasLayers() {
		own, err := parseFile(files, path.Clean(strings.ReplaceAll(name, `\`, "/")))
		if err != nil {
			return nil, fmt.Errorf("the level %.80q is in %.200q: %s", entry.Identifier, name, err.Error())
		}
		entry = &own.levelEntry
	}
	r := reader{defs: &project.Defs, values: choice.Values}
	r.Notes = []string{note}
	if err := r.read(entry, choice.Layers); err != nil {
		return nil, fmt.Errorf("the level %.80q %w", entry.Identifier, err)
	}
	return &r.Level, nil
}

func (e *levelEntry) hasLayers() bool { return len(e.LayerInstances) > 0 && e.LayerInstances[0] == '[' }

func parseFile(files fs.FS, name string) (*document, error) {
	data, err := datafile.Read(files, name, "level file", MaxBytes)
	if err != nil {
		return nil, err
	}
	return parse(data)
}

func parse(data []byte) (*document, error) {
	text := []byte(plaintext.Decode(data))
	var d document
	err := json.Unmarshal(text, &d)
	if syntax, ok := errors.AsType[*json.SyntaxError](err); ok {
		line := 1 + strings.Count(string(text[:min(syntax.Offset, int64(len(text)))]), "\n")
		return nil, &xmltree.Error{Line: line, Problem: fmt.Sprintf("cannot be read as JSON: %v; save it again from LDtk", err)}
	}
	if err != nil {
		return nil, fmt.Errorf("is not as LDtk writes it: %w", reworded(err))
	}
	return &d, nil
}

// reworded leaves the names of Go's types out of a decoder's error.
func reworded(err error) error {
	if wrong, ok := errors.AsType[*json.UnmarshalTypeError](err); ok {
		return fmt.Errorf("the key %q cannot hold this %.40s", wrong.Field[strings.LastIndex(wrong.Field, ".")+1:], wrong.Value)
	}
	return err
}

// find returns the level of that name, or the first, with a note that names it and the others.
func (d *document) find(name string) (found *levelEntry, note string, err error) {
	var names []string
	var entries []*levelEntry
	add := func(world string, levels []levelEntry) {
		for i := range levels {
			names = append(names, world+levels[i].Identifier)
			entries = append(entries, &levels[i])
		}
	}
	add("", d.Levels)
	for _, world := range d.Worlds {
		add(world.Identifier+"/", world.Levels)
	}
	if entries == nil && d.hasLayers() {
		add("", []levelEntry{d.levelEntry})
	}
	if entries == nil {
		return nil, "", errors.New("has no levels; give an LDtk project, or one of its .ldtkl files")
	}
	at := 0
	name = strings.TrimSpace(name)
	if name != "" {
		at = slices.IndexFunc(names, func(full string) bool {
			return strings.EqualFold(full, name) || strings.EqualFold(path.Base(full), name)
		})
	}
	for i, full := range names {
		names[i] = strconv.Quote(fmt.Sprintf("%.80s", full))
	}
	if at < 0 {
		return nil, "", fmt.Errorf("has no level named %.80q; choose with 'mote convert --level NAME' from %s", name, level.List(names))
	}
	note = "level: " + names[at]
	return entries[at], note + "; others: " + level.List(slices.Delete(names, at, at+1)), nil
}
