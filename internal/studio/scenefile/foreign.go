package scenefile

import (
	"errors"
	"fmt"

	"github.com/mote-engine/mote/internal/convert"
)

var errForeign = errors.New("this is another tool's file, which the studio does not overwrite; download the scene instead")

// asScene returns the file's text: converted, if it is an effect or a map.
func (f *File) asScene(data []byte) ([]byte, error) {
	if !f.foreign {
		return data, nil
	}
	result, err := convert.Convert(f.path, data, confined{f.folder}, convert.Options{})
	if err != nil {
		return nil, fmt.Errorf("%s: %w", f.path, err)
	}
	f.converted.Store(result)
	return result.Text, nil
}

// Warnings name what the last reading of another tool's file could not honour.
func (f *File) Warnings() []string {
	if result := f.converted.Load(); result != nil {
		return result.Warnings
	}
	return nil
}

// Notes say which parts of a level the last reading took.
func (f *File) Notes() []string {
	if result := f.converted.Load(); result != nil {
		return result.Notes
	}
	return nil
}
