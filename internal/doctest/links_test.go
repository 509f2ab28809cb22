package doctest

import (
	"os"
	"path"
	"regexp"
	"strings"
	"testing"
)

var (
	link         = regexp.MustCompile(`\]\(([^)\s]+)\)`)
	inlineCode   = regexp.MustCompile("`[^`]*`")
	heading      = regexp.MustCompile(`^#+ (.*)`)
	notInAnchors = regexp.MustCompile(`[^\pL\pN _-]`)
)

func TestLinks(t *testing.T) {
	all := pages(t)
	anchors, linked := map[string]bool{}, map[string]bool{}
	for _, p := range all {
		for _, line := range p.prose {
			if title := heading.FindStringSubmatch(line); title != nil {
				anchor := strings.ReplaceAll(notInAnchors.ReplaceAllString(strings.ToLower(title[1]), ""), " ", "-")
				anchors[p.path+"#"+anchor] = true
			}
		}
	}
	for _, p := range all {
		for _, match := range link.FindAllStringSubmatch(inlineCode.ReplaceAllString(strings.Join(p.prose, "\n"), ""), -1) {
			if strings.Contains(match[1], "://") {
				continue
			}
			file, anchor, hasAnchor := strings.Cut(match[1], "#")
			target := p.path
			if file != "" {
				target = path.Join(path.Dir(p.path), file)
				linked[target] = true
			}
			if _, err := os.Stat(path.Join(root, target)); err != nil || hasAnchor && !anchors[target+"#"+anchor] {
				t.Errorf("%s: the link to %s leads nowhere", p.path, match[1])
			}
		}
	}
	for _, p := range all {
		if path.Dir(p.path) == "docs" && !linked[p.path] {
			t.Errorf("no page links to %s", p.path)
		}
	}
}
