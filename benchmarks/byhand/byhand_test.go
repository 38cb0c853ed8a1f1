package main

import (
	reference "crypto/sha256"
	encoding "encoding/binary"
	"strconv"
	"testing"

	known "pvsgo/benchmarks/workloads"
)

func TestKnownValues(t *testing.T) {
	rows, err := known.Expected()
	if err != nil {
		t.Fatal(err)
	}
	for _, row := range rows {
		if row.PVSio > 0 || row.ByHand > 0 {
			continue // a size for timing; the benchmarks check those
		}
		if got := strconv.Itoa(workloads[row.Workload](row.Size)); got != row.Value {
			t.Errorf("%s(%d) = %s, want %s", row.Workload, row.Size, got, row.Value)
		}
	}
}

func TestSHA256(t *testing.T) {
	var message []byte
	for blocks := range 4 {
		digest := reference.Sum256(message)
		if got, want := sha256(blocks), int(encoding.BigEndian.Uint32(digest[:])); got != want {
			t.Errorf("%d blocks: got %#x, want %#x", blocks, got, want)
		}
		for i := range 16 {
			message = encoding.BigEndian.AppendUint32(message, uint32(16*blocks+i))
		}
	}
}
