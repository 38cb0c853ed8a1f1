package main

import (
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"
)

var (
	fencedCode  = regexp.MustCompile("(?ms)^```.*?^```$")
	inlineCode  = regexp.MustCompile("``.*?``|`[^`]*`")
	linkTarget  = regexp.MustCompile(`\]\(([^)\s]+)\)`)
	heading     = regexp.MustCompile(`(?m)^#+ (.*)$`)
	notInAnchor = regexp.MustCompile(`[^\pL\pN _-]`)
	longFlag    = regexp.MustCompile(`--[a-z][a-z-]*`)
)

// manual returns the text of each page, by its path.
func manual(t *testing.T) map[string]string {
	paths, err := filepath.Glob(checkout + "/docs/*.md")
	if err != nil {
		t.Fatal(err)
	}
	pages := map[string]string{}
	for _, path := range append(paths, filepath.Join(checkout, "README.md")) {
		text, err := os.ReadFile(path)
		if err != nil {
			t.Fatal(err)
		}
		pages[path] = string(text)
	}
	return pages
}

// anchors returns the names that GitHub gives to the headings of a page.
func anchors(page string) (names []string) {
	for _, found := range heading.FindAllStringSubmatch(fencedCode.ReplaceAllString(page, ""), -1) {
		names = append(names, strings.ReplaceAll(notInAnchor.ReplaceAllString(strings.ToLower(found[1]), ""), " ", "-"))
	}
	return names
}

func TestManualLinksResolve(t *testing.T) {
	pages := manual(t)
	for path, text := range pages {
		prose := inlineCode.ReplaceAllString(fencedCode.ReplaceAllString(text, ""), "")
		for _, link := range linkTarget.FindAllStringSubmatch(prose, -1) {
			if strings.Contains(link[1], "://") {
				continue
			}
			target := path
			file, anchor, hasAnchor := strings.Cut(link[1], "#")
			if file != "" {
				target = filepath.Join(filepath.Dir(path), file)
			}
			if _, err := os.Stat(target); err != nil || hasAnchor && !slices.Contains(anchors(pages[target]), anchor) {
				t.Errorf("%s: the link to %s leads nowhere", path, link[1])
			}
		}
		if name := "(docs/" + filepath.Base(path) + ")"; name != "(docs/README.md)" && !strings.Contains(pages[filepath.Join(checkout, "README.md")], name) {
			t.Errorf("the README has no link to %s", path)
		}
	}
}

func TestManualHasEveryFlag(t *testing.T) {
	var written []string
	for _, text := range manual(t) {
		written = append(written, longFlag.FindAllString(text, -1)...)
	}
	for _, command := range newParser().Model.Leaves(true) {
		for _, flag := range command.Flags {
			if !flag.Hidden && !slices.Contains(written, "--"+flag.Name) {
				t.Errorf("no page has the flag --%s of %s", flag.Name, command.Name)
			}
		}
	}
}
