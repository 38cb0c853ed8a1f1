package kernel

import (
	"testing"

	"pvsgo/runtime/fault"
	"pvsgo/runtime/num"
)

func TestLimitsAreToldFromFaults(t *testing.T) {
	raised := func(f func()) *fault.Error { return fault.Catch(f).(*fault.Error) }
	for failure, want := range map[*fault.Error]bool{
		fault.Endless("", "f", fault.MaxDepth):                       true,
		raised(func() { num.Power(num.Int(3), num.Int(1<<40), "") }): true,
		raised(func() { num.Div(num.Int(3), num.Int(0), "") }):       false,
	} {
		if isLimit(failure) != want {
			t.Errorf("isLimit(%v) is not %v", failure, want)
		}
	}
}
