package graphing

// Bar is the rows [Top, Bottom) of one column. It is empty unless Top < Bottom.
type Bar struct{ Top, Bottom float32 }

func (b Bar) height() float32 { return b.Bottom - b.Top }

// Steady levels out notches a pixel deep and a few columns wide. Rounding frays
// a level edge so, and every notch is more tiles. A slope is left alone.
func Steady(bars []Bar) {
	const widest = 4
	for i := 1; i < len(bars)-1; i++ {
		bar, last := bars[i], bars[i-1]
		if bar == last || bar.height() <= 0 || last.height() <= 0 {
			continue
		}
		for _, next := range bars[i+1 : min(i+1+widest, len(bars))] {
			if next.Top == last.Top && (bar.Top-last.Top)*(bar.Top-last.Top) <= 1 {
				bar.Top = last.Top
			}
			if next.Bottom == last.Bottom && (bar.Bottom-last.Bottom)*(bar.Bottom-last.Bottom) <= 1 {
				bar.Bottom = last.Bottom
			}
		}
		if bar.height() > 0 {
			bars[i] = bar
		}
	}
}

// Tile covers exactly the bars' pixels with rectangles over the columns
// [first, limit), as wide as it can make them. Software GL shades whole blocks
// of pixels, so a tall thin rectangle costs several times its area.
func Tile(bars []Bar, fill func(first, limit int, rows Bar)) {
	for first := 0; first < len(bars); {
		core, limit := bars[first], first+1
		for ; core.height() > 0 && limit < len(bars); limit++ {
			shared := Bar{max(core.Top, bars[limit].Top), min(core.Bottom, bars[limit].Bottom)}
			if 2*shared.height() <= max(bars[first].height(), bars[limit].height()) {
				break
			}
			core = shared
		}
		if core.height() > 0 {
			fill(first, limit, core)
			mergeEqual(first, limit, fill, func(i int) Bar { return Bar{bars[i].Top, core.Top} })
			mergeEqual(first, limit, fill, func(i int) Bar { return Bar{core.Bottom, bars[i].Bottom} })
		}
		first = limit
	}
}

func mergeEqual(first, limit int, fill func(first, limit int, rows Bar), bar func(column int) Bar) {
	for i := first + 1; i <= limit; i++ {
		if rows := bar(first); i == limit || bar(i) != rows {
			if rows.height() > 0 {
				fill(first, i, rows)
			}
			first = i
		}
	}
}
