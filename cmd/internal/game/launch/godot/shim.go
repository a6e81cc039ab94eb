package godot

import (
	"bytes"
	"embed"
	"regexp"
)

//go:embed shim/*.gd
var shim embed.FS

// Probe is the autoload that shows a project's loop in the scope.
//
//go:embed shim/stepscope.gd
var Probe string

// shimDir is where the shim's scripts go in a project's copy.
const shimDir = "stepscope_shim"

// overrides ends the copy's override.cfg. A probe that the project has under the same name gives way.
const overrides = `
[autoload]
Stepscope="*res://` + shimDir + `/stepscope.gd"
StepscopePlayer="*res://` + shimDir + `/player.gd"

[application]
run/disable_stdout=false
run/disable_stderr=false
run/flush_stdout_on_print=true
`

var byteOrderMark = []byte("\uFEFF")

// A script cannot replace Godot's clock or its sources of seeds, so the copy's calls to them are
// turned to shim/hooks.gd. Strings, comments and other objects' methods are matched to be passed over.
var hookable = regexp.MustCompile(`(?s:""".*?"""|'''.*?'''|"(?:\\.|[^"\\])*"|'(?:\\.|[^'\\])*')|#.*` +
	`|\bfunc\s+\w+` +
	`|\bTime\.(?P<clock>get_ticks_[mu]sec|get_unix_time_from_system)\b` +
	`|\b(?P<generator>RandomNumberGenerator\.new)\b` +
	`|(?m:^(?P<indent>[ \t]*)(?P<object>[A-Za-z_][\w.]*)\.randomize\(\))` +
	`|\.\w+|\b(?P<global>randomize)\(\)`)

// hook returns a script that calls the shim for the time and for seeds. No line moves.
func hook(script []byte) []byte {
	var out []byte
	end := 0
	for _, m := range hookable.FindAllSubmatchIndex(script, -1) {
		matched := func(group string) bool { return m[2*hookable.SubexpIndex(group)] >= 0 }
		var template string
		switch {
		case matched("clock"):
			template = "StepscopeHooks.$clock"
		case matched("generator"):
			template = "StepscopeHooks.new_generator"
		case matched("global"):
			template = "StepscopeHooks.randomize_global()"
		case matched("object") && !bytes.HasSuffix(script[m[0]:m[1]], []byte("super.randomize()")):
			template = "${indent}StepscopeHooks.randomize_object($object)"
		default:
			continue
		}
		out = hookable.Expand(append(out, script[end:m[0]]...), []byte(template), script, m)
		end = m[1]
	}
	return append(out, script[end:]...)
}
