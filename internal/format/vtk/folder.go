package vtk

import (
	"crypto/rand"
	"encoding/xml"
	"errors"
	"fmt"
	"hash"
	"hash/crc32"
	"io"
	"io/fs"
	"os"
	"path/filepath"
	"regexp"
	"strings"
)

// A folder holds the steps of a series. It is hidden until it is published.
type folder struct {
	index  string // the .pvd
	parent string // empty, or ending in a separator
	stem   string
	hidden string
	digest hash.Hash32
}

func newFolder(index string) (*folder, error) {
	parent, name := filepath.Split(index)
	f := &folder{
		index: index, parent: parent, stem: strings.TrimSuffix(name, filepath.Ext(name)),
		hidden: parent + ".mote-" + rand.Text()[:10] + ".tmp/", digest: crc32.NewIEEE(),
	}
	return f, f.describe(os.Mkdir(f.hidden, 0o777))
}

func (f *folder) name() string { return fmt.Sprintf("%s-%08x", f.stem, f.digest.Sum32()) }

func (f *folder) add(name string, write func(io.Writer) error) error {
	file, err := os.Create(f.hidden + name)
	if err != nil {
		return f.describe(err)
	}
	fmt.Fprint(f.digest, name)
	if err = write(io.MultiWriter(file, f.digest)); err == nil {
		if err = file.Sync(); errors.Is(err, errors.ErrUnsupported) {
			err = nil
		}
	}
	return f.describe(errors.Join(err, file.Close()))
}

func (f *folder) publish() error {
	target := f.parent + f.name()
	if os.Rename(filepath.Dir(f.hidden), target) == nil {
		return nil
	}
	// The same series is there already, though perhaps not all of it.
	files, err := os.ReadDir(f.hidden)
	for i := 0; i < len(files) && err == nil; i++ {
		err = os.Rename(f.hidden+files[i].Name(), target+"/"+files[i].Name())
	}
	f.discard()
	return f.describe(err)
}

func (f *folder) discard() { _ = os.RemoveAll(f.hidden) }

// listedEarlier returns the files of the series that is about to be replaced, if mote wrote it.
func (f *folder) listedEarlier() (paths []string) {
	file, err := os.Open(f.index)
	if err != nil {
		return nil
	}
	defer file.Close() //nolint:errcheck // it was only read
	var index struct {
		Sets []struct {
			File string `xml:"file,attr"`
		} `xml:"Collection>DataSet"`
	}
	const largestIndex = 256 << 20 // over a million steps
	_ = xml.NewDecoder(io.LimitReader(file, largestIndex)).Decode(&index)
	for _, set := range index.Sets {
		if rest, ok := strings.CutPrefix(set.File, f.stem); ok && stepFile.MatchString(rest) && !strings.HasPrefix(set.File, f.name()) {
			paths = append(paths, f.parent+set.File)
		}
	}
	return paths
}

var stepFile = regexp.MustCompile(`^-[0-9a-f]{8}/(particles|walls)_\d+\.vtu$`)

// removeAll removes files, and their folder unless somebody has put more in it.
func removeAll(paths []string) {
	for _, path := range paths {
		_ = os.Remove(path)
	}
	if len(paths) > 0 {
		folder, _ := filepath.Split(paths[0])
		_ = os.Remove(folder)
	}
}

// describe names the series in err, instead of a hidden file.
func (f *folder) describe(err error) error {
	if err == nil {
		return nil
	}
	if pathErr, ok := errors.AsType[*fs.PathError](err); ok {
		err = pathErr.Err
	}
	return fmt.Errorf("cannot write the steps of %s: %w", f.index, err)
}
