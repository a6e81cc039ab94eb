package history

// Under the same load, noise moves the steps' cost by less than this share.
const easing = 0.1

// worst is the worst that happened, and where the loop is heading.
//
// A forecast that is withdrawn still counts if the loop was rescued, by a load
// that eased or by an edit. It does not if the same load went on to disprove it,
// as when frames settle on a whole number of refreshes, or a guard turns up that
// the Config does not list.
type worst struct {
	happened Verdict
	heading  Verdict
	share    float64 // the highest since heading was forecast
}

func (w *worst) verdict() Verdict { return worse(w.happened, w.heading) }

func (w *worst) add(v Verdict, forecast bool, s *sample, share float64) {
	if w.heading != "" && worse(v, w.heading) != v {
		cheaper := share < (1-easing)*w.share
		paying := s.share < 1 && s.paying()
		if s.Edited || (cheaper || paying) && !s.unlisted {
			w.happened = w.verdict()
		}
		*w = worst{happened: w.happened}
	}
	if forecast {
		w.heading, w.share = v, max(w.share, share)
	} else {
		w.happened = worse(w.happened, v)
	}
}
