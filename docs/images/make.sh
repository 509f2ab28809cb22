#!/bin/sh
# Draws the manual's pictures from the built-in scenes; quench.jpg is a screenshot. Together they must stay under 3 MB.
set -eu
cd "$(dirname "$0")"

bin=$(mktemp -d)
trap 'rm -rf "$bin"' EXIT
go build -o "$bin/mote" ../../cmd/mote

draw() {
	file=$1
	shift
	"$bin/mote" render "${file%.*}" -o "$file" --size 368x207 "$@"
}

draw fireworks.gif --fps 20 --duration 3 --loop
draw fire.gif --fps 20 --duration 1.5 --loop
draw dam-break.gif --fps 20 --duration 3
draw pile.png --duration 8
draw hopper-3d.png --duration 3
draw river.png --duration 2.5
draw boats.png --duration 0.9
draw water-wheel.png --duration 5
draw galton.png
draw tornado.png
draw explosion.png

bytes=$(cat ./*.gif ./*.png ./*.jpg | wc -c)
echo "$bytes bytes in all"
[ "$bytes" -le 3000000 ]
