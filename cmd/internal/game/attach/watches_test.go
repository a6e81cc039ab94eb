package attach

import (
	"fmt"
	"testing"
)

func TestWatchesKeepTheLatestFramesValues(t *testing.T) {
	ws := &Watches{Frames: 4}
	for _, frame := range []int64{2, 3, 4, 5, 7} {
		ws.Set(frame, "y", float64(10*frame))
	}
	ws.Set(7, "x", 1)
	kept := ws.Clone()
	ws.Set(100, "y", 2)
	var got string
	for frame := range int64(9) {
		kept.Each(frame, func(name string, value float64) { got += fmt.Sprint(frame, name, value, " ") })
		ws.Each(96+frame, func(name string, value float64) { got += fmt.Sprint(96+frame, name, value, " ") })
	}
	if want := "4y40 100y2 5y50 7y70 7x1 "; got != want {
		t.Errorf("got %q, want %q", got, want)
	}
}

func TestValuesPastTheLimitAreLeftOutWithAWarning(t *testing.T) {
	s := listen(t)
	p := s.attach()
	for i := range mostWatches + 2 {
		p.Send(fmt.Sprint("watch 1 v", i))
	}
	p.Send(aFrame)
	for range mostWatches {
		s.want(Watched)
	}
	s.want(Warned, "only the first 16")
	s.want(Framed)
}
