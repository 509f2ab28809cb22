package level

import (
	"errors"
	"fmt"
	"regexp"
	"slices"
	"strconv"
	"strings"
)

// Layer holds the facts by which solid layers are chosen.
type Layer struct {
	// Names are those of its groups, and then its own.
	Names []string
	// Contents are the names of what it is painted with.
	Contents []string
	// IsImage keeps it from being chosen by default, and IsIntGrid has it chosen if nothing else is.
	IsImage, IsIntGrid bool
	// IsFloor reports whether it covers nearly the whole level, as a floor does when seen from above.
	IsFloor func() bool
}

// FloorShare is the part of a level that a floor covers, at least.
const FloorShare = 0.9

// Path returns the layer's names, joined by slashes.
func (l *Layer) Path() string { return strings.Join(l.Names, "/") }

func (l *Layer) isNamed(name string) bool {
	return strings.Contains(strings.ToLower("/"+l.Path()+"/"), strings.ToLower("/"+strings.TrimSpace(name)+"/"))
}

// These match the words of a name, which are joined by spaces.
var (
	collisionWord = regexp.MustCompile(`\b(collisions?|colliders?|collides?|collidables?|solids?)\b`)
	negation      = regexp.MustCompile(`\b(no|non|not|without) (colli|solid)`)
	wallWord      = regexp.MustCompile(`\b(walls?|grounds?|platforms?|terrains?|obstacles?)\b`)
	sceneryWord   = regexp.MustCompile(`\b((back|fore|mid) ?grounds?|(under|play) ground|back|bg|deco|decor(ations?|s)?|details?|shadows?|overlays?|paper|triggers?)\b`)

	wordPattern = regexp.MustCompile(`\p{Lu}{2,}s\b|\p{Lu}?\p{Ll}+|\p{Lu}+`)
	// acronymEnd finds the place between the words of a name such as BGWalls.
	acronymEnd = regexp.MustCompile(`(\p{Lu})(\p{Lu}\p{Ll}{2})`)
)

// words parts a name at spaces, punctuation, digits and capitals, and returns it in lower case.
func words(name string) string {
	return strings.ToLower(strings.Join(wordPattern.FindAllString(acronymEnd.ReplaceAllString(name, "$1 $2"), -1), " "))
}

// isCollision reports whether a layer, or its group, is named for collisions.
func (l *Layer) isCollision() bool {
	for _, name := range slices.Backward(l.Names) {
		name = words(name)
		switch {
		case negation.MatchString(name):
			return false
		case collisionWord.MatchString(name):
			return true
		case sceneryWord.MatchString(name):
			return false
		}
	}
	return false
}

func (l *Layer) isScenery() bool {
	return slices.ContainsFunc(l.Names, func(name string) bool {
		return sceneryWord.MatchString(words(name)) || negation.MatchString(words(name))
	})
}

func (l *Layer) isWall() bool {
	soundsSolid := func(name string) bool {
		return wallWord.MatchString(words(name)) || collisionWord.MatchString(words(name))
	}
	return !l.isScenery() && (slices.ContainsFunc(l.Names, soundsSolid) || slices.ContainsFunc(l.Contents, soundsSolid))
}

// Choose returns the indices of the layers or groups of those names, or without names, of those whose names suggest that they are solid.
// It notes which were taken, and which left out.
func (l *Level) Choose(layers []Layer, names []string) (chosen []int, err error) {
	floors := map[int]bool{}
	take := func(wanted func(*Layer) bool, unlessFloor bool) {
		if chosen != nil {
			return
		}
		for i := range layers {
			switch {
			case !wanted(&layers[i]) || layers[i].IsImage && len(names) == 0:
			case unlessFloor && layers[i].IsFloor():
				floors[i] = true
			default:
				chosen = append(chosen, i)
			}
		}
	}
	if len(names) > 0 {
		take(func(layer *Layer) bool { return slices.ContainsFunc(names, layer.isNamed) }, false)
	} else {
		take((*Layer).isCollision, false)
		take((*Layer).isWall, true)
		take(func(layer *Layer) bool { return layer.IsIntGrid && !layer.isScenery() }, true)
	}
	var all, taken, left []string
	for i := range layers {
		text := strconv.Quote(layers[i].Path())
		if floors[i] {
			text += " (a floor: it covers nearly the whole map)"
		}
		all = append(all, text)
		if _, isChosen := slices.BinarySearch(chosen, i); isChosen {
			taken = append(taken, text)
		} else {
			left = append(left, text)
		}
	}
	advice := "choose with 'mote convert --layer NAME' from " + List(all)
	if all == nil {
		advice = "it has no layers at all"
	}
	for _, name := range names {
		if !slices.ContainsFunc(layers, func(layer Layer) bool { return layer.isNamed(name) }) {
			return nil, fmt.Errorf("has no layer named %.80q; %s", name, advice)
		}
	}
	if chosen == nil {
		return nil, errors.New("has no solid layer with a name such as collision, solid, walls, ground or platforms; " + advice)
	}
	l.Notes = append(l.Notes, fmt.Sprintf("solid layers: %s; left out: %s", List(taken), List(left)))
	return chosen, nil
}

// List joins names for a message, leaving out those past the hundredth.
func List(names []string) string {
	const most = 100
	switch {
	case len(names) == 0:
		return "none"
	case len(names) > most:
		return fmt.Sprintf("%s and %d more", strings.Join(names[:most], ", "), len(names)-most)
	}
	return strings.Join(names, ", ")
}
