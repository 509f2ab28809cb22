// Package web holds the files of the studio's page, which needs no build.
package web

import "embed"

// Files is the page, as both the local studio and the static site serve it.
//
//go:embed *.html *.svg css js
var Files embed.FS

// Workers is the scripts that only the static site has, under workers/.
//
//go:embed workers/*.js
var Workers embed.FS
