package sim

import (
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"sync/atomic"

	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"

	"pvsgo/analysis/outfile"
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

func (j *Job) createOutput() (*outfile.File, error) {
	if old, err := os.Stat(j.Output); err == nil && old.Mode().IsRegular() && j.isInputs(old) {
		return nil, fmt.Errorf("-o %s would put a trace in the place of the inputs", j.Output)
	}
	return outfile.Create(j.Output, j.Spec)
}

func (j *Job) isInputs(file fs.FileInfo) bool {
	info, err := os.Stat(j.Inputs)
	if j.Inputs == StandardInput {
		info, err = os.Stdin.Stat()
	}
	return err == nil && os.SameFile(file, info)
}
