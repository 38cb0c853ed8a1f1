package main

import (
	"fmt"
	"maps"
	"slices"
	"strings"

	"github.com/alecthomas/kong"

	"pvsgo/translate/load"
	"pvsgo/translate/typed"
)

type completionCommand struct {
	Shell string `arg:"" enum:"bash,zsh,fish,powershell" help:"One of ${enum}."`
}

func (*completionCommand) Help() string {
	return `The script completes commands, flags, theories and the names in a spec.

Example:

	source <(pvsgo completion bash)
	source <(pvsgo completion zsh)
	pvsgo completion fish | source
	pvsgo completion powershell | Out-String | Invoke-Expression`
}

// Each script passes the words up to the cursor to "pvsgo complete", and offers files if that prints nothing.
var completionScripts = map[string]string{
	"bash": `_pvsgo() {
	local words candidate
	read -a words <<<"${COMP_LINE:0:COMP_POINT}."
	words[${#words[@]}-1]=${words[${#words[@]}-1]%.}
	local kept=${words[${#words[@]}-1]%"$2"}
	COMPREPLY=()
	while IFS= read -r candidate; do
		COMPREPLY+=("$(printf %q "${candidate#"$kept"}")")
	done < <(pvsgo complete "${words[@]:1}")
	[[ $COMPREPLY != *= ]] || compopt -o nospace 2>/dev/null
}
complete -o default -F _pvsgo pvsgo
`,
	"zsh": `#compdef pvsgo
_pvsgo() {
	local -a candidates suffix
	candidates=(${(f)"$(pvsgo complete "${(@Q)words[2,CURRENT]}")"})
	[[ $candidates[1] == *= ]] && suffix=(-S '')
	compadd "${suffix[@]}" -a candidates || _files
}
compdef _pvsgo pvsgo
`,
	"fish": `function __pvsgo_complete
	set -l word (commandline -ct | string unescape)
	pvsgo complete (commandline -opc)[2..] "$word" | string match '*'; or __fish_complete_path "$word"
end
complete -c pvsgo -f -a '(__pvsgo_complete)'
`,
	"powershell": `Register-ArgumentCompleter -Native -CommandName pvsgo -ScriptBlock {
	param($word, $command, $cursor)
	$before = $command.CommandElements | Select-Object -Skip 1 | Where-Object { $_.Extent.EndOffset -lt $cursor }
	$words = @($before | ForEach-Object { $_.Extent.Text.Trim("'", '"') })
	pvsgo complete @words "$word "
}
`,
}

func (c *completionCommand) Run() error {
	_, err := fmt.Print(completionScripts[c.Shell])
	return err
}

// completeCommand prints what the last word may become. It runs nothing of the spec.
type completeCommand struct {
	Words []string `arg:"" optional:""`
}

func (c *completeCommand) Run(parser *kong.Kong) error {
	if len(c.Words) == 0 {
		return nil
	}
	// PowerShell drops an empty argument, so its script adds a space.
	before, word := c.Words[:len(c.Words)-1], strings.TrimSuffix(c.Words[len(c.Words)-1], " ")
	for _, candidate := range slices.Compact(slices.Sorted(slices.Values(candidates(parser.Model.Node, before, word)))) {
		if strings.HasPrefix(candidate, word) {
			fmt.Println(candidate)
		}
	}
	return nil
}

func candidates(command *kong.Node, before []string, word string) (found []string) {
	if flag, value, joined := strings.Cut(word, "="); joined && strings.HasPrefix(flag, "--") {
		for _, candidate := range candidates(command, append(slices.Clip(before), flag), value) {
			found = append(found, flag+"="+candidate)
		}
		return found
	}
	var arguments []string
	var awaited *kong.Flag // its value comes next
	for _, w := range before {
		child := slices.IndexFunc(command.Children, func(n *kong.Node) bool { return n.Name == w })
		switch {
		case awaited != nil:
			awaited = nil
		case child >= 0:
			command = command.Children[child]
		case strings.HasPrefix(w, "-"):
			awaited = flagWithValue(command, w)
		default:
			arguments = append(arguments, w)
		}
	}
	switch {
	case awaited != nil && awaited.Enum != "":
		return slices.Collect(maps.Keys(awaited.EnumMap()))
	case awaited != nil && slices.Contains([]string{"NAME", "LEMMA", "EXPR", "FORMULA"}, awaited.PlaceHolder) && len(arguments) > 0:
		return namesIn(arguments[0], isValue)
	case awaited != nil && awaited.Name == "with" && len(arguments) > 0:
		for _, name := range namesIn(arguments[0], isSettable) {
			found = append(found, name+"=")
		}
	case awaited != nil:
		return nil
	case strings.HasPrefix(word, "-"):
		for _, flag := range slices.Concat(command.AllFlags(true)...) {
			found = append(found, "--"+flag.Name)
		}
	case len(command.Positional) == 0:
		for _, child := range command.Leaves(true) {
			found = append(found, child.Name)
		}
	case command.Positional[0].Enum != "":
		return command.Positional[0].EnumSlice()
	case len(arguments) > 0 && command.Positional[0].Name == "spec" && len(command.Positional) > 1:
		return namesIn(arguments[0], isValue)
	case strings.Contains(word, "@"):
		file := word[:strings.LastIndex(word, "@")]
		path, _ := load.SplitSpec(file)
		theories, _ := load.Default().File(path) // a spec with a fault offers nothing
		for _, theory := range theories {
			found = append(found, file+"@"+theory.Name)
		}
	}
	return found
}

func flagWithValue(command *kong.Node, word string) *kong.Flag {
	for _, flag := range command.Flags {
		if !flag.IsBool() && (word == "--"+flag.Name || word == "-"+string(flag.Short)) {
			return flag
		}
	}
	return nil
}

func isValue(d *typed.Decl) bool { return !d.IsType() }

func isSettable(d *typed.Decl) bool {
	return slices.Contains([]typed.Kind{typed.FormalType, typed.FormalConst, typed.OpaqueType}, d.Kind) || d.Kind == typed.Const && d.Body() == nil
}

func namesIn(spec string, wanted func(*typed.Decl) bool) (names []string) {
	theory, err := load.Default().Theory(spec)
	if err != nil {
		return nil
	}
	for _, d := range slices.Concat(theory.Formals, theory.Decls()) {
		if wanted(d) && !d.Generated {
			names = append(names, d.Name)
		}
	}
	return names
}
