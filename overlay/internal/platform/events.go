package platform

import (
	"math"

	"github.com/AllenDang/cimgui-go/imgui"
	"github.com/veandco/go-sdl2/sdl"
)

var mouseButtons = map[uint8]imgui.MouseButton{
	sdl.BUTTON_LEFT:   imgui.MouseButtonLeft,
	sdl.BUTTON_RIGHT:  imgui.MouseButtonRight,
	sdl.BUTTON_MIDDLE: imgui.MouseButtonMiddle,
}

// The keys that a text field needs.
var keys = map[sdl.Keycode]imgui.Key{
	sdl.K_TAB: imgui.KeyTab, sdl.K_ESCAPE: imgui.KeyEscape,
	sdl.K_RETURN: imgui.KeyEnter, sdl.K_KP_ENTER: imgui.KeyKeypadEnter,
	sdl.K_BACKSPACE: imgui.KeyBackspace, sdl.K_DELETE: imgui.KeyDelete, sdl.K_INSERT: imgui.KeyInsert,
	sdl.K_LEFT: imgui.KeyLeftArrow, sdl.K_RIGHT: imgui.KeyRightArrow,
	sdl.K_UP: imgui.KeyUpArrow, sdl.K_DOWN: imgui.KeyDownArrow,
	sdl.K_HOME: imgui.KeyHome, sdl.K_END: imgui.KeyEnd,
	sdl.K_a: imgui.KeyA, sdl.K_c: imgui.KeyC, sdl.K_v: imgui.KeyV,
	sdl.K_x: imgui.KeyX, sdl.K_y: imgui.KeyY, sdl.K_z: imgui.KeyZ,
}

var modifiers = [...]struct {
	mask uint16
	key  imgui.Key
}{
	{sdl.KMOD_CTRL, imgui.ModCtrl},
	{sdl.KMOD_SHIFT, imgui.ModShift},
	{sdl.KMOD_ALT, imgui.ModAlt},
	{sdl.KMOD_GUI, imgui.ModSuper},
}

// Feed queues an event for ImGui's next frames.
func Feed(event sdl.Event) {
	io := imgui.CurrentIO()
	switch e := event.(type) {
	case *sdl.MouseMotionEvent:
		io.AddMousePosEvent(float32(e.X), float32(e.Y))
	case *sdl.MouseButtonEvent:
		if button, ok := mouseButtons[e.Button]; ok {
			io.AddMousePosEvent(float32(e.X), float32(e.Y))
			io.AddMouseButtonEvent(int32(button), e.State == sdl.PRESSED)
		}
	case *sdl.MouseWheelEvent:
		io.AddMouseWheelEvent(float32(-e.X), float32(e.Y))
	case *sdl.TextInputEvent:
		io.AddInputCharactersUTF8(e.GetText())
	case *sdl.KeyboardEvent:
		for _, modifier := range modifiers {
			io.AddKeyEvent(modifier.key, e.Keysym.Mod&modifier.mask != 0)
		}
		if key, ok := keys[e.Keysym.Sym]; ok {
			io.AddKeyEvent(key, e.State == sdl.PRESSED)
		}
	case *sdl.WindowEvent:
		switch e.Event {
		case sdl.WINDOWEVENT_FOCUS_GAINED, sdl.WINDOWEVENT_FOCUS_LOST:
			io.AddFocusEvent(e.Event == sdl.WINDOWEVENT_FOCUS_GAINED)
		case sdl.WINDOWEVENT_LEAVE:
			io.AddMousePosEvent(-math.MaxFloat32, -math.MaxFloat32)
		}
	}
}

// placeInputMethod has an input method show its candidates at the caret.
func placeInputMethod() {
	if !imgui.CurrentIO().WantTextInput() {
		return
	}
	if caret := imgui.CurrentContext().PlatformImeData(); caret.WantVisible() {
		at := caret.InputPos()
		sdl.SetTextInputRect(&sdl.Rect{X: int32(at.X), Y: int32(at.Y), W: 1, H: int32(caret.InputLineHeight())})
	}
}
