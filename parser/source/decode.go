package source

import (
	"bytes"
	"strings"

	"golang.org/x/text/encoding/unicode"
)

// MaxSize is the size in bytes of the largest file that Decode accepts.
const MaxSize = 32 << 20

// Decode makes a File of the bytes on disk. It reads UTF-8, and UTF-16 that starts with a
// byte order mark. It drops the mark and turns CRLF and CR into "\n". Bytes that are not
// UTF-8 stay, since they do no harm in a comment.
func Decode(name string, data []byte) (*File, error) {
	refuse := func(format string, args ...any) (*File, error) {
		return nil, Errorf(NewFile(name, "").Pos(0), format, args...)
	}
	startsWith := func(mark string) bool { return bytes.HasPrefix(data, []byte(mark)) }
	switch {
	case len(data) > MaxSize:
		return refuse("the file is larger than the limit of %d MB", MaxSize>>20)
	case startsWith("\xff\xfe\x00\x00"), startsWith("\x00\x00\xfe\xff"):
		return refuse("the file is in UTF-32; save it as UTF-8")
	case startsWith("\xff\xfe"), startsWith("\xfe\xff"):
		var err error
		if data, err = unicode.UTF16(unicode.BigEndian, unicode.ExpectBOM).NewDecoder().Bytes(data); err != nil {
			return refuse("the file is not valid UTF-16: %v", err)
		}
	}
	text := strings.TrimPrefix(string(data), "\uFEFF")
	text = strings.ReplaceAll(text, "\r\n", "\n")
	return NewFile(name, strings.ReplaceAll(text, "\r", "\n")), nil
}
