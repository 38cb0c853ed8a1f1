package value

import (
	"fmt"
	"strings"
	"testing"

	"pvsgo/runtime/types"
)

func TestTheLimitOnCellsIsForTheWholeValue(t *testing.T) {
	arrays := listType(functionType(types.Int, natType))
	for _, sizes := range [][2]int64{{0, maxCells + 1}, {0, 1e12}, {3, maxCells - 2}} {
		text := fmt.Sprintf("(: LAMBDA (i: below(%d)): 0, LAMBDA (i: below(%d)): 0 :)", sizes[0], sizes[1])
		if _, err := Read(arrays, text); err == nil || !strings.Contains(err.Error(), fmt.Sprint(maxCells, " cells")) {
			t.Errorf("%s: got %v", text, err)
		}
	}
}
