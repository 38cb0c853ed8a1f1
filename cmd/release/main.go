// Command release builds the archives that pvsgo is installed from. Run it at the root of the checkout:
//
//	go run ./cmd/release -o dist [OS/ARCH...]
package main

import (
	"bytes"
	"crypto/sha256"
	"flag"
	"fmt"
	"io/fs"
	"log"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
)

var platforms = []string{"linux/amd64", "linux/arm64", "darwin/amd64", "darwin/arm64", "windows/amd64", "windows/arm64"}

// shipped is what goes with the command.
var shipped = []string{"README.md", "CHANGELOG.md", "docs", "examples", "benchmarks/workloads"}

func main() {
	log.SetFlags(0)
	output := flag.String("o", "dist", "the folder for the archives")
	flag.Parse()
	if flag.NArg() > 0 {
		platforms = flag.Args()
	}
	if err := release(*output); err != nil {
		log.Fatal("release: ", err)
	}
}

func release(output string) error {
	var sums bytes.Buffer
	if err := os.MkdirAll(output, 0o777); err != nil {
		return err
	}
	for _, platform := range platforms {
		system, arch, _ := strings.Cut(platform, "/")
		stage, err := os.MkdirTemp("", "pvsgo-release-")
		if err != nil {
			return err
		}
		defer os.RemoveAll(stage)
		name := "pvsgo-" + system + "-" + arch
		if err := fill(filepath.Join(stage, name), system, arch); err != nil {
			return fmt.Errorf("%s: %w", platform, err)
		}
		pack, extension := tarball, ".tar.gz"
		if system == "windows" {
			pack, extension = zipFile, ".zip"
		}
		var archive bytes.Buffer
		if err := pack(&archive, os.DirFS(stage)); err != nil {
			return err
		}
		if err := os.WriteFile(filepath.Join(output, name+extension), archive.Bytes(), 0o666); err != nil {
			return err
		}
		fmt.Fprintf(&sums, "%x  %s\n", sha256.Sum256(archive.Bytes()), name+extension)
	}
	return os.WriteFile(filepath.Join(output, "SHA256SUMS"), sums.Bytes(), 0o666)
}

// fill makes the folder that an archive holds.
func fill(dir, system, arch string) error {
	goTool := func(args ...string) (string, error) {
		command := exec.Command("go", args...)
		command.Env, command.Stderr = append(command.Environ(), "CGO_ENABLED=0", "GOOS="+system, "GOARCH="+arch), os.Stderr
		output, err := command.Output()
		return strings.TrimSpace(string(output)), err
	}
	if _, err := goTool("build", "-trimpath", "-ldflags=-s -w", "-o", dir+"/", "./cmd/pvsgo"); err != nil {
		return err
	}
	for _, root := range shipped {
		err := filepath.WalkDir(root, func(path string, entry fs.DirEntry, err error) error {
			if err != nil || entry.IsDir() {
				return err
			}
			return copyFile(filepath.Join(dir, path), path)
		})
		if err != nil {
			return err
		}
	}
	// The licences of the linked modules ask to travel with the command.
	modules, err := goTool("list", "-deps", "-f", "{{with .Module}}{{if not .Main}}{{.Path}} {{.Dir}}{{end}}{{end}}", "./cmd/pvsgo")
	if err != nil {
		return err
	}
	for module := range strings.SplitSeq(modules, "\n") {
		path, source, _ := strings.Cut(module, " ")
		if err := copyLicences(filepath.Join(dir, "licences", path), source); err != nil {
			return err
		}
	}
	return nil
}

func copyLicences(to, from string) error {
	entries, err := os.ReadDir(from)
	for _, entry := range entries {
		name := strings.ToUpper(entry.Name())
		if err == nil && !entry.IsDir() && (strings.Contains(name, "LICENSE") || strings.HasPrefix(name, "COPYING")) {
			err = copyFile(filepath.Join(to, entry.Name()), filepath.Join(from, entry.Name()))
		}
	}
	return err
}

func copyFile(to, from string) error {
	content, err := os.ReadFile(from)
	if err != nil {
		return err
	}
	if err := os.MkdirAll(filepath.Dir(to), 0o755); err != nil {
		return err
	}
	return os.WriteFile(to, content, 0o644)
}
