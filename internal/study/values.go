package study

import (
	"errors"
	"fmt"
	"regexp"
	"strconv"
	"strings"
)

var (
	wholeRange = regexp.MustCompile(`^([-+]?\d+) *\.\. *([-+]?\d+)$`)
	otherRange = regexp.MustCompile(`^([-+]?\.?\d[-+\d.e ]*\.\.[-+\d.e: ]*|\.\.[-+ ]*\d+)$`)
)

// parseValues reads a list of values and ranges.
func parseValues(list string) ([]string, error) {
	items, err := split(list)
	if err != nil {
		return nil, err
	}
	var values []string
	for _, item := range items {
		if values, err = appendItem(values, strings.TrimSpace(item)); err != nil {
			return nil, err
		}
	}
	seen := make(map[string]bool, len(values))
	for _, value := range values {
		if seen[value] {
			return nil, fmt.Errorf("%.40s is given twice, and would give the same result; give it once, and vary seed for repeats", value)
		}
		seen[value] = true
	}
	return values, nil
}

func appendItem(values []string, item string) ([]string, error) {
	ends := wholeRange.FindStringSubmatch(item)
	switch {
	case item == "":
		return nil, errors.New("a value is empty; put one between each two commas, with no space after a comma unless the whole is in quotes")
	case ends == nil && otherRange.MatchString(item):
		return nil, fmt.Errorf("%.40s is not a range of whole numbers, such as 1..20; list other values with commas", item)
	case ends == nil:
		return append(values, item), nil
	}
	first, errFirst := strconv.ParseInt(ends[1], 10, 63)
	last, errLast := strconv.ParseInt(ends[2], 10, 63)
	switch {
	case errFirst != nil || errLast != nil || last-first >= int64(MaxRuns-len(values)):
		return nil, fmt.Errorf("the range %.50s is too large, since a sweep has at most %d runs; shorten it", item, MaxRuns)
	case last < first:
		return nil, fmt.Errorf("the range %s runs backward; write %d..%d", item, last, first)
	}
	for value := first; value <= last; value++ {
		values = append(values, strconv.FormatInt(value, 10))
	}
	return values, nil
}

// split cuts at the commas that are outside brackets and quotes.
func split(list string) (items []string, err error) {
	const opening, closing = "[{(", "]})"
	var awaited []byte
	start, previous := 0, byte(',')
	for i := 0; i < len(list); i++ {
		c := list[i]
		switch kind := strings.IndexByte(opening, c); {
		case kind >= 0:
			awaited = append(awaited, closing[kind])
		case strings.IndexByte(closing, c) >= 0:
			if len(awaited) == 0 || awaited[len(awaited)-1] != c {
				return nil, fmt.Errorf("a %c closes nothing; match the brackets", c)
			}
			awaited = awaited[:len(awaited)-1]
		case (c == '"' || c == '\'') && strings.IndexByte(",[{:'", previous) >= 0: // as in YAML, only where a value starts
			i = endOfQuote(list, i)
			if i == len(list) {
				return nil, fmt.Errorf("a %c is never closed; end the text with another", c)
			}
		case c == ',' && len(awaited) == 0:
			items, start = append(items, list[start:i]), i+1
		}
		if c != ' ' {
			previous = c
		}
	}
	if len(awaited) > 0 {
		return nil, fmt.Errorf("a %c is missing; close the bracket, and put the whole argument in quotes for the shell", awaited[len(awaited)-1])
	}
	return append(items, list[start:]), nil
}

func endOfQuote(text string, start int) int {
	for i := start + 1; i < len(text); i++ {
		if text[i] == text[start] {
			return i
		}
		if text[i] == '\\' && text[start] == '"' {
			i++
		}
	}
	return len(text)
}
