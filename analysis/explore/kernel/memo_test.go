package kernel

import (
	"math/rand/v2"
	"slices"
	"testing"
)

func TestMemoGivesOnlyWhatItWasTold(t *testing.T) {
	r := rand.New(rand.NewPCG(1, 2))
	for _, mask := range [][]uint64{{0, 0}, {0xf0, 0}, {0xff, 0xf << 60}} {
		m, hits := newMemo(mask, 512, false), 0
		for range 20_000 {
			state := []uint64{r.Uint64(), r.Uint64()}
			want := []uint64{state[0] & mask[0], state[1] & mask[1]}[:state[0]&mask[0]%3]
			if got, ok := m.get(state); !ok {
				m.put(state, want...)
			} else if hits++; !slices.Equal(got, want) {
				t.Fatalf("mask %x, state %x: got %x, want %x", mask, state, got, want)
			}
		}
		if hits == 0 || len(m.table) > 512 {
			t.Errorf("mask %x: %d hits in a table of %d words", mask, hits, len(m.table))
		}
	}
}
