package main

import (
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"regexp"
	"strings"
	"testing"
)

var (
	markdownLink    = regexp.MustCompile(`\]\(([^)\s]+)\)`)
	markdownHeading = regexp.MustCompile(`(?m)^#+ (.*)$`)
	notInAnchor     = regexp.MustCompile(`[^\pL\pN _-]`)
	codeSpan        = regexp.MustCompile("`[^`\n]*`")
)

// forEachPage runs test on the READMEs and on every page of the manual.
func forEachPage(t *testing.T, test func(t *testing.T, path string)) {
	for _, pattern := range []string{"README*.md", "docs/*.md", "docs/*/*.md"} {
		forEachFile(t, pattern, test)
	}
}

// prose returns a page without its fenced blocks.
func prose(t *testing.T, path string) string {
	return fencedBlock.ReplaceAllString(readFile(t, path), "")
}

// A link is where a page points: a file, and a heading's anchor if it names one.
type link struct{ written, file, anchor string }

// localLinks returns a page's links to files of the repository.
func localLinks(t *testing.T, path string) []link {
	var links []link
	for _, match := range markdownLink.FindAllStringSubmatch(codeSpan.ReplaceAllString(prose(t, path), ""), -1) {
		if strings.Contains(match[1], "://") {
			continue
		}
		file, anchor, _ := strings.Cut(match[1], "#")
		if file == "" {
			file = filepath.Base(path)
		}
		links = append(links, link{match[1], filepath.Join(filepath.Dir(path), file), anchor})
	}
	return links
}

// anchors returns the anchors that GitHub gives to a page's headings. A repeated one gets a number.
func anchors(t *testing.T, path string) map[string]bool {
	found := map[string]bool{}
	for _, heading := range markdownHeading.FindAllStringSubmatch(prose(t, path), -1) {
		plain := strings.ReplaceAll(notInAnchor.ReplaceAllString(strings.ToLower(heading[1]), ""), " ", "-")
		anchor := plain
		for n := 1; found[anchor]; n++ {
			anchor = fmt.Sprintf("%s-%d", plain, n)
		}
		found[anchor] = true
	}
	return found
}

func TestDocsLinksResolve(t *testing.T) {
	check := func(t *testing.T, path string) {
		for _, link := range localLinks(t, path) {
			if _, err := os.Stat(link.file); err != nil {
				t.Errorf("%s: no such file", link.written)
			} else if link.anchor != "" && !anchors(t, link.file)[link.anchor] {
				t.Errorf("%s: no such heading", link.written)
			}
		}
	}
	forEachPage(t, check)
	forEachFile(t, "CHANGELOG.md", check)
}

func TestDocsIndexListsEveryPage(t *testing.T) {
	docs := filepath.Join(repository, "docs")
	index := filepath.Join(docs, "README.md")
	listed := map[string]bool{index: true}
	for _, link := range localLinks(t, index) {
		listed[link.file] = true
	}
	err := filepath.WalkDir(docs, func(path string, _ fs.DirEntry, err error) error {
		if filepath.Ext(path) == ".md" && !listed[path] {
			t.Errorf("docs/README.md does not list %s", path)
		}
		return err
	})
	if err != nil {
		t.Fatal(err)
	}
}
