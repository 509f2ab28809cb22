package vtk

import (
	"bufio"
	"encoding/xml"
	"fmt"
	"io"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"github.com/mote-engine/mote/internal/atomicfile"
)

// An index is the path of a .pvd file. Its folder lies beside it, and is named after it.
type index string

// unfinished ends the name of a folder whose run has not ended. The name of a finished one ends in its digest.
const unfinished = "unfinished"

var folderEnding = regexp.MustCompile(`^-([0-9a-f]{8}|` + unfinished + `)$`)

func (x index) stem() string { return strings.TrimSuffix(string(x), filepath.Ext(string(x))) }

func (x index) folder(ending string) string { return x.stem() + "-" + ending }

// folderNamed returns the path of a folder beside the index, if its name is one that mote would give it.
func (x index) folderNamed(name string) (path string, ok bool) {
	parent, stem := filepath.Split(x.stem())
	ending, ok := strings.CutPrefix(name, stem)
	return parent + name, ok && folderEnding.MatchString(ending)
}

// folders returns all that may hold the steps of the index, the likeliest first.
// A kill can come between the renaming of a folder and the writing of its index.
func (x index) folders() (paths []string) {
	listed := x.listedFolder()
	if listed == "" {
		return nil
	}
	paths = append(paths, listed)
	parent, _ := filepath.Split(string(x))
	entries, _ := os.ReadDir(parent + ".")
	for _, entry := range entries {
		if path, ok := x.folderNamed(entry.Name()); ok {
			paths = append(paths, path)
		}
	}
	return paths
}

// listedFolder returns the path of the folder that the index lists, or "" if mote did not write it.
func (x index) listedFolder() string {
	file, err := os.Open(string(x))
	if err != nil {
		return ""
	}
	defer file.Close() //nolint:errcheck // it was only read
	var content struct {
		Sets []struct {
			File string `xml:"file,attr"`
		} `xml:"Collection>DataSet"`
	}
	const head = 4096 // which holds the first entry; the error for the missing end does not matter
	_ = xml.NewDecoder(io.LimitReader(file, head)).Decode(&content)
	if len(content.Sets) == 0 {
		return ""
	}
	name, _, _ := strings.Cut(content.Sets[0].File, "/")
	if path, ok := x.folderNamed(name); ok {
		return path
	}
	return ""
}

// write lists the steps in a folder, and removes those of the series that it replaces.
func (x index) write(steps *folder, stepLength float64) error {
	file, err := atomicfile.Create(string(x))
	if err != nil {
		return err
	}
	defer file.Discard()
	var name strings.Builder
	_ = xml.EscapeText(&name, []byte(filepath.Base(steps.path)))
	out := bufio.NewWriter(file)
	fmt.Fprintln(out, `<?xml version="1.0"?>`+"\n"+`<VTKFile type="Collection" version="1.0" byte_order="LittleEndian">`+"\n<Collection>")
	walls := "" // steps share a file of walls until those move
	for i, particles := range steps.files {
		if particles.part != particlesPart {
			continue
		}
		if i+1 < len(steps.files) && steps.files[i+1].part == wallsPart {
			walls = steps.files[i+1].name()
		}
		const entry = `<DataSet timestep="%s" part="%d" name="%s" file="%s/%s"/>` + "\n"
		time := strconv.FormatFloat(float64(particles.step)*stepLength, 'g', -1, 64)
		fmt.Fprintf(out, entry, time, 0, particlesPart, name.String(), particles.name())
		if walls != "" {
			fmt.Fprintf(out, entry, time, 1, wallsPart, name.String(), walls)
		}
		for _, part := range [...]string{bondsPart, bodiesPart} {
			if own := (stepFile{part, particles.step}); slices.Contains(steps.files[i:min(i+len(partOrder), len(steps.files))], own) {
				fmt.Fprintf(out, entry, time, slices.Index(partOrder, part), part, name.String(), own.name())
			}
		}
	}
	fmt.Fprintln(out, "</Collection>\n</VTKFile>")
	if err := out.Flush(); err != nil {
		return err
	}
	earlier := x.listedFolder()
	if err := file.Commit(); err != nil {
		return err
	}
	if earlier != "" && earlier != steps.path {
		removeFolder(earlier)
	}
	return nil
}
