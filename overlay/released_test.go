package overlay_test

import (
	"time"

	"github.com/stepscope/stepscope/overlay"
)

// Mark was released as a struct of this package. The conversion compiles only while
// it has exactly those fields, so that programs written against it still do.
var _ = overlay.View{Marks: []overlay.Mark{overlay.Mark(struct {
	Time time.Duration
	Text string
}{})}}
