package screen

import "github.com/veandco/go-sdl2/sdl"

// Latin returns the key that a press stands for in a shortcut. That is the key
// as the layout names it. But where the layout lacks a shortcut's key, as Russian
// lacks X, the key in its place on a US keyboard stands in.
func Latin(key sdl.Keysym) sdl.Keycode {
	return latin(key, func(code sdl.Keycode) bool { return sdl.GetScancodeFromKey(code) != sdl.SCANCODE_UNKNOWN })
}

var usPunctuation = map[sdl.Scancode]sdl.Keycode{
	sdl.SCANCODE_PERIOD: sdl.K_PERIOD, sdl.SCANCODE_MINUS: sdl.K_MINUS, sdl.SCANCODE_EQUALS: sdl.K_EQUALS,
}

func latin(key sdl.Keysym, inLayout func(sdl.Keycode) bool) sdl.Keycode {
	us, placed := usPunctuation[key.Scancode]
	if key.Scancode >= sdl.SCANCODE_A && key.Scancode <= sdl.SCANCODE_Z {
		us, placed = sdl.K_a+sdl.Keycode(key.Scancode-sdl.SCANCODE_A), true
	}
	switch code := key.Sym; {
	case code >= sdl.K_a && code <= sdl.K_z, code == sdl.K_PERIOD, code == sdl.K_MINUS, code == sdl.K_EQUALS, code == sdl.K_PLUS:
		return code
	case placed && !inLayout(us):
		return us
	case code == sdl.K_SEMICOLON && key.Mod&sdl.KMOD_SHIFT != 0 && !inLayout(sdl.K_PERIOD):
		return sdl.K_PERIOD // as French types it
	}
	return key.Sym
}

// SetTyping turns text input on or off. While it is on, an input method for
// Chinese, Japanese or Korean takes the letter keys for itself.
func SetTyping(on bool) {
	switch {
	case on == sdl.IsTextInputActive():
	case on:
		sdl.StartTextInput()
	default:
		sdl.StopTextInput()
	}
}

// typeOnlyInFields turns text input off, and on again the moment that SDL reads a
// click. It may be on a field, and SDL would throw away the text that came with it.
func typeOnlyInFields() {
	SetTyping(false)
	sdl.AddEventWatchFunc(func(event sdl.Event, _ any) bool {
		if event.GetType() == sdl.MOUSEBUTTONDOWN {
			SetTyping(true)
		}
		return true
	}, nil)
}
