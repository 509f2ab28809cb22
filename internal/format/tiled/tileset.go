package tiled

import (
	"cmp"
	"fmt"
	"path"
	"slices"
	"sort"
	"strings"

	"github.com/mote-engine/mote/internal/format/datafile"
	"github.com/mote-engine/mote/internal/format/xmltree"
)

const maxDocuments = 1000 // tilesets and templates

// A document is a tileset or template file, or why it cannot be read.
type document struct {
	root     *element
	tilesets []*tileset // of a template
	err      error
}

// A tileset is read when one of its tiles is first met.
type tileset struct {
	first  int
	source string // empty if root is the whole of it
	root   *element
	own    map[int]*element   // of the tiles that have one
	tiles  map[*element]*tile // by their own elements; nil stands for all without one
}

func relative(folder, name string) string {
	name = strings.ReplaceAll(name, `\`, "/")
	if path.IsAbs(name) {
		return name
	}
	return path.Join(folder, name)
}

// tilesetsOf lists the tilesets of a map or template that lies in a folder, by their first ids.
func (r *reader) tilesetsOf(root *element, folder string) (sets []*tileset) {
	for _, e := range root.Children {
		if e.Name == "tileset" {
			set := &tileset{first: r.whole(e, "firstgid"), root: e}
			if source := e.Attr("source"); source != "" {
				set.source = relative(folder, source)
			}
			sets = append(sets, set)
		}
	}
	slices.SortStableFunc(sets, func(a, b *tileset) int { return cmp.Compare(a.first, b.first) })
	return sets
}

// tile returns the tile of an id, for a layer that uses it.
func (r *reader) tile(l *layer, sets []*tileset, id uint32) *tile {
	id &= idBits
	after := sort.Search(len(sets), func(i int) bool { return sets[i].first > int(id) })
	if after == 0 {
		return r.unknownTile
	}
	set := sets[after-1]
	if set.tiles == nil {
		r.load(set)
	}
	own := set.own[int(id)-set.first]
	if set.tiles[own] == nil {
		set.tiles[own] = r.measureTile(l, set.root, own)
	}
	return set.tiles[own]
}

func (r *reader) load(set *tileset) {
	set.own = map[int]*element{}
	set.tiles = map[*element]*tile{}
	if set.source != "" {
		file := r.open(set.source, "tileset")
		if file.err != nil {
			r.Warn("tileset %.200q: %v; its tiles are taken to be the size of a cell, without collision shapes", set.source, file.err)
			return
		}
		set.root = file.root
	}
	for _, e := range set.root.Children {
		if e.Name == "tile" {
			set.own[r.whole(e, "id")] = e
		}
	}
}

// open reads each file once. Its root must be of that kind.
func (r *reader) open(name, kind string) *document {
	if d := r.documents[kind+name]; d != nil {
		return d
	} else if len(r.documents) == maxDocuments {
		r.err = cmp.Or(r.err, fmt.Errorf("names more than %d tilesets and templates, the limit", maxDocuments))
		return &document{err: r.err}
	}
	d := &document{}
	r.documents[kind+name] = d
	d.root, d.err = r.parseFile(name, kind)
	if d.err == nil && d.root.Name != kind {
		d.err = fmt.Errorf("it is not a %s", kind)
	}
	if d.err == nil {
		d.tilesets = r.tilesetsOf(d.root, path.Dir(name))
	}
	return d
}

func (r *reader) parseFile(name, kind string) (*element, error) {
	data, err := datafile.Read(r.files, name, kind, xmltree.MaxBytes)
	if err != nil {
		return nil, err
	}
	r.bytes += len(data)
	if r.bytes > xmltree.MaxBytes {
		r.err = cmp.Or(r.err, fmt.Errorf("its tilesets and templates come to more than %d MiB, the limit", xmltree.MaxBytes>>20))
		return nil, r.err
	}
	return parse(data)
}
