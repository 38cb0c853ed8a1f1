package machine

// A Tape holds what the bound Go functions have answered since the base, so that a rewind calls none.
// Each function has a track of its own type, which spares an allocation for each answer.
type Tape struct {
	Playing bool // a rewind is under way

	tracks []interface{ erase() }
	length int64
}

type track[T any] struct {
	answers []T
	played  int
}

func (t *track[T]) erase() {
	clear(t.answers)
	t.answers, t.played = t.answers[:0], 0
}

func (t *Tape) erase() {
	for _, track := range t.tracks {
		if track != nil {
			track.erase()
		}
	}
	t.Playing, t.length = false, 0
}

// Record notes an answer of the function with this number, and returns it. The answer must be shared.
func Record[T any](t *Tape, function int, answer T) T {
	for len(t.tracks) <= function {
		t.tracks = append(t.tracks, nil)
	}
	if t.tracks[function] == nil {
		t.tracks[function] = new(track[T])
	}
	own := t.tracks[function].(*track[T])
	own.answers = append(own.answers, answer)
	t.length++
	return answer
}

// Play returns the next recorded answer of the function with this number.
func Play[T any](t *Tape, function int) T {
	own := t.tracks[function].(*track[T])
	own.played++
	return own.answers[own.played-1]
}
