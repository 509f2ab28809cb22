module github.com/mote-engine/mote/bench

go 1.26.0

require (
	github.com/coder/websocket v1.8.15
	github.com/google/pprof v0.0.0-20261118010117-084b33a85f63
	github.com/mote-engine/mote v0.0.0
)

require (
	github.com/klauspost/compress v1.20.5 // indirect
	github.com/mazznoer/csscolorparser v0.1.8 // indirect
	go.yaml.in/yaml/v4 v4.0.0 // indirect
	golang.org/x/image v0.48.0 // indirect
	golang.org/x/sys v0.50.0 // indirect
	golang.org/x/text v0.45.0 // indirect
	howett.net/plist v1.0.1 // indirect
)

replace github.com/mote-engine/mote => ../
