package experiment

import (
	"math"
	"testing"

	"github.com/stepscope/stepscope/cmd/internal/sim/rig"
	"github.com/stepscope/stepscope/loop/history"
)

func TestJumpHeightDependsOnTheFrameRateOnlyUnderAVariableStep(t *testing.T) {
	rows := measureJump()
	for i, peak := range []float64{75.07, 78.33, 80.25, 78.33, 78.33, 78.33} {
		r := rows[i]
		check(t, near(r.Peak, peak, 0.005) && near(r.ExactPeak, 81.63, 0.005), "the known peak", r)
		check(t, r.Lands == (r.loopKind != loopKind{variable, 30}), "only variable 30 fps to miss", r)
	}
}

func TestOnlyAHitchUnderAVariableStepTunnels(t *testing.T) {
	rows := measureTunnel()
	smooth, hitched, cured := rows[0], rows[1], rows[3]
	check(t, smooth.Through == 0 && smooth.Stopped > 0, "none through on even frames", smooth)
	check(t, hitched.Timestep == variable && hitched.Through >= 5, "bodies through at every hitch", hitched)
	check(t, cured.HitchMs == hitched.HitchMs && cured.Through == 0 && cured.Stopped == smooth.Stopped, "every body stopped", cured)
}

func TestSpringAndBlockDependOnTheFrameRateOnlyUnderAVariableStep(t *testing.T) {
	rows := measureSpring()
	check(t, rows[0].BlewUp, "a blow-up at 20 fps", rows[0])
	for i := 1; i < 4; i++ {
		slow, fast := rows[i-1], rows[i]
		check(t, slow.StoppingDistance < fast.StoppingDistance-5 && slow.PeakEnergy > fast.PeakEnergy && !fast.BlewUp,
			"a longer slide and less energy at the higher rate", slow, fast)
	}
	for _, r := range rows[4:] {
		check(t, near(r.StoppingDistance, 590, 0.01) && r.StoppingDistance == rows[4].StoppingDistance &&
			r.PeakEnergy == rows[4].PeakEnergy && !r.BlewUp, "one outcome", rows[4], r)
	}
}

func TestTheSameKeysDriftApartOnlyUnderAVariableStep(t *testing.T) {
	rows := measureDrift()
	check(t, rows[0].Hash != rows[1].Hash && !near(rows[0].X, rows[1].X, 20) && rows[0].Score != rows[1].Score, "two different games", rows[:2]...)
	check(t, rows[2].Hash == rows[3].Hash && rows[2].X == rows[3].X && rows[2].Score > 0, "one game", rows[2:]...)
}

func TestTheSpiralIsHeldByGuardsAndEndsWithTheLoad(t *testing.T) {
	rows := measureSpiral()
	all, frame, accum, none := rows[0], rows[1], rows[2], rows[3]
	check(t, all.Steps == 8 && all.FrameMs == 160 && near(all.AccumulatorMs, 117, 0.5) && all.Verdict == history.GuardHolding, "a bounded loop", all)
	check(t, frame.Steps == 8 && frame.FrameMs == 160 && near(frame.AccumulatorMs, 4900, 50) && frame.Verdict == history.BacklogGrowing, "4.9 s owed", frame)
	check(t, accum.Steps == 15 && accum.FrameMs == 300 && accum.Verdict == history.GuardHolding, "long, steady frames", accum)
	check(t, none.Steps > 300 && none.FrameMs > 5000 && none.Speed > 0.99 && none.Verdict == history.Spiral, "death at full speed", none)
	for _, r := range rows[:3] {
		check(t, near(r.Speed, 0.833, 0.005), "83% speed", r)
	}
	check(t, all.RecoveryMs < 200 && all.RecoverySteps <= 16, "a quick recovery", all)
	check(t, frame.RecoverySteps > 300 && frame.RecoveryMs < 1000, "a fast-forward", frame)
	check(t, none.RecoveryMs > 5000, "one last long frame", none)
}

func TestGuardsBoundTheBurstAfterAnyStall(t *testing.T) {
	rows := measureStall()
	for i, want := range []struct{ burst, droppedMs float64 }{{30, 3 * 250}, {60, 750}, {3600, 59_750}} {
		bare, guarded := rows[2*i], rows[2*i+1]
		// A breakpoint comes on top of its frame's own time.
		check(t, near(float64(bare.MostSteps), want.burst, 1) && bare.DroppedMs == 0, "the whole stall in one burst", bare)
		check(t, guarded.MostSteps == 8 && near(guarded.DroppedMs, want.droppedMs, 17), "8 steps, and all over 250 ms dropped", guarded)
	}
}

func (r rateRow) runsAt(fps, steps float64) bool {
	return near(r.FPS, fps, 0.05) && near(r.StepsPerSecond, steps, 0.05)
}

