package gen

import (
	"go/build"
	"go/parser"
	"go/token"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"unicode"
)

// packageName returns the name of the Go package in dir: that of the files that
// are there already, or else one made from the folder's name.
func packageName(dir string) (string, error) {
	entries, err := os.ReadDir(dir)
	if err != nil && !os.IsNotExist(err) {
		return "", err
	}
	for _, entry := range entries {
		name := entry.Name()
		// A script that is marked "ignore" may be in any package.
		if built, _ := build.Default.MatchFile(dir, name); built && strings.HasSuffix(name, ".go") && !strings.HasSuffix(name, "_test.go") {
			if file, err := parser.ParseFile(token.NewFileSet(), filepath.Join(dir, name), nil, parser.PackageClauseOnly); err == nil {
				return file.Name.Name, nil
			}
		}
	}
	name := strings.Map(func(r rune) rune {
		if unicode.IsLetter(r) || unicode.IsDigit(r) {
			return unicode.ToLower(r)
		}
		return -1
	}, filepath.Base(dir))
	// Go cannot import a package called main or init, and it skips the files of one called documentation.
	if !token.IsIdentifier(name) || slices.Contains([]string{"main", "init", "documentation"}, name) {
		name = "spec" + name
	}
	return name, nil
}
