package value

import "fmt"

// longestShown is how many characters of a value a message has room for.
const longestShown = 200

// Explain returns a message with the text of a value, cut short if it is long, for each %s in format.
func Explain(format string, shown ...Value) string {
	texts := make([]any, len(shown))
	for i, v := range shown {
		if v.Size() > MaxPrinted {
			texts[i] = "..."
			continue
		}
		text := []rune(v.String())
		if len(text) > longestShown {
			text = append(text[:longestShown], []rune(" ...")...)
		}
		texts[i] = string(text)
	}
	return fmt.Sprintf(format, texts...)
}
