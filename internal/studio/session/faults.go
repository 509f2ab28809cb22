package session

import (
	"errors"
	"strings"

	"github.com/mote-engine/mote"
	"github.com/mote-engine/mote/internal/format/yamltree"
	"github.com/mote-engine/mote/scene"
)

// withAdvice tells what can be done in the page about a file that is missing.
func withAdvice(problem string) string {
	if strings.Contains(problem, "no such file") {
		return problem + ", or drop the file on the page"
	}
	return problem
}

// appendFaults appends each error in err, with its place in the text whose values those are.
func appendFaults(faults []fault, err error, values *yamltree.Node) []fault {
	if joined, ok := err.(interface{ Unwrap() []error }); ok {
		for _, each := range joined.Unwrap() {
			faults = appendFaults(faults, each, values)
		}
		return faults
	}
	if e, ok := errors.AsType[*scene.Error](err); ok {
		return append(faults, fault{e.Line, e.Column, e.Key, withAdvice(e.Problem)})
	}
	if e, ok := errors.AsType[*mote.FieldError](err); ok {
		var at yamltree.Place
		for key := range strings.SplitSeq(e.Key, ".") {
			values = values.Child(key)
			if values != nil {
				at = values.Place()
			}
		}
		return append(faults, fault{at.Line, at.Column, e.Key, e.Problem})
	}
	if err != nil {
		faults = append(faults, fault{Problem: err.Error()})
	}
	return faults
}
