package scene

import (
	"fmt"
	"slices"
	"strings"
)

// synonyms leads from words that other tools use to mote's.
var synonyms = map[string][]string{
	"position": {"at", "center"}, "pos": {"at", "center"}, "region": {"in"}, "shape": {"in"},
	"dt": {"step"}, "timestep": {"step"}, "time_step": {"step"}, "steps": {"duration"},
	"bounce": {"restitution"}, "bounciness": {"restitution"}, "elasticity": {"restitution"},
	"n": {"count"}, "number": {"count"}, "r": {"radius"}, "diameter": {"radius"}, "type": {"kind"},
	"walls": {"colliders"}, "obstacles": {"colliders"}, "line": {"segment"}, "rect": {"box"}, "rectangle": {"box"},
	"start": {"from"}, "end": {"to"}, "angle": {"rotate"}, "rotation": {"rotate"}, "periodic": {"wrap"},
	"variables": {"vars"}, "camera": {"view"}, "name": {"title"},
}

// closest returns the known word that word most likely stands for, or "".
func closest(word string, known []string) string {
	const longest, shortestPrefix = 64, 3
	if len(word) > longest {
		return ""
	}
	word = strings.ToLower(word)
	for _, synonym := range synonyms[word] {
		if slices.Contains(known, synonym) {
			return synonym
		}
	}
	best, least := "", 1+(len(word)+1)/3 // about one slip in three letters
	for _, candidate := range known {
		if len(candidate) > longest {
			continue
		}
		lower := strings.ToLower(candidate)
		slips := editDistance(word, lower)
		if len(word) >= shortestPrefix && strings.HasPrefix(lower, word) {
			slips = min(slips, 1)
		}
		if slips < least {
			best, least = candidate, slips
		}
	}
	return best
}

// editDistance counts the insertions, deletions, substitutions and swaps of neighbours from a to b.
func editDistance(a, b string) int {
	before, previous, row := make([]int, len(b)+1), make([]int, len(b)+1), make([]int, len(b)+1)
	for j := range row {
		row[j] = j
	}
	for i := 1; i <= len(a); i++ {
		before, previous, row = previous, row, before
		row[0] = i
		for j := 1; j <= len(b); j++ {
			row[j] = min(previous[j], row[j-1], previous[j-1]) + 1
			if a[i-1] == b[j-1] {
				row[j] = min(row[j], previous[j-1])
			}
			if i > 1 && j > 1 && a[i-1] == b[j-2] && a[i-2] == b[j-1] {
				row[j] = min(row[j], before[j-2]+1)
			}
		}
	}
	return row[len(b)]
}

// advise says what to write instead of word.
func advise(word string, known []string) string {
	if guess := closest(word, known); guess != "" {
		return fmt.Sprintf("did you mean %q?", guess)
	}
	return "use " + either(known)
}

// either lists words as "a, b or c".
func either(words []string) string {
	const mostListed = 30
	switch last := len(words) - 1; {
	case last < 1:
		return strings.Join(words, "")
	case last >= mostListed:
		return fmt.Sprintf("%s or one of %d more", strings.Join(words[:mostListed], ", "), len(words)-mostListed)
	default:
		return strings.Join(words[:last], ", ") + " or " + words[last]
	}
}
