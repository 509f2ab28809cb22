package output

import (
	"fmt"
	"io"
	"os"
	"regexp"
	"slices"
	"strconv"
)

const adviseNewName = "give a new name, or move the file away"

// resume checks that a file which holds what saved describes can go on as the flags ask.
func (f *file) resume(asked FileState, saved *FileState, step int64) error {
	switch {
	case asked.Every != 0 && asked.Every != saved.Every:
		return fmt.Errorf("--every: %s was begun with --every %d; leave the flag out to continue it, or %s", f.path, saved.Every, adviseNewName)
	case len(asked.Only) > 0 && !slices.Equal(asked.Only, saved.Only):
		return fmt.Errorf("--only: %s was begun with other materials; leave the flag out to continue it, or %s", f.path, adviseNewName)
	case f.Columns != saved.Columns:
		return fmt.Errorf("%s has other columns than this release writes, so it cannot be continued; %s", f.path, adviseNewName)
	}
	f.last = step - step%f.Every
	return nil
}

// checkReplacing refuses to start a file afresh over steps that this run cannot write again.
func (s *Set) checkReplacing(f *file, saved *FileState) error {
	step := s.world.Steps()
	if step == 0 || f.isStream {
		return nil
	}
	expected := saved.hasMark() && saved.Name == f.Name
	head := readHead(f.path)
	first, known := firstStep(head)
	switch {
	case expected && len(head) > 0 && (!known || first < step):
		return fmt.Errorf("%s is not as it was at step %d, when the snapshot was saved, so it cannot be continued; put the original back, or %s", f.path, step, adviseNewName)
	case f.Every > 0 && known && first < step:
		return fmt.Errorf("%s holds steps from before %d, and the snapshot was not saved with it, so they would be lost; %s", f.path, step, adviseNewName)
	case expected:
		s.Warnings = append(s.Warnings, fmt.Sprintf("%s does not hold the steps before %d, so it begins there", f.path, step))
	}
	return nil
}

// readHead returns enough of a file to hold its longest header, or nothing if it cannot be read.
func readHead(path string) []byte {
	const enough = 4 << 20
	file, err := os.Open(path)
	if err != nil {
		return nil
	}
	defer file.Close() //nolint:errcheck // it was only read
	head, _ := io.ReadAll(io.LimitReader(file, enough))
	return head
}

// stepPattern finds the number of a step in CSV, XYZ or the index of a VTK series.
var stepPattern = regexp.MustCompile(`(?s)\A\W*step\b.*?\n"?(\d+)|\A\d+\s+Lattice=[^\n]* Step=(\d+)|\A<\?xml.*?/particles_(\d+)\.vtu`)

// firstStep returns the first step in the head of a file that mote wrote.
func firstStep(head []byte) (step int64, known bool) {
	match := stepPattern.FindSubmatch(head)
	if match == nil {
		return 0, false
	}
	step, err := strconv.ParseInt(string(slices.Concat(match[1:]...)), 10, 64)
	return step, err == nil
}
