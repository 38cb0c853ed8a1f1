package num

import (
	"testing"

	"pvsgo/runtime/fault"
)

func TestLongFractions(t *testing.T) {
	power := func(base, exponent int64) Num { return Power(Int(base), Int(exponent), "") }
	long := power(3, MaxCancelledBits*2/3)
	if got := Div(MulInt(long, -20), MulInt(long, 24), ""); got.String() != "-5/6" {
		t.Errorf("an easy fraction came to %s", got.Brief())
	}
	hard := power(7, MaxCancelledBits*3/8)
	err := fault.Catch(func() { Div(long, hard, "") })
	if e, ok := err.(*fault.Error); !ok || e.Kind != fault.TooLarge {
		t.Errorf("a hard fraction gave %v", err)
	}
}
