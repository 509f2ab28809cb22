// Package playtest runs the examples on a display and in a browser, plays them, and looks at their pixels.
package playtest
