package load

import (
	"bytes"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"maps"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"sync"

	"pvsgo/parser"
	"pvsgo/parser/ast"
	"pvsgo/parser/source"
	"pvsgo/runtime/lazy"
	"pvsgo/translate/check"
	"pvsgo/translate/library"
)

const extension = ".pvs"

// A finder locates theories for the checker: in the importing file, in its
// folder, on the library path, and last among the embedded ones.
type finder struct {
	libraryPath []string
	byPath      map[string]parsed // by absolute path, so that a theory is one however it is reached
	bySource    map[*source.File]*ast.File
	sources     []*source.File
	overlays    map[string][]byte              // path -> what stands for the file's text
	headings    map[string]map[string][]string // folder -> name -> files that may declare it
	libraries   map[string]string              // id in a .pvslib -> folder, once read
	roots       []string                       // the library path with its sub-libraries, once read
}

type parsed struct {
	file *ast.File
	err  error
}

func newFinder(libraryPath []string) *finder {
	return &finder{
		libraryPath: slices.DeleteFunc(slices.Clone(libraryPath), func(folder string) bool { return folder == "" }),
		byPath:      map[string]parsed{},
		overlays:    map[string][]byte{},
		bySource:    map[*source.File]*ast.File{},
		headings:    map[string]map[string][]string{},
	}
}

// embedded parses each of the command's own libraries when it is first searched.
var embedded = func() map[string]func() []*ast.File {
	libraries := map[string]func() []*ast.File{}
	for name, files := range library.Libraries {
		libraries[name] = sync.OnceValue(func() []*ast.File { return parseEmbedded(files) })
	}
	return libraries
}()

func (f *finder) Embedded(file *source.File) bool { return f.bySource[file] == nil }

func (f *finder) Find(r check.Request) (ast.Decl, error) {
	from := f.bySource[r.From]
	if r.Library != "" {
		return f.inLibrary(r)
	}
	if from != nil {
		if module := from.Module(r.Name); module != nil {
			return module, nil
		}
		for _, folder := range append([]string{filepath.Dir(r.From.Name)}, f.libraryPath...) {
			if module, err := f.inFolder(folder, r.Name); module != nil || err != nil {
				return module, err
			}
		}
	}
	for _, name := range slices.Sorted(maps.Keys(embedded)) {
		if module := inEmbedded(name, r.Name); module != nil {
			return module, nil
		}
	}
	return nil, fmt.Errorf("the theory is %w in this file, in its folder or on PVS_LIBRARY_PATH", check.ErrNotFound)
}

func inEmbedded(libraryName, name string) ast.Decl {
	mentions := func(file library.File) bool { return bytes.Contains(file.Text, []byte(name)) }
	if !slices.ContainsFunc(library.Libraries[libraryName], mentions) {
		return nil
	}
	for _, file := range embedded[libraryName]() {
		if module := file.Module(name); module != nil {
			return module
		}
	}
	return nil
}

func (f *finder) inLibrary(r check.Request) (ast.Decl, error) {
	folders := f.libraryFolders(r)
	for _, folder := range folders {
		if module, err := f.inFolder(folder, r.Name); module != nil || err != nil {
			return module, err
		}
	}
	for _, folder := range folders {
		if module, err := f.inSubLibrary(folder, r.Name); module != nil || err != nil {
			return module, err
		}
	}
	if module := inEmbedded(r.Library, r.Name); module != nil {
		return module, nil
	} else if folders == nil && embedded[r.Library] != nil {
		folders = []string{"the built-in library " + r.Library}
	} else if folders == nil {
		return nil, fmt.Errorf("the library %s is not found; put the folder that holds it on PVS_LIBRARY_PATH", r.Library)
	}
	return nil, fmt.Errorf("the theory is %w in %s", check.ErrNotFound, folders[0])
}

// inSubLibrary finds a theory of a library that has since been split into sub-libraries, as NASALib's float has.
func (f *finder) inSubLibrary(folder, name string) (ast.Decl, error) {
	if !slices.Contains(f.roots, folder) {
		return nil, nil
	}
	var found ast.Decl
	var holders []string
	entries, _ := os.ReadDir(folder) // a folder that cannot be read holds no theory
	for _, entry := range entries {
		module, err := f.inFolder(filepath.Join(folder, entry.Name()), name)
		if err != nil {
			return nil, err
		} else if module != nil {
			found, holders = module, append(holders, entry.Name()+"@"+name)
		}
	}
	if len(holders) > 1 {
		return nil, fmt.Errorf("the library %s is split; write %s", filepath.Base(folder), strings.Join(holders, " or "))
	}
	return found, nil
}

