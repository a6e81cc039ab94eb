package plot

import (
	"image/color"
	"strings"
	"unicode"

	xfont "golang.org/x/image/font"
	gonum "gonum.org/v1/plot"
	"gonum.org/v1/plot/font"
	"gonum.org/v1/plot/text"
	"gonum.org/v1/plot/vg"
	"gonum.org/v1/plot/vg/draw"
	"gonum.org/v1/plot/vg/vgimg"
)

// The quantities have the window's hues, darkened for a white page.
var (
	paper  = rgb(0xffffff)
	ink    = rgb(0x1c2330)
	muted  = rgb(0x5f6b80)
	rule   = rgb(0xe4e7ed)
	well   = rgb(0xf3f5f8)
	teal   = rgb(0x0b8a78)
	blue   = rgb(0x2468cf)
	pink   = rgb(0xc9428a)
	olive  = rgb(0x7f7d00)
	red    = rgb(0xd92b2b)
	amber  = rgb(0xf0a020)
	violet = rgb(0x7c4fe0)
)

// rowColors repeat, as nobody could tell more apart: a row's number settles it.
var rowColors = []color.NRGBA{
	blue, rgb(0xe06c00), teal, pink, violet, olive, rgb(0x0aa2d6), rgb(0x8c4a2f), rgb(0x3d9e1f), rgb(0x1b2f78), rgb(0xa3123f), muted,
}

func rowColor(row int) color.NRGBA { return rowColors[row%len(rowColors)] }

func rgb(hex uint32) color.NRGBA {
	return color.NRGBA{uint8(hex >> 16), uint8(hex >> 8), uint8(hex), 0xff}
}

// tint mixes a colour with the paper's, and keeps strength of it.
func tint(c color.NRGBA, strength float64) color.NRGBA {
	mix := func(v uint8) uint8 { return uint8(255 - strength*float64(255-v)) }
	return color.NRGBA{mix(c.R), mix(c.G), mix(c.B), 0xff}
}

var (
	titleText   = bold(textStyle(17, ink))
	headingText = bold(textStyle(11.5, ink))
	plainText   = textStyle(11, ink)
	noteText    = textStyle(10, muted)
)

func textStyle(size vg.Length, c color.Color) text.Style {
	return text.Style{
		Color:   c,
		Font:    font.Font{Typeface: "Liberation", Variant: "Sans", Size: size},
		Handler: gonum.DefaultTextHandler,
	}
}

func bold(style text.Style) text.Style {
	style.Font.Weight = xfont.WeightBold
	return style
}

func solid(c color.Color, width vg.Length) draw.LineStyle {
	return draw.LineStyle{Color: c, Width: width}
}

func dashed(c color.Color) draw.LineStyle {
	return draw.LineStyle{Color: c, Width: 1, Dashes: []vg.Length{5, 3}}
}

// widerFont leaves room for the font that an SVG's viewer may put in place of ours.
const widerFont = 1.18

// write draws one line of text, centred on y and no wider than room, and returns
// where more can begin. All text goes through it, since much of it is the user's.
func write(c draw.Canvas, style text.Style, x, y, room vg.Length, line string) vg.Length {
	const capHeight = 0.7
	face := style.Handler.Cache().Lookup(style.Font, style.Font.Size)
	_, pixels := c.Canvas.(*vgimg.Canvas)
	line = shorten(style, strings.Map(func(r rune) rune {
		// XML forbids some characters, and others would break or reorder the line.
		// A PNG also lacks those that the font does; an SVG's viewer has more fonts.
		if glyph, _ := face.Face.GlyphIndex(nil, r); !unicode.IsGraphic(r) || pixels && glyph == 0 {
			return '?'
		}
		return r
	}, line), room)
	c.SetColor(style.Color)
	c.FillString(face, vg.Point{X: x, Y: y - style.Font.Size*capHeight/2}, line)
	return x + widerFont*style.Width(line)
}

// shorten cuts from the middle, since a path or a list of flags ends in what
// sets it apart.
func shorten(style text.Style, line string, room vg.Length) string {
	runes := []rune(line)
	for keep := min(len(runes), int(room)) / 2; keep >= 0 && style.Width(line) > room; keep-- {
		line = string(runes[:keep]) + "…" + string(runes[len(runes)-keep:])
	}
	return line
}

func box(left, bottom, right, top vg.Length) vg.Path {
	return vg.Rectangle{Min: vg.Point{X: left, Y: bottom}, Max: vg.Point{X: right, Y: top}}.Path()
}

func fill(c draw.Canvas, with color.Color, paths ...vg.Path) {
	c.SetColor(with)
	for _, path := range paths {
		if len(path) > 0 {
			c.Fill(path)
		}
	}
}

func stroke(c draw.Canvas, style draw.LineStyle, paths ...vg.Path) {
	c.SetLineStyle(style)
	for _, path := range paths {
		if len(path) > 0 {
			c.Stroke(path)
		}
	}
}
