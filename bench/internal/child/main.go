// Child runs one of mote's contenders for the benchmark, which builds it as WebAssembly, or against the release.
package main

import (
	"log"

	"github.com/mote-engine/mote/bench/internal/contender"
)

func main() {
	contender.ServeChild()
	if err := contender.ServeBuilt(); err != nil {
		log.Fatal(err)
	}
}
