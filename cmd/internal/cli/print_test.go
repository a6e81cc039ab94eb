package cli_test

import (
	"bytes"
	"encoding/json"
	"testing"

	"github.com/stepscope/stepscope/cmd/internal/cli"
	"github.com/stepscope/stepscope/cmd/internal/sim/rig"
	"github.com/stepscope/stepscope/cmd/internal/study"
	"github.com/stepscope/stepscope/cmd/internal/study/findings"
)

func TestAFigureThatCouldNotBeSeenIsNullAndNotZero(t *testing.T) {
	for unseen, steps := range map[bool]string{false: "0", true: "null"} {
		var out bytes.Buffer
		if err := cli.PrintResultJSON(&out, study.Result{Sums: rig.Sums{Frames: 7}, Findings: []findings.Finding{}, StepsUnseen: unseen}); err != nil {
			t.Fatal(err)
		}
		var got map[string]json.RawMessage
		if err := json.Unmarshal(out.Bytes(), &got); err != nil {
			t.Fatal(err)
		}
		for key, want := range map[string]string{"frames": "7", "findings": "[]", "steps": steps, "effective_speed": steps} {
			if string(got[key]) != want {
				t.Errorf("with steps unseen %t, %s is %s, want %s", unseen, key, got[key], want)
			}
		}
	}
}
