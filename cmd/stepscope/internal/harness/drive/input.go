//go:build linux

package drive

import (
	"image"
	"strconv"
	"strings"
)

// Focus gives the window the keyboard, in the display's corner. Call it before
// any other input.
func (w *Window) Focus() {
	w.Now() // until the first paint SDL may still move it
	w.Until("the window to appear", func() bool {
		w.id, _ = w.Display.Run("xdotool", "search", "--onlyvisible", "--name", "^Stepscope$")
		return w.id != ""
	})
	w.Do("windowmove", w.id, "0", "0", "windowfocus", w.id)
}

// Blur takes the keyboard away.
func (w *Window) Blur() {
	root := w.Do("search", "--maxdepth", "0", "--name", "")
	w.Do("windowfocus", root)
}

// Do runs xdotool commands, and returns once the display has taken them.
func (w *Window) Do(commands ...string) string {
	out, err := w.Display.Run("xdotool", commands...)
	w.check(err)
	return out
}

// Press taps keys by their X names, such as "x", "Escape" or "ctrl+a".
func (w *Window) Press(keys ...string) { w.Do(append([]string{"key", "--delay", "0"}, keys...)...) }

// Type types text.
func (w *Window) Type(text string) {
	// A letter that the keyboard lacks is mapped only for as long as the delay.
	delay := "0"
	if strings.ContainsFunc(text, func(r rune) bool { return r > '~' }) {
		delay = "40"
	}
	w.Do("type", "--delay", delay, "--", text)
}

// Click clicks a control, named as for Look.
func (w *Window) Click(name string) { w.ClickAt(w.Find(name)) }

// Choose opens a menu and clicks an item.
func (w *Window) Choose(menu, item string) {
	w.ClickAt(w.Find(menu).Add(image.Pt(20, 0))) // past any label
	w.Painted()
	w.Click(menu + " " + item)
}

// ClickAt clicks the left button.
func (w *Window) ClickAt(at image.Point) {
	w.Do(append(MoveTo(at), "mousedown", "1", "mouseup", "1")...)
}

// Drag moves the pointer with the left button held.
func (w *Window) Drag(from, to image.Point) {
	w.Do(append(MoveTo(from), "mousedown", "1")...)
	w.Do(append(MoveTo(to), "mouseup", "1")...)
}

// Enter replaces the text in a control's field, and presses Return.
func (w *Window) Enter(name, text string) { w.EnterAt(w.Find(name+" field"), text) }

// EnterAt is Enter for a place.
func (w *Window) EnterAt(field image.Point, text string) {
	w.ClickAt(field)
	w.Press("ctrl+a")
	w.Type(text)
	w.Press("Return")
}

// Resize resizes the window.
func (w *Window) Resize(size image.Point) {
	w.Do("windowsize", w.id, strconv.Itoa(size.X), strconv.Itoa(size.Y))
}

// Clipboard returns the clipboard's text, if it has any.
func (w *Window) Clipboard() string {
	text, _ := w.Display.Run("xclip", "-out", "-selection", "clipboard")
	return text
}

// MoveTo is the xdotool command that moves the pointer, as far as the display goes.
func MoveTo(at image.Point) []string {
	return []string{"mousemove", strconv.Itoa(max(at.X, 0)), strconv.Itoa(max(at.Y, 0))}
}
