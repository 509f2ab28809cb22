module github.com/mote-engine/mote

go 1.26
