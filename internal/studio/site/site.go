// Package site writes the studio as files that any web host can serve.
package site

import (
	"bytes"
	"context"
	"crypto/sha256"
	"encoding/json"
	"errors"
	"fmt"
	"io/fs"
	"maps"
	"os"
	"path/filepath"
	"slices"
	"time"

	"github.com/mote-engine/mote/internal/atomicfile"
	"github.com/mote-engine/mote/internal/studio/gallery"
	"github.com/mote-engine/mote/internal/studio/web"
)

// Site is the content of each file, by its path with slashes.
type Site map[string][]byte

const (
	// EngineFile is WebAssembly, passed through operandFilters and compressed with gzip, since a plain host compresses nothing.
	// Under a name that ends in .gz, some hosts would have the browser unpack it, and others not.
	EngineFile = "engine.bin"
	// The service worker lies at the top, since it serves only what is under its own folder.
	serviceWorker = "offline.js"
	// pictureTime is so long that it does not cut a scene short, so that every build gives the same pictures.
	pictureTime = time.Hour
)

// Build makes the site. It runs the go command, in a folder of mote's source.
func Build(ctx context.Context) (Site, error) {
	s := Site{}
	if err := s.addEngine(ctx); err != nil {
		return nil, err
	}
	if err := errors.Join(s.addAll(web.Files), s.addAll(web.Workers)); err != nil {
		return nil, err
	}
	if err := s.addGallery(ctx); err != nil {
		return nil, err
	}
	s.addServiceWorker()
	return s, nil
}

func (s Site) addAll(files fs.FS) error {
	return fs.WalkDir(files, ".", func(name string, entry fs.DirEntry, err error) error {
		if err == nil && !entry.IsDir() {
			s[name], err = fs.ReadFile(files, name)
		}
		return err
	})
}

func (s Site) addGallery(ctx context.Context) error {
	catalog, err := gallery.NewCatalog()
	if err != nil {
		return err
	}
	for _, name := range gallery.Pictures() {
		if s["pictures/"+name+".jpg"], err = gallery.Picture(ctx, name, pictureTime); err != nil {
			return fmt.Errorf("the picture of %s: %w", name, err)
		}
	}
	catalog.Engine = &gallery.Engine{URL: EngineFile, Bytes: len(s[EngineFile]), Filters: operandFilters}
	s["catalog.json"], err = json.Marshal(catalog)
	return err
}

// addServiceWorker gives the script the names of all the other files, and a version that changes with any of them.
func (s Site) addServiceWorker() {
	script := s["workers/"+serviceWorker]
	delete(s, "workers/"+serviceWorker)
	names, sum := s.names(), sha256.New()
	for _, name := range names {
		fmt.Fprintln(sum, name, len(s[name]))
		sum.Write(s[name])
	}
	manifest, _ := json.Marshal(map[string]any{"version": fmt.Sprintf("%.8x", sum.Sum(nil)), "files": names}) // Strings always encode.
	s[serviceWorker] = slices.Concat([]byte("const manifest = "), manifest, []byte(";\n\n"), script)
}

func (s Site) names() []string { return slices.Sorted(maps.Keys(s)) }

// CheckFolder returns an error unless a folder is missing, empty, or holds an earlier site.
func CheckFolder(folder string) error {
	entries, err := os.ReadDir(folder)
	if errors.Is(err, fs.ErrNotExist) {
		return nil
	} else if err != nil {
		return err
	}
	visible := slices.ContainsFunc(entries, func(entry fs.DirEntry) bool { return entry.Name()[0] != '.' })
	earlier, _ := os.ReadFile(filepath.Join(folder, "index.html"))
	if visible && !bytes.Contains(earlier, []byte(`<meta name="generator" content="mote">`)) {
		return fmt.Errorf("%s holds files that are not an earlier site of mote's; give a new or an empty folder", folder)
	}
	return nil
}

// Write writes the files under a folder. It replaces those of the same names, and removes none.
func (s Site) Write(folder string) error {
	// The page comes first, since it marks the folder as a site's. The service worker comes last, since it has browsers fetch the rest.
	others := slices.DeleteFunc(s.names(), func(name string) bool { return name == "index.html" || name == serviceWorker })
	for _, name := range slices.Concat([]string{"index.html"}, others, []string{serviceWorker}) {
		if err := writeFile(filepath.Join(folder, filepath.FromSlash(name)), s[name]); err != nil {
			return err
		}
	}
	return nil
}

func writeFile(path string, data []byte) error {
	if err := os.MkdirAll(filepath.Dir(path), 0o777); err != nil {
		return err
	}
	return atomicfile.WriteFile(context.Background(), path, data)
}
