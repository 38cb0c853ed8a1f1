package host

import (
	"bufio"
	"errors"
	"io"
	"maps"
	"os"
	"slices"
	"sync"
	"unicode/utf8"
)

// A stream is what a spec reads or writes. A character is its code, or endOfStream.
type stream interface {
	next(take bool) (rune, error)
	write(text string) error
	size() (int64, error)
	tell() int64
	move(position int64) error
}

const endOfStream = -1

// The numbers of the standard streams.
const (
	inputNumber = iota
	outputNumber
	errorNumber
)

// streams holds the open streams. A number is never used twice.
var streams = struct {
	sync.Mutex
	open  map[int64]stream
	files map[int64]*file
	last  int64
}{
	open:  map[int64]stream{inputNumber: standard{}, outputNumber: standard{Stdout}, errorNumber: standard{Stderr}},
	files: map[int64]*file{},
	last:  errorNumber,
}

var eagerFiles bool

// WriteAtOnce keeps output from waiting in any buffer, for a process that will not call Flush. It comes before any run.
func WriteAtOnce() { Stdout.Eager, eagerFiles = true, true }

func register(s stream) int64 {
	streams.Lock()
	defer streams.Unlock()
	streams.last++
	streams.open[streams.last] = s
	if f, ok := s.(*file); ok {
		streams.files[streams.last] = f
	}
	return streams.last
}

// lookup returns an open stream, or nil.
func lookup(number int64) stream {
	streams.Lock()
	defer streams.Unlock()
	return streams.open[number]
}

// closeStream does nothing to a standard stream, or to one that is closed.
func closeStream(number int64) error {
	if number <= errorNumber {
		return nil
	}
	streams.Lock()
	defer streams.Unlock()
	f := streams.files[number]
	delete(streams.open, number)
	delete(streams.files, number)
	if f == nil {
		return nil
	}
	return errors.Join(f.out.Flush(), f.Close())
}

func flushFiles() (err error) {
	streams.Lock()
	defer streams.Unlock()
	for _, number := range slices.Sorted(maps.Keys(streams.files)) {
		err = errors.Join(err, streams.files[number].out.Flush())
	}
	return err
}

// decode returns the first character of text and its size. A byte that is not UTF-8 is read as Latin-1.
func decode(text []byte) (rune, int) {
	if len(text) == 0 {
		return endOfStream, 0
	}
	if r, size := utf8.DecodeRune(text); size > 1 {
		return r, size
	}
	return rune(text[0]), 1
}

// read returns the next character of in, which is one byte if raw, and how far it has moved.
// It waits for no more bytes than that character has.
func read(in *bufio.Reader, raw, take bool) (r rune, moved int, err error) {
	ahead, err := in.Peek(1)
	for err == nil && !raw && !utf8.FullRune(ahead) {
		ahead, err = in.Peek(len(ahead) + 1)
	}
	if err != nil && err != io.EOF {
		return 0, 0, err
	}
	r, size := decode(ahead)
	if !take {
		return r, 0, nil
	}
	moved, err = in.Discard(size)
	return r, moved, err
}

// A standard stream is standard input if it has no Output.
type standard struct{ *Output }

func (s standard) next(take bool) (rune, error) {
	if s.Output != nil {
		return 0, errors.New("an output stream cannot be read")
	}
	irreversible()
	if stdin.Buffered() == 0 {
		if err := Flush(); err != nil {
			return 0, err
		}
	}
	r, _, err := read(stdin, false, take)
	return r, err
}

func (s standard) write(text string) error {
	if s.Output == nil {
		return errors.New("standard input cannot be written")
	}
	_, err := s.WriteString(text)
	return err
}

func (standard) size() (int64, error) { return 0, nil }
func (standard) tell() int64          { return 0 }
func (standard) move(int64) error     { return nil }

// A memory stream is read at its position, and written at its end.
type memory struct {
	text     []byte
	position int64
}

func (m *memory) next(take bool) (rune, error) {
	r, size := decode(m.text[m.position:])
	if take {
		m.position += int64(size)
	}
	return r, nil
}

func (m *memory) write(text string) error {
	m.text = append(m.text, text...)
	return nil
}

func (m *memory) size() (int64, error) { return int64(len(m.text)), nil }
func (m *memory) tell() int64          { return m.position }

func (m *memory) move(position int64) error {
	m.position = position
	return nil
}

// A file has text waiting in at most one of its two buffers.
type file struct {
	*os.File
	in       *bufio.Reader
	out      *bufio.Writer
	position int64
	raw      bool // a character is a byte
}

// openFlags is indexed by the mode of pvsgo_open.
var openFlags = [...]int{
	os.O_WRONLY | os.O_CREATE | os.O_EXCL,
	os.O_WRONLY | os.O_CREATE | os.O_TRUNC,
	os.O_WRONLY | os.O_CREATE | os.O_APPEND,
	os.O_WRONLY | os.O_CREATE,
	os.O_RDONLY,
	os.O_RDWR,
}

func openFile(path string, flags int) (*file, error) {
	opened, err := os.OpenFile(path, flags, 0o666)
	if err != nil {
		return nil, err
	}
	info, err := opened.Stat()
	if err != nil || info.IsDir() {
		return nil, errors.Join(os.ErrInvalid, err, opened.Close())
	}
	f := &file{File: opened, in: bufio.NewReader(opened), out: bufio.NewWriter(opened), raw: flags == os.O_RDWR}
	if flags&os.O_APPEND != 0 {
		f.position = info.Size()
	}
	return f, nil
}

func (f *file) next(take bool) (rune, error) {
	if err := f.out.Flush(); err != nil {
		return 0, err
	}
	r, moved, err := read(f.in, f.raw, take)
	f.position += int64(moved)
	return r, err
}

func (f *file) write(text string) error {
	if f.in.Buffered() > 0 {
		if err := f.seek(f.position); err != nil {
			return err
		}
	}
	if f.raw {
		var bytes []byte
		for _, r := range text {
			bytes = append(bytes, byte(r))
		}
		text = string(bytes)
	}
	n, err := f.out.WriteString(text)
	f.position += int64(n)
	if eagerFiles {
		return f.out.Flush()
	}
	return err
}

func (f *file) size() (int64, error) {
	if err := f.out.Flush(); err != nil {
		return 0, err
	}
	info, err := f.Stat()
	if err != nil {
		return 0, err
	}
	return info.Size(), nil
}

func (f *file) tell() int64 { return f.position }

func (f *file) move(position int64) error {
	if position == f.position {
		return nil
	}
	return f.seek(position)
}

func (f *file) seek(position int64) error {
	if err := f.out.Flush(); err != nil {
		return err
	}
	f.in.Reset(f.File)
	f.position = position
	_, err := f.Seek(position, io.SeekStart)
	return err
}
