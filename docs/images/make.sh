#!/bin/sh
# Draws the README's pictures from the built-in scenes. Together they must stay under 3 MB.
set -eu
cd "$(dirname "$0")"

bin=$(mktemp -d)
trap 'rm -rf "$bin"' EXIT
go build -o "$bin/mote" ../../cmd/mote

still() { "$bin/mote" render "$1" -o "$1.png" --size "$2"; }
loop() { "$bin/mote" render "$1" -o "$1.gif" --size 368x207 --fps 20 --duration "$2" --loop; }

loop fireworks 3
loop fire 1.5
still gas 800x450
for scene in waterfall tornado explosion fountain starfield clouds; do
	still "$scene" 368x207
done

bytes=$(cat ./*.gif ./*.png | wc -c)
echo "$bytes bytes in all"
[ "$bytes" -le 3000000 ]
