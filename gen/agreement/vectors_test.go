package agreement

import (
	"flag"
	"fmt"
	"math/big"
	"math/rand/v2"
	"strings"
	"testing"

	"pvsgo/gen/agreement/driver"
	"pvsgo/gen/emit"
	"pvsgo/translate/load"
)

var devices = flag.Uint64("devices", 1, "how many random machines on bit vectors to compare")

// A device is a random machine with vectors of some widths in fields, cells, a list, a datatype and its input.
type device struct {
	*rand.Rand
	widths []int
}

func (d device) pick(choices ...string) string { return choices[d.IntN(len(choices))] }

func (d device) literal(w int) string {
	n := new(big.Int).SetUint64(d.Uint64())
	n.Lsh(n, 64).Or(n, new(big.Int).SetUint64(d.Uint64())).Rsh(n, uint(128-w))
	if d.IntN(4) == 0 {
		return fmt.Sprintf("nat2bv[%d](%v)", w, n.Lsh(big.NewInt(1), uint(w)).Sub(n, big.NewInt(1)))
	}
	return fmt.Sprintf("nat2bv[%d](%v)", w, n)
}

func (d device) bit(depth int) string {
	w := d.widths[d.IntN(len(d.widths))]
	a, b := d.vector(w, depth), d.vector(w, depth)
	return d.pick(fmt.Sprintf("(%s)(%d)", a, d.IntN(w)), fmt.Sprintf("(%s)(mod(s`n, %d))", a, w), "bv2nat("+a+") < bv2nat("+b+")", "("+a+") = ("+b+")")
}

func (d device) vector(w, depth int) string {
	form := d.pick("s`a@", "x`v@", "s`r@(mod(s`n, 3))", "s`r@(1)", "CASES s`h@ OF free@: #, held@(v): v ENDCASES", "IF null?(s`l@) THEN # ELSE car(s`l@) ENDIF")
	if depth > 0 {
		form = d.pick("($ AND $)", "($ OR $)", "XOR($, $)", "(NOT $)", "($ + $)", "($ - $)", "left_shift(~, $)", "right_shift(~, $)",
			"rotate_left(~, $)", "rotate_right(~, $)", "($ WITH [(~) := ?])", "IF ? THEN $ ELSE # ENDIF", "nat2bv[@](mod(bv2nat(&), 2 ^ @))",
			"(($ o $) ^ (@ + ~ - 1, ~))", "mirror@($)", "XOR(fill[@](?), $)")
	}
	var text strings.Builder
	place := d.IntN(w)
	for _, c := range form {
		switch c {
		case '@':
			fmt.Fprint(&text, w)
		case '~':
			fmt.Fprint(&text, place)
		case '#':
			text.WriteString(d.literal(w))
		case '$':
			text.WriteString("(" + d.vector(w, depth-1) + ")")
		case '&':
			text.WriteString(d.vector(d.widths[d.IntN(len(d.widths))], depth-1))
		case '?':
			if strings.HasSuffix(text.String(), "null") {
				text.WriteByte('?')
			} else {
				text.WriteString(d.bit(0))
			}
		default:
			text.WriteRune(c)
		}
	}
	return text.String()
}

// each joins a text for each width, which stands in it as @.
func (d device) each(separator string, text func(w int) string) string {
	var parts []string
	for _, w := range d.widths {
		parts = append(parts, strings.ReplaceAll(text(w), "@", fmt.Sprint(w)))
	}
	return strings.Join(parts, separator)
}

// theory has a counter that outgrows a word on the way, so that both forms of the machine run.
func (d device) theory() string {
	fixed := func(text string) func(int) string { return func(int) string { return text } }
	return "device: THEORY BEGIN IMPORTING bitvectors@bv_shift, bitvectors@bv_rotate\n" +
		d.each("", fixed("hold@: DATATYPE BEGIN free@: free@? held@(kept@: bvec[@]): held@? END hold@\n"+
			"mirror@(v: bvec[@]): bvec[@] = LAMBDA (i: below(@)): v(@ - 1 - i)\n")) +
		"input: TYPE = [# " + d.each(", ", fixed("v@: bvec[@]")) + " #]\n" +
		"state: TYPE = [# n: nat, " + d.each(", ", fixed("a@: bvec[@], r@: [below(3) -> bvec[@]], h@: hold@, l@: list[bvec[@]]")) + " #]\n" +
		"init: state = (# n := 1, " + d.each(", ", func(w int) string {
		return "a@ := " + d.literal(w) + ", r@ := LAMBDA (i: below(3)): " + d.literal(w) + ", h@ := free@, l@ := null"
	}) + " #)\n" +
		"step(s: state, x: input): state = s WITH [`n := 61 * s`n + 1,\n" + d.each(",\n", func(w int) string {
		return "`a@ := " + d.vector(w, 2) + ",\n`r@(mod(s`n, 3)) := " + d.vector(w, 1) +
			",\n`h@ := IF " + d.bit(0) + " THEN free@ ELSE held@(" + d.vector(w, 1) + ") ENDIF" +
			",\n`l@ := IF " + d.bit(0) + " THEN cons(" + d.vector(w, 1) + ", s`l@) ELSE s`l@ ENDIF"
	}) + "]\n" +
		"after(l: list[input], s: state): RECURSIVE state = IF null?(l) THEN s ELSE after(cdr(l), step(s, car(l))) ENDIF MEASURE length(l)\n" +
		"final(l: list[input]): state = after(l, init)\nEND device\n"
}

