module github.com/mote-engine/mote/asmgen

go 1.26.0

replace github.com/mote-engine/mote => ../

require (
	github.com/mmcloughlin/avo v0.6.0
	github.com/mote-engine/mote v0.0.0
)

require (
	golang.org/x/mod v0.43.0 // indirect
	golang.org/x/sync v0.25.0 // indirect
	golang.org/x/sys v0.50.0 // indirect
	golang.org/x/tools v0.53.0 // indirect
)
