package pvsio

import (
	"cmp"
	"fmt"
	"strings"
)

// Options are what PVSio's command line says.
type Options struct {
	File, Theory        string // both are "" for the prelude alone
	Main                string // the one expression to evaluate, or "" for a prompt
	Packages            []string
	PromptIn, PromptOut string
	TCCs, Timing        bool
	Debug               bool
	Help, Version       bool
}

// Usage describes the command line.
const Usage = `Usage: pvsio OPTION... [FILE][@THEORY[:[FUNCTION]]] [ARGUMENT...]

With a colon, evaluate FUNCTION(ARGUMENT, ...) and exit; the default is main.
Without one, evaluate each expression that is entered, up to its ';'.

  -h, --help              print this
  -v, --version           print the version of PVSio that this stands in for
  -p, --packages P1,P2    import P1@top and P2@top for what is entered
  -promptin TEXT          the prompt, instead of "<PVSio> "
  -promptout FORMAT       what comes before a value, instead of "==>~%"
  -t, --tccs              test subtypes and measures at run time
  -T, --timing            print the time that each evaluation takes
  -debug                  print where an error arose, on standard error
  -V, --verbose, -l LISP  accepted, and without effect

Options of one letter can be combined, as in -tT.`

// ParseArguments reads PVSio's command line. Its options end at the first word that is none.
func ParseArguments(words []string) (Options, error) {
	o := Options{PromptIn: "<PVSio> ", PromptOut: "==>~%"}
	var packages, ignored string
	var verbose bool
	switches := map[string]*bool{
		"h": &o.Help, "help": &o.Help, "v": &o.Version, "version": &o.Version,
		"tccs": &o.TCCs, "timing": &o.Timing, "verbose": &verbose, "debug": &o.Debug,
	}
	letters := map[rune]*bool{'t': &o.TCCs, 'T': &o.Timing, 'V': &verbose}
	operands := map[string]*string{
		"p": &packages, "packages": &packages, "l": &ignored, "lisp": &ignored,
		"promptin": &o.PromptIn, "promptout": &o.PromptOut,
	}
	for ; len(words) > 0 && strings.HasPrefix(words[0], "-"); words = words[1:] {
		name := strings.TrimLeft(words[0], "-")
		switch {
		case switches[name] != nil:
			*switches[name] = true
		case operands[name] == nil:
			for _, letter := range name {
				if letters[letter] == nil {
					return o, fmt.Errorf("%s is not a valid option", words[0])
				}
				*letters[letter] = true
			}
		case len(words) == 1:
			return o, fmt.Errorf("%s needs a value", words[0])
		default:
			words = words[1:]
			*operands[name] = words[0]
			o.Packages = append(o.Packages, strings.FieldsFunc(packages, func(r rune) bool { return r == ',' })...)
			packages = ""
		}
	}
	if len(words) > 0 {
		o.readTarget(words[0], words[1:])
	}
	return o, nil
}

func (o *Options) readTarget(target string, arguments []string) {
	file, rest := target, ""
	if at := strings.LastIndex(target, "@"); at >= 0 && !strings.ContainsAny(strings.Split(target[at:], ":")[0], `/\`) {
		file, rest = target[:at], target[at+1:]
	}
	theory, main, runsMain := strings.Cut(rest, ":")
	o.File, o.Theory = strings.TrimSuffix(cmp.Or(file, theory), ".pvs"), theory
	if o.File != "" {
		o.File += ".pvs"
	}
	if runsMain {
		o.Main = cmp.Or(main, "main")
		if list := strings.Join(arguments, ","); list != "" {
			o.Main += "(" + list + ")"
		}
	}
}
