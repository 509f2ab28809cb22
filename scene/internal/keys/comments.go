package keys

import (
	_ "embed" // for comments.json
	"encoding/json"
	"reflect"
	"sync"
)

// Comments is what reflection cannot see of the source. go generate writes it to comments.json.
type Comments struct {
	// Docs holds doc comments, under "package.Type" and "package.Type.Field".
	Docs map[string]string `json:"docs"`
	// Enums holds the constants of string types, under "package.Type".
	Enums map[string][]Value `json:"enums"`
}

// Value is one constant of an Enum.
type Value struct {
	Name string `json:"name"`
	Doc  string `json:"doc"`
}

//go:embed comments.json
var commentsJSON []byte

var comments = sync.OnceValue(func() *Comments {
	var c Comments
	if err := json.Unmarshal(commentsJSON, &c); err != nil {
		panic("keys: comments.json is damaged; run go generate ./scene: " + err.Error())
	}
	return &c
})

// Doc returns the description of a type.
func Doc(t reflect.Type) string { return comments().Docs[t.String()] }

// Values returns the constants of a string type.
func Values(t reflect.Type) []Value { return comments().Enums[t.String()] }

// Names returns the spellings of a string type's constants.
func Names(t reflect.Type) []string {
	var names []string
	for _, value := range Values(t) {
		names = append(names, value.Name)
	}
	return names
}
