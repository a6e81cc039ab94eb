package experiment

import (
	"testing"

	"github.com/stepscope/stepscope/loop/history"
)

func TestOnlyALowerRateFitsTheBossFight(t *testing.T) {
	rows := measureBoss()
	unguarded, guarded, capped, slower := rows[0], rows[1], rows[2], rows[3]
	check(t, unguarded.WorstVerdict == history.Spiral && unguarded.LongestFrameMs > 500 && unguarded.DroppedMs == 0, "a spiral that loses no time", unguarded)
	check(t, guarded.MostSteps == 8 && near(guarded.LongestFrameMs, 8*20+30+3, 0.01) && guarded.DroppedMs > 300, "slow motion in long frames", guarded)
	check(t, near(capped.LongestFrameMs, 2*20+30+3, 0.01) && capped.DroppedMs > guarded.DroppedMs, "shorter frames, and more time lost", capped)
	check(t, slower.DroppedMs == 0 && slower.SlowFramesMs < 200, "full speed, with only the spikes slow", slower)
}
