package particlecsv

import (
	"encoding/hex"
	"fmt"
	"image/color"
	"math"
	"strconv"
	"strings"
)

// parseColor reads a CSS colour: a name, hex digits, or rgb().
func parseColor(cell string) (color.NRGBA, error) {
	text := strings.ToLower(trim(cell))
	if digits, ok := colorNames[text]; ok {
		text = digits
	}
	channels := hexChannels(text)
	if channels == nil {
		channels = rgbChannels(text)
	}
	switch len(channels) {
	case 3:
		return color.NRGBA{channels[0], channels[1], channels[2], math.MaxUint8}, nil
	case 4:
		return color.NRGBA{channels[0], channels[1], channels[2], channels[3]}, nil
	}
	return color.NRGBA{}, fmt.Errorf(`%q is not a known color; use a CSS name, #rgb, #rrggbb, #rrggbbaa or "rgb(255, 128, 0)"`, excerpt(cell))
}

func hexChannels(text string) []byte {
	digits, ok := strings.CutPrefix(text, "#")
	if len(digits) <= 4 {
		var doubled []byte
		for _, digit := range []byte(digits) {
			doubled = append(doubled, digit, digit)
		}
		digits = string(doubled)
	}
	channels, err := hex.DecodeString(digits)
	if !ok || err != nil {
		return nil
	}
	return channels
}

func rgbChannels(text string) []byte {
	name, arguments, _ := strings.Cut(text, "(")
	arguments, closed := strings.CutSuffix(arguments, ")")
	if !closed || name != "rgb" && name != "rgba" {
		return nil
	}
	var channels []byte
	for i, field := range strings.FieldsFunc(arguments, func(r rune) bool { return strings.ContainsRune(", /", r) }) {
		full := 255.0
		number, percent := strings.CutSuffix(field, "%")
		if percent {
			full = 100
		} else if i == 3 {
			full = 1
		}
		value, err := strconv.ParseFloat(number, 64)
		if err != nil || !plainNumber(number) {
			return nil
		}
		channels = append(channels, byte(math.Round(min(max(value/full, 0), 1)*255)))
	}
	return channels
}
