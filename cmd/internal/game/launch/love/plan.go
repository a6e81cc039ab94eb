package love

import (
	"fmt"
	"strings"

	"github.com/stepscope/stepscope/cmd/internal/game/play"
)

// attachPlan and verifyPlan return the Lua that tells the shim what to do.
func attachPlan(watch []string) string {
	return fmt.Sprintf("return { mode = 'attach', watch = %s }\n", list(watch))
}

func verifyPlan(s *play.Script) string {
	var b strings.Builder
	fmt.Fprintf(&b, "return { mode = 'verify', watch = %s, rate = %d, seed = %d, survey = %t,\ncheckpoints = {\n", list(s.Watch), s.Rate, s.Seed, s.Survey)
	for k, checkpoint := range s.Checkpoints {
		fmt.Fprintf(&b, "[%d] = { number = %d,", checkpoint.Frame, k)
		for _, input := range checkpoint.Input {
			fmt.Fprintf(&b, " { down = %t, key = %s, x = %d, y = %d },", input.Down, quote(input.Key.Love), input.X, input.Y)
		}
		b.WriteString(" },\n")
	}
	// One string, since a Lua function holds only 65,536 constants.
	b.WriteString("},\nframes = '")
	for _, end := range s.Frames {
		fmt.Fprintf(&b, "%d ", end)
	}
	return b.String() + "' }\n"
}

func list(texts []string) string {
	var quoted []string
	for _, text := range texts {
		quoted = append(quoted, quote(text))
	}
	return "{" + strings.Join(quoted, ", ") + "}"
}

// quote escapes every byte, so that no text can be taken for code.
func quote(text string) string {
	var b strings.Builder
	for _, c := range []byte(text) {
		fmt.Fprintf(&b, `\%03d`, c)
	}
	return "'" + b.String() + "'"
}