// deviceUser reaches the last state in each of the ways that a package offers.
const deviceUser = `package main

import ("encoding/json"; "os")

func must[T any](x T, err error) T {
	if err != nil { panic(err) }
	return x
}

func main() {
	inputs, state := must(ParseInputList(%q)), must(Init())
	stepped, run := must(NewMachine(state)), must(NewMachine(state))
	for _, x := range inputs.Slice() {
		text := must(json.Marshal(must(Step(state, x))))
		state = State{}
		must(0, json.Unmarshal(text, &state))
		must(0, stepped.Step(x))
		before := run.Snapshot()
		must(0, run.Run(3, x))
		must(0, run.Restore(before))
		must(0, run.Run(1, x))
	}
	symbolic := must(Types.State.Ground(nil, must(FinalSymbolic(nil, must(Types.InputList.Value(inputs))))))
	for _, last := range []State{state, stepped.State(), run.State(), symbolic, must(ParseState(must(Final(inputs)).String()))} {
		json.NewEncoder(os.Stdout).Encode(last.String())
	}
}
`

func TestBitVectors(t *testing.T) {
	t.Parallel()
	for seed := range *devices {
		d := device{Rand: rand.New(rand.NewPCG(seed, 8))}
		for _, among := range [][]int{{8, 1, 5, 16}, {17, 32, 33, 63}, {64, 64, 65, 100}} {
			d.widths = append(d.widths, among[d.IntN(len(among))])
		}
		theory := d.theory()
		var inputs []string
		for range 16 {
			inputs = append(inputs, "(# "+d.each(", ", func(w int) string { return "v@ := " + d.literal(w) })+" #)")
		}
		if err := compareDevice(t, theory, "(: "+strings.Join(inputs, ", ")+" :)"); err != nil {
			t.Errorf("seed %d: %v\n%s", seed, err, theory)
		}
	}
}

func compareDevice(t *testing.T, theory, inputs string) error {
	spec, err := openWith(load.New(load.Options{}), "device.pvs", theory)
	if err != nil {
		return err
	}
	unpacked := setting{skip: []string{"bits"}}
	var want string
	agree := func(who string, how setting, answers ...string) {
		for i, got := range answers {
			if got != want {
				t.Errorf("%s, %v: answer %d is\n%s\nbut with no pass it is\n%s\n%s", who, how, i, got, want, theory)
			}
		}
	}
	for _, how := range []setting{noPasses, allPasses} {
		p, err := spec.Function("final", how.options(interpreter))
		if err != nil {
			return err
		}
		got, err := interpret(p, p.Entries[0], 0, inputs)
		if err != nil {
			return err
		}
		if want == "" {
			want = got
		}
		agree("the interpreter", how, got)
	}
	for _, how := range []setting{allPasses, unpacked} {
		p, err := spec.Function("final", how.options(compiler))
		if err != nil {
			return err
		}
		answers, err := toolchain(t).answers(t.Context(), p, []driver.Call{{Args: []string{inputs}}})
		if err != nil {
			return err
		}
		agree("a program", how, answers...)

		if p, err = spec.Package([]string{"init", "step", "final"}, "", how.options(compiler)); err != nil {
			return err
		}
		files, err := emit.Package(p, "main", "device")
		if err != nil {
			return err
		}
		files["user.go"] = fmt.Appendf(nil, deviceUser, inputs)
		if answers, err = toolchain(t).answersOf(t.Context(), files, make([]driver.Call, 5)); err != nil {
			return err
		}
		agree("a package", how, answers...)
	}
	return nil
}
