package cli

import (
	"errors"
	"fmt"
	"strconv"
	"strings"
	"unicode"

	"github.com/mote-engine/mote/scene"
)

// The exit statuses.
const (
	statusDone        = 0
	statusFailed      = 1
	statusBadInput    = 2
	statusInterrupted = 130
)

// errInterrupted ends a command with statusInterrupted.
var errInterrupted = errors.New("interrupted")

// An inputError is the fault of a flag, a scene or a data file. It ends a command with statusBadInput.
type inputError struct{ error }

func (e inputError) Unwrap() error { return e.error }

// badInput marks err, which may be nil, as an inputError.
func badInput(err error) error {
	if err == nil {
		return nil
	}
	return inputError{err}
}

func badInputf(format string, args ...any) error { return inputError{fmt.Errorf(format, args...)} }

func exitStatus(err error) int {
	switch {
	case errors.Is(err, errInterrupted):
		return statusInterrupted
	case errors.As(err, new(inputError)):
		return statusBadInput
	}
	return statusFailed
}

// report words err for standard error. Scene errors begin with their place, for editors to follow.
func report(err error) string {
	if errors.As(err, new(*scene.Error)) {
		return printable(err.Error())
	}
	return "mote: " + printable(err.Error())
}

func trimmed(err error) error { return errors.New(strings.TrimSpace(err.Error())) }

// printable escapes the characters that a terminal would obey, apart from line breaks and tabs.
func printable(text string) string {
	var out strings.Builder
	for _, r := range text {
		if r == '\n' || r == '\t' || unicode.IsGraphic(r) {
			out.WriteRune(r)
		} else {
			out.WriteString(strings.Trim(strconv.QuoteRune(r), "'"))
		}
	}
	return out.String()
}
