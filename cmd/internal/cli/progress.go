package cli

import (
	"io"
	"os"
	"time"

	"github.com/schollz/progressbar/v3"
	"golang.org/x/term"
)

// Progress returns a function that shows progress on w if that is a terminal,
// and one that clears it away. Work that is over in a moment shows nothing.
func Progress(w io.Writer, what string) (update func(done, total int64), finish func()) {
	const patience = 300 * time.Millisecond
	if file, ok := w.(*os.File); !ok || !term.IsTerminal(int(file.Fd())) {
		return func(int64, int64) {}, func() {}
	}
	var bar *progressbar.ProgressBar
	start := time.Now()
	update = func(done, total int64) {
		if time.Since(start) < patience {
			return
		}
		if total <= 0 {
			total = -1 // a spinner
		}
		if bar == nil {
			bar = progressbar.NewOptions64(total, progressbar.OptionSetWriter(w), progressbar.OptionSetDescription(what),
				progressbar.OptionThrottle(100*time.Millisecond), progressbar.OptionClearOnFinish())
		}
		_ = bar.Set64(done) // progress that cannot be shown is no reason to stop
	}
	finish = func() {
		if bar != nil {
			_ = bar.Finish()
		}
	}
	return update, finish
}
