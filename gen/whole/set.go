package whole

import (
	"errors"
	"io/fs"
	"maps"
	"os"
	"path/filepath"
	"slices"

	"pvsgo/runtime/child"
)

// finishOrUndo is what a keeper does for a WriteAll that was killed. Its arguments are pairs
// of a draft and its target, with no draft for a file that is to go, and the word folder for a new one.
const finishOrUndo = `while [ $# -gt 0 ]; do
	case $told:$1 in
	: | written:folder) ;;
	:folder) command -p rmdir -- "$2" ;;
	:*) command -p rm -f -- "$1" ;;
	written:) command -p rm -f -- "$2" ;;
	written:*) [ -e "$1" ] && command -p mv -f -- "$1" "$2" ;;
	esac
	shift 2
done`

// rename is replaced by the test that kills a run between two renames.
var rename = os.Rename

// WriteAll writes files, by their paths, and removes others. It makes the folders that they need, and leaves none if it fails.
//
// No system renames several files in one step, so it changes nothing until every draft is written,
// and from then on a keeper finishes the job if this process is killed.
func WriteAll(files map[string][]byte, remove ...string) error {
	var planned []*File
	var pairs []string
	for _, path := range slices.Sorted(maps.Keys(files)) {
		f, err := plan(path)
		if err != nil {
			return err
		}
		if f.draft == "" {
			return f.explain(errors.New("it is not a regular file"))
		}
		planned, pairs = append(planned, f), append(pairs, f.draft, f.target)
	}
	for _, path := range remove {
		pairs = append(pairs, "", path)
	}
	if len(pairs) == 0 {
		return nil
	}
	folders := missingFolders(planned)
	for _, folder := range folders {
		pairs = append(pairs, "folder", folder)
	}
	keeper := child.Keep(finishOrUndo, pairs...)
	defer keeper.Dismiss()
	defer func() {
		for _, folder := range folders {
			_ = os.Remove(folder) // succeeds only if no file came to be there
		}
	}()
	for _, f := range planned {
		defer f.Discard()
		if err := f.fill(files[f.path]); err != nil {
			return err
		}
	}
	keeper.Tell("written")
	for _, f := range planned {
		if err := rename(f.draft, f.target); err != nil {
			return f.explain(err)
		}
	}
	for _, path := range remove {
		if err := os.Remove(path); err != nil && !errors.Is(err, fs.ErrNotExist) {
			return err
		}
	}
	return nil
}

// missingFolders returns the folders that files need and lack, each before those above it.
func missingFolders(files []*File) []string {
	missing := map[string]bool{}
	for _, f := range files {
		for dir := filepath.Dir(f.draft); !missing[dir]; dir = filepath.Dir(dir) {
			if _, err := os.Lstat(dir); !errors.Is(err, fs.ErrNotExist) {
				break
			}
			missing[dir] = true
		}
	}
	folders := slices.Sorted(maps.Keys(missing))
	slices.Reverse(folders)
	return folders
}

// fill writes and closes the draft.
func (f *File) fill(content []byte) error {
	if err := os.MkdirAll(filepath.Dir(f.draft), 0o777); err != nil {
		return err
	}
	if err := f.open(Plain); err != nil {
		return err
	}
	if _, err := f.Write(content); err != nil {
		return err
	}
	return f.explain(f.Close())
}
