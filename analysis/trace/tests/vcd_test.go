package tests

import (
	"cmp"
	"fmt"
	"math/big"
	"os"
	"os/exec"
	"path/filepath"
	"strconv"
	"strings"
	"testing"

	"pvsgo/analysis/trace"
	"pvsgo/runtime/types"
	"pvsgo/runtime/value"
)

// throughGTKWave converts a run's dump to FST and back. For each signal
// it returns "kind width", and then " time:value" for each change.
func throughGTKWave(t *testing.T, r run) map[string]string {
	vcd, fst := filepath.Join(t.TempDir(), "run.vcd"), filepath.Join(t.TempDir(), "run.fst")
	if err := os.WriteFile(vcd, []byte(r.as(t, trace.VCD)), 0o666); err != nil {
		t.Fatal(err)
	}
	if out, err := exec.Command(tool(t, "vcd2fst"), vcd, fst).CombinedOutput(); err != nil || len(out) > 0 {
		t.Fatalf("vcd2fst: %v\n%s", err, out)
	}
	dump, err := exec.Command(tool(t, "fst2vcd"), fst).Output()
	if err != nil {
		t.Fatal(err)
	}
	signals, names := map[string]string{}, map[string]string{}
	var scopes []string
	time := ""
	for line := range strings.Lines(string(dump)) {
		switch words := strings.Fields(line); {
		case len(words) == 0:
		case words[0] == "$scope":
			scopes = append(scopes, words[2])
		case words[0] == "$upscope":
			scopes = scopes[:len(scopes)-1]
		case words[0] == "$var":
			names[words[3]] = strings.Join(append(scopes[1:len(scopes):len(scopes)], words[4]), ".")
			signals[names[words[3]]] = words[1]
			if words[1] == "wire" || words[1] == "integer" {
				signals[names[words[3]]] += " " + words[2]
			}
		case line[0] == '#':
			time = words[0][1:]
		case time == "" || line[0] == '$':
		case len(words) == 1:
			signals[names[words[0][1:]]] += " " + time + ":" + line[:1]
		default:
			name := names[words[1]]
			signals[name] += " " + time + ":" + decode(t, words[0], strings.HasPrefix(signals[name], "integer"))
		}
	}
	return signals
}

func decode(t *testing.T, word string, signed bool) string {
	switch rest := word[1:]; word[0] {
	case 's':
		text, err := strconv.Unquote(`"` + strings.NewReplacer(`\'`, `'`, `\?`, `?`).Replace(rest) + `"`)
		if err != nil {
			t.Fatalf("%s: %v", word, err)
		}
		return text
	case 'b':
		n, known := new(big.Int).SetString(rest, 2)
		if !known {
			return cmp.Or(strings.TrimLeft(rest, "x"), "x")
		}
		if signed && rest[0] == '1' {
			n.Sub(n, new(big.Int).Lsh(big.NewInt(1), uint(len(rest))))
		}
		return n.String()
	}
	return word[1:]
}

func TestVCDOfAMachine(t *testing.T) {
	expect(t, fmt.Sprint(throughGTKWave(t, machine)), fmt.Sprint(map[string]string{
		"action":          "string 0:- 1:load(1) 2:wait",
		"inputs.go":       "wire 1 0:x 1:1 2:0",
		"cpu.pc":          "wire 8 0:0 1:1",
		"cpu.regs.regs_0": "integer 4 0:0",
		"cpu.regs.regs_1": "integer 4 0:0 1:-3",
		"mode":            "string 0:idle 1:heating",
		"level":           "real 0:0 1:0.3333333333333333 2:-2.5",
		"note":            `string 0:"" 1:"a, b"`,
		"too_wide":        "string 0:-",
	}))
}

func TestVCDValues(t *testing.T) {
	const max64, min64, past64 = "9223372036854775807", "-9223372036854775808", "9223372036854775808"
	const word, wide = "18446744073709551615", "-1267650600228229401496703205376"
	bound := func(text string) *big.Int { return number(text).Num().Big() }
	for _, c := range []struct {
		run           run
		want, tooWide string
	}{
		{single(types.Int, number(max64), number(min64), number(past64), number("-1"), value.Symbol("n", types.Int)),
			"integer 64 0:" + max64 + " 1:" + min64 + " 2:x 3:-1 4:x", "string 0:- 2:x = " + past64 + " 3:-"},
		{single(types.Range(bound("0"), bound(word)), number(word), number(max64)), "wire 64 0:" + word + " 1:" + max64, ""},
		{single(types.Range(bound(wide), bound("5")), number(wide), number("-1"), number("5")), "integer 101 0:" + wide + " 1:-1 2:5", ""},
		{single(subrange(-128, 127), number("-128"), number("127")), "integer 8 0:-128 1:127", ""},
		{single(subrange(-1, 128), number("128"), number("-1")), "integer 9 0:128 1:-1", ""},
		{single(subrange(0, 1), number("1"), number("0")), "wire 1 0:1 1:0", ""},
		{single(types.Boolean, value.True, value.Symbol("b", types.Boolean)), "wire 1 0:1 1:x", ""},
		{single(bits().Type(), bits(value.False, value.True, value.True), bits(value.Symbol("b", types.Boolean))), "wire 8 0:6 1:0000000x", ""},
		{single(types.Real, value.Symbol("r", types.Real), number("1/4")), "real 0:nan 1:0.25", "string 0:-"},
		{single(optionType, value.Enum(optionType, 0), value.Construct(optionType, 1, number("2"))), "string 0:none 1:some(2)", ""},
		{single(stringType, text("é $end\n#9 \\")), `string 0:"é $end\n#9 \\"`, ""},
		{single(zeros(99).Type(), zeros(99), store(store(zeros(99), 3, 7), 9, 1)), "string 0:99 cells 1:(3) := 7, (9) := 1", ""},
	} {
		c.run.outcome.Message = "at $end\n#1"
		got := throughGTKWave(t, c.run)
		expect(t, got["x"], c.want)
		expect(t, got["too_wide"], c.tooWide)
	}
}

func TestVCDNames(t *testing.T) {
	names := map[string]string{"a + b": "a_b", "a - b": "a_b_2", "safe?": "safe", "$end": "_end", "é": "_", "2 * x": "_2_x"}
	order := []string{"a + b", "a - b", "safe?", "$end", "é", "2 * x"}
	for i := range 200 { // more than there are codes of one character
		order = append(order, fmt.Sprint("v", i))
		names[fmt.Sprint("v", i)] = fmt.Sprint("v", i)
	}
	var r run
	var state values
	for i, name := range order {
		r.schema.Columns, state = append(r.schema.Columns, column(name, subrange(0, 255))), append(state, value.Int(int64(i)))
	}
	r.steps = func(step stepFunc) { step("", nil, state...) }
	got := throughGTKWave(t, r)
	for i, name := range order {
		expect(t, got[names[name]], fmt.Sprint("wire 8 0:", i))
	}
}
