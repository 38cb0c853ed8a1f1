package kernel

// A memo remembers answers by the bits of a state that they depend on. It is for one goroutine.
// It forgets them all when it is full, and stops trying if they were seldom asked for twice.
type memo struct {
	bits    []span
	room    int      // how many words its table, and its answers, may take
	table   []uint64 // entries of one word, with the answer's end and length, and then the key; 0 is free
	entries uint64   // a power of two
	answers []uint64

	count, hits int
	optional    bool // an answer is cheap enough that memory may not pay
	off         bool
}

func newMemo(mask []uint64, room int, optional bool) memo {
	return memo{bits: spans(mask), room: room, optional: optional}
}

// find returns the entry for state, which is free if there is none.
func (m *memo) find(state []uint64) []uint64 {
	const golden = 0x9E3779B97F4A7C15
	var hash uint64
	for _, s := range m.bits {
		hash = (hash ^ state[s.word]&s.mask) * golden
		hash ^= hash >> 32
	}
	width := uint64(len(m.bits) + 1)
probe:
	for at := hash * golden >> 32; ; at++ {
		entry := m.table[at&(m.entries-1)*width:][:width]
		if entry[0] != 0 {
			for i, s := range m.bits {
				if entry[i+1] != state[s.word]&s.mask {
					continue probe
				}
			}
		}
		return entry
	}
}

func (m *memo) get(state []uint64) (answer []uint64, ok bool) {
	if m.table == nil {
		return nil, false
	}
	place := m.find(state)[0]
	if place == 0 {
		return nil, false
	}
	m.hits++
	end := place>>32 - 1
	return m.answers[end-uint64(uint32(place)) : end], true
}

// put copies the answer for a state that has none, and returns the answer.
func (m *memo) put(state []uint64, answer ...uint64) []uint64 {
	if m.off {
		return answer
	}
	if 2*m.count >= int(m.entries) {
		m.grow(len(state))
	}
	if !m.off {
		entry := m.find(state)
		m.answers, m.count = append(m.answers, answer...), m.count+1
		entry[0] = uint64(len(m.answers)+1)<<32 | uint64(len(answer))
		for i, s := range m.bits {
			entry[i+1] = state[s.word] & s.mask
		}
	}
	return answer
}

func (m *memo) grow(words int) {
	old, width := m.table, len(m.bits)+1
	if old != nil && max(2*len(old), len(m.answers)) > m.room {
		m.off = m.optional && m.hits < m.count
		if clear(old); m.off {
			m.table = nil
		}
		m.answers, m.count, m.hits = nil, 0, 0
		return
	}
	m.entries = max(8, 2*m.entries)
	m.table = make([]uint64, int(m.entries)*width)
	state := make([]uint64, words)
	for ; len(old) > 0; old = old[width:] {
		if old[0] != 0 {
			for i, s := range m.bits {
				state[s.word] = old[i+1]
			}
			copy(m.find(state), old[:width])
		}
	}
}

// test is get and put for a question whose answer is yes or no.
func (m *memo) test(state []uint64, compute func() bool) bool {
	answer, ok := m.get(state)
	if ok {
		return len(answer) > 0
	}
	holds := compute()
	if holds {
		m.put(state, 1)
	} else {
		m.put(state)
	}
	return holds
}
