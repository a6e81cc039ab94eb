package panels

import "testing"

func TestTheBossExperimentShowsTheControlsThatItsHintNames(t *testing.T) {
	d := newDesk(t)
	d.show(framesName)
	d.edit("Experiments", "boss")
	d.frame()
	d.frame()
	if source := d.sandbox.Source().Name(); source != "Workload boss" || d.tab != loopName {
		t.Errorf("%s, on the %s tab; want the boss's workload, on %s", source, d.tab, loopName)
	}
}
