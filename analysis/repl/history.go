package repl

import (
	"os"
	"path/filepath"
	"strings"

	"github.com/peterh/liner"

	"pvsgo/gen/whole"
)

// A history is the path of a file with one input a line, or "" for none. Each input is appended
// as it is entered, so that several prompts can share the file. A prompt works without it, so errors are ignored.
type history string

func openHistory() history {
	if path, set := os.LookupEnv("PVSGO_HISTORY"); set {
		return history(path)
	}
	folder, err := os.UserConfigDir()
	if err != nil {
		return ""
	}
	return history(filepath.Join(folder, "pvsgo", "history"))
}

// entries returns the latest inputs. It drops the others from a file that has grown long.
func (h history) entries() []string {
	text, _ := os.ReadFile(string(h))
	all := strings.FieldsFunc(string(text), func(r rune) bool { return r == '\n' || r == '\r' })
	latest := all[max(0, len(all)-liner.HistoryLimit):]
	if len(all) > 2*liner.HistoryLimit {
		_ = whole.Write(string(h), []byte(strings.Join(latest, "\n")+"\n"), whole.Private)
	}
	return latest
}

func (h history) add(entry string) {
	if h == "" || os.MkdirAll(filepath.Dir(string(h)), 0o700) != nil {
		return
	}
	if file, err := os.OpenFile(string(h), os.O_WRONLY|os.O_CREATE|os.O_APPEND, whole.Private); err == nil {
		defer file.Close()
		_, _ = file.WriteString(entry + "\n")
	}
}

// oneLine joins the lines of an input, without the comments that would swallow those after them.
func oneLine(lines []string) string {
	if len(lines) == 1 {
		return strings.TrimSpace(lines[0])
	}
	var parts []string
	for _, line := range lines {
		line = words().ReplaceAllStringFunc(line, func(word string) string {
			if word[0] == '%' {
				return ""
			}
			return word
		})
		if line = strings.TrimSpace(line); line != "" {
			parts = append(parts, line)
		}
	}
	return strings.Join(parts, " ")
}
