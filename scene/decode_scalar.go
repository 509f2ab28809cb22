package scene

import (
	"math"
	"reflect"
	"slices"
	"strconv"
	"strings"

	"github.com/mote-engine/mote/internal/format/csscolor"
	"github.com/mote-engine/mote/internal/format/yamltree"
	"github.com/mote-engine/mote/scene/internal/keys"
)

func (d *decoder) text(n *yamltree.Node, v reflect.Value) bool {
	if !d.expect(n, yamltree.Scalar, "text") {
		return false
	}
	v.SetString(n.Text)
	return true
}

func (d *decoder) boolean(n *yamltree.Node, v reflect.Value) bool {
	if !d.expect(n, yamltree.Scalar, "true or false") {
		return false
	}
	switch strings.ToLower(n.Text) {
	case "true", "yes", "on":
		v.SetBool(true)
	case "false", "no", "off":
		v.SetBool(false)
	default:
		return d.fail(n, "is %.40q; give true or false", n.Text)
	}
	return true
}

func (d *decoder) number(n *yamltree.Node, v reflect.Value, options keys.Options) bool {
	value, ok := d.evaluate(n)
	if !ok || !d.checkSign(n, value, options) {
		return false
	}
	v.SetFloat(value)
	return true
}

func (d *decoder) checkSign(n *yamltree.Node, value float64, options keys.Options) bool {
	return value > 0 || !options.Positive || d.fail(n, "%v is not positive; use a number above 0", value)
}

func (d *decoder) whole(n *yamltree.Node, v reflect.Value, options keys.Options) bool {
	if !d.expect(n, yamltree.Scalar, "a whole number") {
		return false
	}
	value, exact := parseWhole(n.Text, v.Kind() == reflect.Int64 || v.Kind() == reflect.Uint64)
	if !exact {
		// Arithmetic such as 0.3/0.1 misses a whole number by a rounding.
		const slack, exactBelow = 1e-9, 1 << 53
		number, ok := d.evaluate(n)
		switch {
		case !ok:
			return false
		case math.Abs(number) >= exactBelow:
			return d.fail(n, "%v is too large; use a smaller number, or for a seed, up to 64 bits in plain digits", number)
		case math.Abs(number-math.Round(number)) > slack:
			return d.fail(n, "%v is not a whole number; use %.0f or %.0f", number, math.Floor(number), math.Ceil(number))
		}
		value = int64(math.Round(number))
	}
	switch {
	case !d.checkSign(n, float64(value), options):
		return false
	case v.CanInt() && !v.OverflowInt(value):
		v.SetInt(value)
	case v.CanUint() && value >= 0 && !v.OverflowUint(uint64(value)):
		v.SetUint(uint64(value))
	default:
		return d.fail(n, "%d is out of range; use a smaller number", value)
	}
	return true
}

// parseWhole reads plain decimal or hexadecimal digits without rounding. With
// allBits, numbers from 2^63 up wrap round, so that any 64 bits can be a seed.
func parseWhole(text string, allBits bool) (int64, bool) {
	base := 10
	if strings.HasPrefix(strings.ToLower(text), "0x") {
		base = 0
	}
	if value, err := strconv.ParseInt(text, base, 64); err == nil {
		return value, true
	}
	value, err := strconv.ParseUint(text, base, 64)
	return int64(value), err == nil && allBits
}

func (d *decoder) enum(n *yamltree.Node, v reflect.Value) bool {
	known := keys.Names(v.Type())
	if !d.expect(n, yamltree.Scalar, either(known)) {
		return false
	}
	if !slices.Contains(known, n.Text) {
		if guess := closest(n.Text, known); guess != "" {
			return d.fail(n, "%.40q is unknown; did you mean %q? Use %s", n.Text, guess, either(known))
		}
		return d.fail(n, "%.40q is unknown; use %s", n.Text, either(known))
	}
	v.SetString(n.Text)
	return true
}

func (d *decoder) materialName(n *yamltree.Node, v reflect.Value) bool {
	switch {
	case !d.expect(n, yamltree.Scalar, "the name of a material") || d.materials.broken:
		return false
	case len(d.materials.list) == 0:
		return d.fail(n, "there is no material named %.40q; define it under materials", n.Text)
	case d.materials.nodes[n.Text] == nil:
		return d.fail(n, "there is no material named %.40q; %s", n.Text, advise(n.Text, d.materials.list))
	}
	v.SetString(n.Text)
	return true
}

func (d *decoder) color(n *yamltree.Node, v reflect.Value) bool {
	const example = `a CSS colour, such as tomato, "#ff8800" or "rgb(255 136 0 / 50%)"`
	if !d.expect(n, yamltree.Scalar, example) {
		return false
	}
	c, ok := csscolor.Parse(n.Text)
	if ok {
		v.Set(reflect.ValueOf(c))
		return true
	}
	if guess := closest(strings.ToLower(strings.TrimSpace(n.Text)), csscolor.Names()); guess != "" {
		return d.fail(n, "%.40q is not a colour; did you mean %q?", n.Text, guess)
	}
	return d.fail(n, "%.40q is not a colour; give %s", n.Text, example)
}
