package particlecsv

import (
	"fmt"
	"image/color"

	"github.com/mote-engine/mote/internal/format/csscolor"
)

func parseColor(cell string) (color.NRGBA, error) {
	c, ok := csscolor.Parse(trim(cell))
	if !ok {
		return c, fmt.Errorf(`%q is not a known color; use a CSS name, #rgb, #rrggbb, #rrggbbaa or "rgb(255, 128, 0)"`, excerpt(cell))
	}
	return c, nil
}
