package yamltree

import (
	"cmp"
	"slices"
	"strings"
	"unicode/utf8"
)

// A splice replaces a range of the cleaned text.
type splice struct {
	from, to int
	with     string
}

func (e *editor) splice(from, to int, with string) {
	if from < to || with != "" {
		e.splices = append(e.splices, splice{from, to, with})
	}
}

// apply returns the original text with the splices made, so that what cleanText respells stays as it was written.
func (e *editor) apply() string {
	slices.SortStableFunc(e.splices, func(a, b splice) int { return cmp.Compare(a.from, b.from) })
	var out strings.Builder
	places, copied := aligner{original: e.original, cleaned: e.text}, 0
	for _, s := range e.splices {
		if s.from < places.inCleaned { // It overlaps the one before, so the next pass plans it again.
			e.unfinished = true
			continue
		}
		out.WriteString(e.original[copied:places.advance(s.from)])
		out.WriteString(s.with)
		copied = places.advance(s.to)
	}
	out.WriteString(e.original[copied:])
	return out.String()
}

// originalIndent returns what was written before the first word of a line, which in JSON may be tabs.
func (e *editor) originalIndent(word int) string {
	places := aligner{original: e.original, cleaned: e.text}
	lineStart := places.advance(e.lineStart(word))
	return e.original[lineStart:places.advance(word)]
}

// An aligner walks through a text and its cleaned form together. Both have the same lines.
type aligner struct {
	original, cleaned     string
	inOriginal, inCleaned int
}

// advance moves on to a place in the cleaned text, and returns the same place in the original.
func (a *aligner) advance(to int) int {
	for a.inCleaned < to {
		original, cleaned := a.original[a.inOriginal:], a.cleaned[a.inCleaned:]
		_, originalSize := utf8.DecodeRuneInString(original)
		_, cleanedSize := utf8.DecodeRuneInString(cleaned)
		switch {
		case cleaned[0] == '\n':
			originalSize = strings.IndexByte(original, '\n') + 1
		case original == "" || original[0] == '\n':
			originalSize = 0
		case original[0] == '\\' && jsonPattern.MatchString(a.cleaned):
			escape := cmp.Or(escapePattern.FindString(original), `\`)
			originalSize, cleanedSize = len(escape), len(jsonAsYAML(escape))
		}
		a.inOriginal += originalSize
		a.inCleaned += cleanedSize
	}
	return a.inOriginal
}
