package vtk

import (
	"cmp"
	"errors"
	"fmt"
	"hash/crc32"
	"io"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strconv"

	"github.com/mote-engine/mote/internal/atomicfile"
)

// The parts of a step, in the order that they are written.
const (
	particlesPart = "particles"
	wallsPart     = "walls"
	bondsPart     = "bonds"
	bodiesPart    = "bodies"
)

var partOrder = []string{particlesPart, wallsPart, bondsPart, bodiesPart}

// A stepFile is one part of one step.
type stepFile struct {
	part string
	step int64
}

func (s stepFile) name() string { return fmt.Sprintf("%s_%06d.vtu", s.part, s.step) }

var stepFileName = regexp.MustCompile(`^(particles|walls|bonds|bodies)_(\d{1,16})\.vtu$`)

// stepFilesIn lists the step files in a folder, in the order that they were written.
func stepFilesIn(path string) (files []stepFile) {
	entries, _ := os.ReadDir(path)
	for _, entry := range entries {
		if match := stepFileName.FindStringSubmatch(entry.Name()); match != nil && entry.Type().IsRegular() {
			step, _ := strconv.ParseInt(match[2], 10, 64)
			files = append(files, stepFile{match[1], step})
		}
	}
	slices.SortFunc(files, func(a, b stepFile) int {
		return cmp.Or(cmp.Compare(a.step, b.step), cmp.Compare(slices.Index(partOrder, a.part), slices.Index(partOrder, b.part)))
	})
	return files
}

// A digest is the CRC-32 of the names and contents of files.
type digest uint32

func (d *digest) Write(p []byte) (int, error) {
	*d = digest(crc32.Update(uint32(*d), crc32.IEEETable, p))
	return len(p), nil
}

// A folder holds the steps of a series.
type folder struct {
	path   string
	files  []stepFile
	digest digest
}

func (f *folder) pathOf(file stepFile) string {
	return f.path + string(filepath.Separator) + file.name()
}

func (f *folder) add(added stepFile, write func(io.Writer) error) error {
	file, err := os.Create(f.pathOf(added))
	if err != nil {
		return err
	}
	f.files = append(f.files, added)
	fmt.Fprint(&f.digest, added.name())
	err = write(io.MultiWriter(file, &f.digest))
	if err == nil {
		err = file.Sync()
	}
	if errors.Is(err, errors.ErrUnsupported) {
		err = nil
	}
	return errors.Join(err, file.Close())
}

// readFolder returns a folder as it was when it had only its first count files.
func readFolder(path string, count int) (*folder, error) {
	files := stepFilesIn(path)
	if count < 1 || len(files) < count {
		return nil, atomicfile.ErrDiffers
	}
	f := &folder{path: path, files: files[:count]}
	for _, read := range f.files {
		file, err := os.Open(f.pathOf(read))
		if err != nil {
			return nil, err
		}
		fmt.Fprint(&f.digest, read.name())
		_, err = io.Copy(&f.digest, file)
		if err = errors.Join(err, file.Close()); err != nil {
			return nil, err
		}
	}
	return f, nil
}

// removeSurplus removes the step files that follow those which the folder is known to hold.
func (f *folder) removeSurplus() error {
	found := stepFilesIn(f.path)
	for _, file := range found[min(len(f.files), len(found)):] {
		if err := os.Remove(f.pathOf(file)); err != nil {
			return err
		}
	}
	return nil
}

func (f *folder) moveTo(path string) error {
	if path != f.path && os.Rename(f.path, path) != nil {
		// The same series is there already, though perhaps not all of it.
		for _, file := range f.files {
			if err := os.Rename(f.pathOf(file), path+string(filepath.Separator)+file.name()); err != nil {
				return err
			}
		}
		_ = os.Remove(f.path)
	}
	f.path = path
	return nil
}

// removeFolder removes the step files in a folder, and the folder unless somebody has put more in it.
func removeFolder(path string) {
	empty := folder{path: path}
	if empty.removeSurplus() == nil {
		_ = os.Remove(path)
	}
}
