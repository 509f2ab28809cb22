module github.com/mote-engine/mote/bench

go 1.26.0

require (
	github.com/google/pprof v0.0.0-20261118010117-084b33a85f63
	github.com/mote-engine/mote v0.0.0
)

require golang.org/x/sys v0.50.0 // indirect

replace github.com/mote-engine/mote => ../
