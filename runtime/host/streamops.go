package host

import (
	"os"
	"path/filepath"

	"pvsgo/runtime/value"
)

var streamOperations = map[string]definition{
	"pvsgo_open": {nature: acting, worldly: true, run: func(op *Op, args []value.Value) value.Value {
		mode := op.natural(args[1])
		if mode >= int64(len(openFlags)) {
			panic(op.fault("%d is not a mode in which a file can be opened", mode))
		}
		if info, err := os.Stat(op.text(args[0])); openFlags[mode] != os.O_RDONLY || err == nil && !info.Mode().IsRegular() {
			irreversible()
		}
		op.must(Flush())
		f, err := openFile(op.text(args[0]), openFlags[mode])
		if err != nil {
			return value.Int(-1)
		}
		return value.Int(register(f))
	}},
	"pvsgo_open_text": {nature: acting, run: func(op *Op, args []value.Value) value.Value {
		return value.Int(register(&memory{text: []byte(op.text(args[0]))}))
	}},
	"pvsgo_close": {nature: acting, run: func(op *Op, args []value.Value) value.Value {
		op.must(closeStream(op.streamNumber(args[0])))
		return value.True
	}},
	"pvsgo_open?": {nature: ordered, run: func(op *Op, args []value.Value) value.Value {
		return value.Bool(lookup(op.natural(args[0])) != nil)
	}},
	"pvsgo_write": {nature: acting, run: func(op *Op, args []value.Value) value.Value {
		op.must(op.stream(args[0]).write(op.text(args[1])))
		return value.True
	}},
	"pvsgo_peek": reading(false),
	"pvsgo_take": reading(true),
	"pvsgo_size": {nature: ordered, run: func(op *Op, args []value.Value) value.Value {
		return value.Int(op.size(args[0]))
	}},
	"pvsgo_tell": {nature: ordered, run: func(op *Op, args []value.Value) value.Value {
		return value.Int(op.stream(args[0]).tell())
	}},
	"pvsgo_move": {nature: acting, run: func(op *Op, args []value.Value) value.Value {
		position := op.natural(args[1])
		if size := op.size(args[0]); position > size {
			panic(op.fault("position %d is past the end of a stream of %d bytes", position, size))
		}
		op.must(op.stream(args[0]).move(position))
		return value.True
	}},
	"pvsgo_exists?": {nature: ordered, worldly: true, run: func(op *Op, args []value.Value) value.Value {
		_, err := os.Stat(op.text(args[0]))
		return value.Bool(err == nil)
	}},
	"pvsgo_rename": {nature: acting, worldly: true, run: func(op *Op, args []value.Value) value.Value {
		irreversible()
		return value.Bool(os.Rename(op.text(args[0]), op.text(args[1])) == nil)
	}},
	"pvsgo_absolute": {nature: ordered, worldly: true, run: func(op *Op, args []value.Value) value.Value {
		path, err := filepath.Abs(op.text(args[0]))
		op.must(err)
		return op.string(path)
	}},
}

func reading(take bool) definition {
	return definition{nature: acting, worldly: true, run: func(op *Op, args []value.Value) value.Value {
		r, err := op.stream(args[0]).next(take)
		if err == ErrInterrupted {
			panic(err)
		}
		op.must(err)
		return value.Int(int64(r))
	}}
}

// streamNumber comes before the use of a stream. An attempt cannot put one that is older than itself back as it was.
func (op *Op) streamNumber(number value.Value) int64 {
	n := op.natural(number)
	if errorNumber < n && n <= console.lastStream {
		irreversible()
	}
	return n
}

func (op *Op) stream(number value.Value) stream {
	s := lookup(op.streamNumber(number))
	if s == nil {
		panic(op.fault("the stream is closed"))
	}
	return s
}

func (op *Op) size(number value.Value) int64 {
	size, err := op.stream(number).size()
	op.must(err)
	return size
}

// beforeOthersLook comes before an irreversible effect that may show what has been written so far.
func (op *Op) beforeOthersLook() {
	irreversible()
	op.must(Flush())
}
