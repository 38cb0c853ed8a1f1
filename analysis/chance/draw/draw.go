// Package draw makes statistical structural tests: it picks a path by a law that a criterion gives, then an input of that path.
package draw

// A Report tells what was drawn, and what so many tests cover.
type Report struct {
	Tests int64   `json:"tests"`
	Seed  int64   `json:"seed"`
	Drawn []int64 `json:"-"` // for each path, in the order of the listing
}
