package source

import "fmt"

// Plural returns a number, or its digits, followed by a noun that agrees with it.
func Plural(number any, noun string) string {
	digits := fmt.Sprint(number)
	if digits != "1" {
		noun += "s"
	}
	return digits + " " + noun
}