// libraryFolders returns the folders that lib@ may mean, best first.
func (f *finder) libraryFolders(r check.Request) []string {
	f.readLibraries()
	here := filepath.Dir(r.From.Name)
	name := r.Library
	var folders []string
	if r.LibraryPath != "" {
		name = r.LibraryPath
		if folders = []string{filepath.Join(here, name)}; filepath.IsAbs(name) {
			folders = []string{name}
		}
	}
	for _, root := range f.roots {
		folders = append(folders, filepath.Join(root, name))
	}
	folders = append(folders, f.libraries[name], filepath.Join(here, name), filepath.Join(here, "..", name))
	found := slices.DeleteFunc(folders, func(folder string) bool {
		info, err := os.Stat(folder)
		return err != nil || !info.IsDir()
	})
	if len(found) == 0 {
		return nil
	}
	return found
}

// readLibraries follows the .pvslib files from the library path down to the sub-libraries.
func (f *finder) readLibraries() {
	if f.libraries != nil {
		return
	}
	f.libraries = map[string]string{}
	const rootLimit = 1000 // ends a cycle of links
	f.roots = slices.Clone(f.libraryPath)
	for i := 0; i < len(f.roots) && i < rootLimit; i++ {
		root := f.roots[i]
		text, _ := os.ReadFile(filepath.Join(root, ".pvslib")) // most folders have none
		for line := range strings.Lines(string(text)) {
			line, _, _ = strings.Cut(line, "#")
			key, value, _ := strings.Cut(line, ":")
			switch strings.TrimSpace(key) {
			case "id":
				f.libraries[strings.TrimSpace(value)] = root
			case "sublibdirs":
				for sub := range strings.SplitSeq(value, ":") {
					if folder := filepath.Join(root, strings.TrimSpace(sub)); !slices.Contains(f.roots, folder) {
						f.roots = append(f.roots, folder)
					}
				}
			}
		}
	}
}

// inFolder returns the theory of that name in any file of the folder, or nil.
// A file that does not parse matters only if it seems to declare the theory.
func (f *finder) inFolder(folder, name string) (ast.Decl, error) {
	var firstErr error
	search := func(paths ...string) ast.Decl {
		for _, path := range paths {
			file, err := f.parse(path)
			if err == nil && file.Module(name) != nil {
				return file.Module(name)
			} else if firstErr == nil {
				firstErr = err
			}
		}
		return nil
	}
	if likely := filepath.Join(folder, name+extension); isFile(likely) {
		if module := search(likely); module != nil {
			return module, nil
		}
	}
	if module := search(f.headingsIn(folder)[name]...); module != nil {
		return module, nil
	}
	return nil, firstErr
}

// endName matches the name after END, with which every theory and datatype closes.
var endName = lazy.Regexp(`^(?:\s|%.*)+([^\s%;]+)`)

// headingsIn lists, without parsing them, the files of a folder by the theories that they seem to declare.
func (f *finder) headingsIn(folder string) map[string][]string {
	if known := f.headings[folder]; known != nil {
		return known
	}
	headings := map[string][]string{}
	entries, _ := os.ReadDir(folder) // a folder that cannot be read holds no theory
	for _, entry := range entries {
		path := filepath.Join(folder, entry.Name())
		if !strings.HasSuffix(path, extension) || !isFile(path) {
			continue
		}
		data, _ := readSpec(path)
		text := plainText(path, data)
		for i := 0; i+3 < len(text); i++ {
			if text[i]|0x20 != 'e' || !bytes.EqualFold(text[i:i+3], []byte("end")) {
				continue
			}
			if match := endName().FindSubmatch(text[i+3 : min(i+longestEnding, len(text))]); match != nil {
				headings[string(match[1])] = append(headings[string(match[1])], path)
			}
		}
	}
	f.headings[folder] = headings
	return headings
}

// longestEnding is how far after END its name is looked for.
const longestEnding = 1000

func plainText(path string, data []byte) []byte {
	if file, err := source.Decode(path, data); err == nil {
		return []byte(file.Text)
	}
	return data
}

func (f *finder) parse(path string) (*ast.File, error) {
	key, err := filepath.EvalSymlinks(path)
	if err == nil {
		key, err = filepath.Abs(key)
	}
	if known, ok := f.byPath[key]; ok && err == nil {
		return known.file, known.err
	}
	data, err := readSpec(path)
	if text, ok := f.overlays[path]; ok {
		data, err = text, nil
	}
	if err != nil {
		var pathErr *fs.PathError
		if errors.As(err, &pathErr) {
			err = pathErr.Err
		}
		return nil, fmt.Errorf("cannot read %s: %w", path, err)
	}
	file, err := f.add(path, data)
	if err == nil {
		f.sources = append(f.sources, file.Source)
	}
	f.byPath[key] = parsed{file, err}
	return file, err
}

func (f *finder) add(name string, data []byte) (*ast.File, error) {
	file, err := parser.ParseFile(name, data)
	if err == nil {
		f.bySource[file.Source] = file
	}
	return file, err
}

// readSpec reads no more of a file than it takes to find it too large.
func readSpec(path string) ([]byte, error) {
	file, err := os.Open(path)
	if err != nil {
		return nil, err
	}
	defer file.Close()
	return io.ReadAll(io.LimitReader(file, source.MaxSize+1))
}

func isFile(path string) bool {
	info, err := os.Stat(path)
	return err == nil && info.Mode().IsRegular()
}
