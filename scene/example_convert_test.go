package scene_test

import (
	"fmt"
	"log"
	"testing/fstest"

	"github.com/mote-engine/mote"
	"github.com/mote-engine/mote/scene"
)

func ExampleConvert() {
	assets := fstest.MapFS{"level.tmx": {Data: []byte(`
		<map orientation="orthogonal" width="2" height="2" tilewidth="16" tileheight="16">
			<layer name="Rock" width="2" height="2"><data encoding="csv">1,0,1,1</data></layer>
		</map>`)}}
	level, err := scene.Convert(assets, "level.tmx", scene.ConvertOptions{Layers: []string{"Rock"}, YAxis: mote.YUp})
	if err != nil {
		log.Fatal(err)
	}
	s, err := level.Scene()
	if err != nil {
		log.Fatal(err)
	}
	for _, wall := range s.Colliders { // each is ready for World.AddCollider
		fmt.Printf("%T\n", wall.Shape)
	}
	// Output: mote.Grid
}
