package bundle

import (
	"archive/zip"
	"bytes"
	"io/fs"
	"maps"
	"path"
	"slices"
	"strings"
	"time"

	"github.com/mote-engine/mote/internal/format/yamltree"
	"github.com/mote-engine/mote/scene"
)

// Bundle is a scene that needs nothing else.
type Bundle struct {
	// Name is that of the scene's own file.
	Name  string `json:"name"`
	Text  string `json:"text"`
	Files Files  `json:"files"`
	// Snapshot names the one of Files that the scene resumes, if any.
	Snapshot string   `json:"snapshot"`
	Warnings []string `json:"warnings"`
}

// Needs builds a scene to learn which files it reads, and returns their names as it writes them. sound is false if
// the scene has faults, in which case the lists may be incomplete.
func (s Source) Needs(text string) (found, missing []string, sound bool) {
	s.found = map[string]bool{}
	parsed, err := scene.Parse("", []byte(text), &s)
	if err == nil {
		parsed.Threads = 1
		_, err = parsed.Build()
	}
	for _, name := range slices.Sorted(maps.Keys(s.found)) {
		if s.found[name] {
			found = append(found, name)
		} else {
			missing = append(missing, name)
		}
	}
	return found, missing, err == nil
}

// Gather returns a scene with the files that it needs. A file that lies
// outside the scene's folder is moved into it, and the text says so.
func (s Source) Gather(name, text string) (*Bundle, error) {
	b := &Bundle{Name: name, Text: text, Files: Files{}}
	needed, _, sound := s.Needs(text)
	outside := Files{}
	for _, file := range needed {
		data, err := s.read(file)
		if err != nil {
			return nil, err
		}
		if isLocal(file) {
			b.Files[path.Clean(file)] = data
		} else {
			outside[file] = data
		}
	}
	for _, file := range outside.Names() {
		local := FreeName(b.Files, Base(file))
		b.Files[local] = outside[file]
		b.Text = renameFile(b.Text, yamltree.ParseQuietly(b.Text), nil, file, local)
	}
	if !sound {
		for _, file := range s.Memory.Names() {
			if _, held := b.Files.find(file); !held && isLocal(file) {
				b.Files[file] = s.Memory[file]
			}
		}
	}
	return b, b.Files.Check()
}

// isLocal reports whether a name stays under the scene's folder, on every system.
func isLocal(name string) bool {
	return fs.ValidPath(path.Clean(name)) && !strings.ContainsAny(name, `\:`)
}

// renameFile returns text with a new name wherever the value n, which stands at keys, has the old one.
func renameFile(text string, n *yamltree.Node, keys []string, from, to string) string {
	if n == nil {
		return text
	}
	if n.Kind == yamltree.Scalar && n.Text == from {
		if edited, err := yamltree.Edit(text, keys, &yamltree.Node{Kind: yamltree.Scalar, Text: to}); err == nil {
			return edited
		}
	}
	for _, child := range n.Children {
		text = renameFile(text, child, append(keys, child.Key), from, to)
	}
	return text
}

// Pack returns the bundle as one file, and that file's name: the scene itself if it needs no other, and else a zip archive.
func (b *Bundle) Pack() (name string, data []byte, err error) {
	if len(b.Files) == 0 {
		return b.Name, []byte(b.Text), nil
	}
	all := maps.Clone(b.Files)
	all[Base(b.Name)] = []byte(b.Text)
	var packed bytes.Buffer
	archive := zip.NewWriter(&packed)
	for _, file := range all.Names() {
		entry, err := archive.CreateHeader(&zip.FileHeader{Name: file, Method: zip.Deflate, Modified: time.Now()})
		if err == nil {
			_, err = entry.Write(all[file])
		}
		if err != nil {
			return "", nil, err
		}
	}
	err = archive.Close()
	return Stem(b.Name) + ".zip", packed.Bytes(), err
}
