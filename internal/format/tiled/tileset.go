package tiled

import (
	"cmp"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"path"
	"slices"
	"sort"
	"strings"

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
	tiles  map[int]*element
	offset *element
	warned bool
}

// A tile is what is known of one: either part may be nil.
type tile struct {
	set *tileset
	own *element
}

func relative(folder, name string) string {
	if name = strings.ReplaceAll(name, `\`, "/"); path.IsAbs(name) {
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

func (r *reader) tile(sets []*tileset, id uint32) tile {
	after := sort.Search(len(sets), func(i int) bool { return sets[i].first > int(id) })
	if after == 0 {
		return tile{}
	}
	set := sets[after-1]
	if set.tiles == nil {
		r.load(set)
	}
	return tile{set, set.tiles[int(id)-set.first]}
}

func (r *reader) load(set *tileset) {
	set.tiles = map[int]*element{}
	if set.source != "" {
		file := r.open(set.source, "tileset")
		if file.err != nil {
			r.warn("tileset %.200q: %v; its tiles are taken as the map's size, and anchored at the lower left", set.source, file.err)
			return
		}
		set.root = file.root
	}
	set.offset = set.root.Child("tileoffset")
	for _, e := range set.root.Children {
		if e.Name == "tile" {
			set.tiles[r.whole(e, "id")] = e
		}
	}
}

func (r *reader) warnOfShapes(l *layer, t tile) {
	if t.own.Child("objectgroup").Child("object") != nil && !t.set.warned {
		t.set.warned = true
		r.warn("layer %q: the collision shapes drawn in tileset %.80q are ignored; each whole tile is solid", l.path(), t.set.root.Attr("name"))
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
	if d.root, d.err = r.parseFile(name); d.err == nil && d.root.Name != kind {
		d.err = fmt.Errorf("it is not a %s", kind)
	} else if d.err == nil {
		d.tilesets = r.tilesetsOf(d.root, path.Dir(name))
	} else if pathErr, ok := errors.AsType[*fs.PathError](d.err); ok {
		d.err = pathErr.Err
	}
	return d
}

func (r *reader) parseFile(name string) (*element, error) {
	if info, err := fs.Stat(r.files, name); err != nil {
		return nil, err
	} else if !info.Mode().IsRegular() { // a pipe would wait for ever
		return nil, errors.New("it is not an ordinary file")
	}
	file, err := r.files.Open(name)
	if err != nil {
		return nil, err
	}
	defer file.Close() //nolint:errcheck // it was only read
	data, err := io.ReadAll(io.LimitReader(file, int64(xmltree.MaxBytes-r.bytes+1)))
	if r.bytes += len(data); r.bytes > xmltree.MaxBytes {
		err = fmt.Errorf("its tilesets and templates come to more than %d MiB, the limit", xmltree.MaxBytes>>20)
		r.err = cmp.Or(r.err, err)
	}
	if err != nil {
		return nil, err
	}
	return xmltree.Parse(data)
}
