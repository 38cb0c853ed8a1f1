package sim

import (
	"crypto/rand"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"path/filepath"
	"strings"
	"sync/atomic"

	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"
)

// StandardInput is the name that stands for it as a file of inputs.
const StandardInput = "-"

func inputsName(path string) string {
	if path == StandardInput {
		return "<stdin>"
	}
	return path
}

// inputs is the file of inputs, if there is one.
type inputs struct {
	file    *os.File
	regular bool
	err     atomic.Pointer[error] // of reading
}

func openInputs(path string) (*inputs, error) {
	switch path {
	case "":
		return &inputs{}, nil
	case StandardInput:
		return &inputs{file: os.Stdin}, nil
	}
	file, err := os.Open(path)
	if err != nil {
		return nil, err
	}
	info, err := file.Stat()
	if err == nil && info.IsDir() {
		err = fmt.Errorf("%s is a folder, not a file of inputs", path)
	}
	if err != nil {
		return nil, errors.Join(err, file.Close())
	}
	return &inputs{file: file, regular: info.Mode().IsRegular()}, nil
}

// repeatable reports whether reader may be called more than once.
func (in *inputs) repeatable() bool { return in.file == nil || in.regular }

// reader returns the text from its start, in UTF-8 if it has a byte-order mark.
func (in *inputs) reader() io.Reader {
	var raw io.Reader = in.file
	if in.regular {
		raw = io.NewSectionReader(in.file, 0, 1<<62)
	}
	return watched{transform.NewReader(raw, unicode.BOMOverride(transform.Nop)), in}
}

// A watched reader notes its failure, which the far end of a pipe would take for the end of the file.
type watched struct {
	io.Reader
	in *inputs
}

func (w watched) Read(p []byte) (int, error) {
	n, err := w.Reader.Read(p)
	if err != nil && err != io.EOF {
		w.in.err.Store(&err)
	}
	return n, err
}

func (in *inputs) failure() error {
	if err := in.err.Load(); err != nil {
		return *err
	}
	return nil
}

func (in *inputs) close() {
	if in.file != nil && in.file != os.Stdin {
		_ = in.file.Close() // it was only read
	}
}

// An output is where a trace goes. A regular file is written under another name, and renamed once it is whole.
type output struct {
	file   *os.File
	target string // "" if file needs no renaming
}

func (j *Job) createOutput() (*output, error) {
	if j.Output == "" {
		return &output{file: os.Stdout}, nil
	}
	target := j.Output
	if resolved, err := filepath.EvalSymlinks(target); err == nil {
		target = resolved
	}
	mode := fs.FileMode(0o666)
	old, missing := os.Stat(target)
	switch {
	case strings.EqualFold(filepath.Ext(target), ".pvs"), missing == nil && j.isSpec(old):
		return nil, fmt.Errorf("-o %s would put a trace in the place of a spec", j.Output)
	case missing != nil:
	case !old.Mode().IsRegular(): // a device or a pipe must stay what it is
		file, err := os.OpenFile(j.Output, os.O_WRONLY, 0)
		return &output{file: file}, err
	case j.isInputs(old):
		return nil, fmt.Errorf("-o %s would put a trace in the place of the inputs", j.Output)
	default:
		mode = old.Mode().Perm()
	}
	file, err := os.OpenFile(filepath.Join(filepath.Dir(target), ".pvsgo-"+rand.Text()), os.O_WRONLY|os.O_CREATE|os.O_EXCL, mode)
	if err != nil {
		return nil, &fs.PathError{Op: "write", Path: j.Output, Err: errors.Unwrap(err)}
	}
	return &output{file, target}, nil
}

func (j *Job) isSpec(file fs.FileInfo) bool {
	for _, spec := range j.Spec.Loader.Sources() {
		if info, err := os.Stat(spec.Name); err == nil && os.SameFile(file, info) {
			return true
		}
	}
	return false
}

func (j *Job) isInputs(file fs.FileInfo) bool {
	info, err := os.Stat(j.Inputs)
	if j.Inputs == StandardInput {
		info, err = os.Stdin.Stat()
	}
	return err == nil && os.SameFile(file, info)
}

func (o *output) keep() error {
	if o.target == "" {
		return nil
	}
	if err := o.file.Close(); err != nil {
		return err
	}
	return os.Rename(o.file.Name(), o.target)
}

// discard removes a file that has not been kept.
func (o *output) discard() {
	if o.file != os.Stdout {
		_ = o.file.Close() // keep may have done so
	}
	if o.target != "" {
		_ = os.Remove(o.file.Name())
	}
}
