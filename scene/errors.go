package scene

import (
	"cmp"
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/mote-engine/mote/internal/format/yamltree"
)

// Error is one fault in a scene. A call that finds several returns them all,
// in the order of the file, joined by [errors.Join].
type Error struct {
	_ struct{}

	// File is the scene's name, or for a fault in an override, "--set PATH=VALUE".
	File string
	// Line and Column count from 1. They are 0 if the fault has no place in the file.
	Line, Column int
	// Key is the path of the value, such as "materials.gas.radius". It may be empty.
	Key string
	// Problem says what is wrong and what would be right.
	Problem string
}

// Error returns "file:line:column: key: problem", without the parts that are absent.
func (e *Error) Error() string {
	place := e.File
	if e.Line > 0 {
		place = fmt.Sprintf("%s:%d:%d", e.File, e.Line, e.Column)
	}
	parts := slices.DeleteFunc([]string{place, e.Key, e.Problem}, func(part string) bool { return part == "" })
	return strings.Join(parts, ": ")
}

const (
	maxErrors    = 100 // past which a list helps nobody
	maxKeyLength = 200 // in an error
)

// faults collects the errors of one scene.
type faults struct {
	file     string
	errors   []*Error
	overflow bool
}

func (f *faults) report(at yamltree.Place, key, problem string) {
	for _, e := range f.errors {
		// A value that aliases repeat is wrong only once.
		if at.Line > 0 && e.Line == at.Line && e.Column == at.Column && e.Problem == problem {
			return
		}
	}
	if len(f.errors) == maxErrors {
		f.overflow = true
		return
	}
	key = fmt.Sprintf("%.*s", maxKeyLength, strings.ReplaceAll(key, "\n", `\n`))
	f.errors = append(f.errors, &Error{File: at.File, Line: at.Line, Column: at.Column, Key: key, Problem: problem})
}

func (f *faults) err() error {
	slices.SortStableFunc(f.errors, func(a, b *Error) int {
		return cmp.Or(cmp.Compare(a.Line, b.Line), cmp.Compare(a.Column, b.Column))
	})
	var all []error
	for _, e := range f.errors {
		all = append(all, e)
	}
	if f.overflow {
		all = append(all, &Error{File: f.file, Problem: fmt.Sprintf("there are more errors than these %d", maxErrors)})
	}
	return errors.Join(all...)
}
