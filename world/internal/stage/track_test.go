package stage

import "testing"

func TestATeleportStreaksOnlyWithoutTheReset(t *testing.T) {
	track := TrackAt(0)
	track.Hold()
	track.Teleport(5)
	for _, c := range []struct {
		view View
		want float64
	}{
		{View{Alpha: 0.5, TeleportReset: true}, 5},
		{View{Alpha: 0.5, TeleportReset: true, Interp: Extrapolate}, 5},
		{View{Alpha: 0.5}, 2.5},
		{View{Alpha: 0.5, Interp: Extrapolate}, 7.5},
	} {
		if got := track.At(c.view); got != c.want {
			t.Errorf("%+v draws at %v, want %v", c.view, got, c.want)
		}
	}

	track.Move(6)
	if got := track.At(View{Alpha: 0.5, TeleportReset: true}); got != 5.5 {
		t.Errorf("the step after a teleport draws at %v, want 5.5", got)
	}
}