func TestSlowDrawingSlowsOnlyALoopOfOneStepAFrame(t *testing.T) {
	rows := measureSlowDraw()
	check(t, rows[0].runsAt(60, 60) && rows[1].runsAt(20, 20), "a third of the speed", rows[:2]...)
	check(t, rows[2].runsAt(60, 60) && rows[3].runsAt(20, 60), "20 fps at full speed", rows[2:]...)
}

func TestSpeedFollowsTheDisplayOnlyWithOneStepAFrame(t *testing.T) {
	for i, r := range measurePerFrame() {
		check(t, near(r.Speed, []float64{0.5, 1, 2.4, 1, 1, 1}[i], 0.001), "the frame rate over 60, or full speed", r)
	}
}

func TestVSyncChangesTheFrameRateAndNotTheStepRate(t *testing.T) {
	rows := measureVSync()
	check(t, rows[0].runsAt(30, 60) && rows[1].runsAt(50, 60), "30 and 50 fps, with 60 steps a second", rows...)
}

func TestSlowMotionBeginsWhereAStepCostsWhatItSimulates(t *testing.T) {
	const stepMs = 1000.0 / 60
	rows := measureThrottle()
	var stretched, slowed bool
	for _, r := range rows {
		if r.StepCostMs < stepMs {
			check(t, r.Speed > 0.98 && r.Verdict == history.KeepingUp, "full speed", r)
			stretched = stretched || r.Steps > 2
		} else {
			check(t, near(r.Speed, stepMs/r.StepCostMs, 0.08) && r.Steps == 8 && r.Verdict == history.GuardHolding, "slow motion at the cap", r)
			slowed = true
		}
	}
	last := rows[len(rows)-1]
	check(t, stretched && slowed && last.FrameMs < 200 && last.UnguardedFrameMs > 3000, "catching up, then slow motion, and a spiral with no guard", rows...)
}

func TestBlendingTradesAnimationErrorForAStepOfLatency(t *testing.T) {
	rows := measureSmoothness()
	none, blend, extrapolate := rows[0], rows[1], rows[2]
	check(t, none.MeanErrorMs > 8 && near(none.WorstErrorMs, 1000.0/60-1000.0/144, 0.01) && near(none.LatencyMs, 8.3, 1), "stutter", none)
	check(t, blend.WorstErrorMs < 0.001 && near(blend.LatencyMs, 16.667, 0.001), "no error, one step late", blend)
	check(t, extrapolate.WorstErrorMs < 0.001 && near(extrapolate.LatencyMs, 0, 0.001), "no error and no latency", extrapolate)
}

func TestOnlyTheLatchGivesEachPressOneJump(t *testing.T) {
	for i, r := range measureLatch() {
		want := []latchRow{
			{Latch: false, FPS: 144, Made: 60, Seen: 25, Lost: 35, Jumps: 25}, // 60 of 144 frames run a step
			{Latch: false, FPS: 30, Made: 60, Seen: 120, Doubled: 60, Jumps: 120},
			{Latch: true, FPS: 144, Made: 60, Seen: 60, Jumps: 60},
			{Latch: true, FPS: 30, Made: 60, Seen: 60, Jumps: 60},
		}[i]
		check(t, r == want, "the second", r, want)
	}
}

func TestHalfTheStepIsHalfTheErrorAtTwiceTheCost(t *testing.T) {
	rows := measureStepSize()
	for i, hz := range []float64{30, 60, 120, 240} {
		r := rows[i]
		check(t, r.Hz == hz && near(r.Error, 600/hz, 0.01) && near(r.Cost, 0.002*hz, 0.002) && near(r.LatencyMs, 1000/hz, 0.01), "all in step with the rate", r)
	}
	changed := rows[4]
	check(t, changed.Error < rows[1].Error-1 && changed.Error > rows[2].Error+1, "an outcome that neither rate gives", changed)
}

func TestEnginesRulesEvenOutTimerNoise(t *testing.T) {
	rows := measureTimerNoise()
	plain, snap, godot, ebitengine, glaiel := rows[0], rows[1], rows[2], rows[3], rows[4]
	check(t, plain.UnevenFrames > plain.Frames/3 && plain.DriftMs == 0 && plain.SlowDriftMs == 0, "a beat, and no drift", plain)
	for _, r := range rows[1:] {
		check(t, r.UnevenFrames < r.Frames/100 && r.SlowUnevenFrames < plain.SlowUnevenFrames, "even frames", r)
	}
	check(t, near(snap.SlowDriftMs, -60, 1) && glaiel.SlowDriftMs < -30, "snapping to lose the display's 0.1%", snap, glaiel)
	check(t, near(godot.SlowDriftMs, 0, 17) && near(ebitengine.SlowDriftMs, 0, 17), "borrowing to stay within a step", godot, ebitengine)

	var squares float64
	for _, frame := range noisyFrames(60) {
		squares += math.Pow(rig.Ms(frame)-1000.0/60, 2)
	}
	deviation := math.Sqrt(squares / float64(plain.Frames))
	check(t, near(deviation, 0.12, 0.005), "0.12 ms of noise", deviation)
}
