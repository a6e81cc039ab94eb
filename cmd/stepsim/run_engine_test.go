package main

import "testing"

func TestTheSummarySaysWhatTheEngineCannotDo(t *testing.T) {
	wantIn(t, printed(t, "run --preset phaser --max-steps 3"),
		"Engine Phaser has no setting like --max-steps", "Engine Phaser does not interpolate.")
}
