package play

import (
	"slices"
	"strconv"
	"strings"
)

// Key is a key, by the name that users give it and by each engine's. A game's
// own action has only a Name.
type Key struct {
	Name    string `json:"name"`
	Love    string `json:"love"`     // LÖVE's KeyConstant, which is its Scancode too
	Godot   string `json:"godot"`    // for OS.find_keycode_from_string
	DOMKey  string `json:"dom_key"`  // KeyboardEvent.key
	DOMCode string `json:"dom_code"` // KeyboardEvent.code
	KeyCode int    `json:"key_code"` // KeyboardEvent.keyCode
}

var namedKeys = []Key{
	{"space", "space", "Space", " ", "Space", 32},
	{"enter", "return", "Enter", "Enter", "Enter", 13},
	{"escape", "escape", "Escape", "Escape", "Escape", 27},
	{"tab", "tab", "Tab", "Tab", "Tab", 9},
	{"backspace", "backspace", "Backspace", "Backspace", "Backspace", 8},
	{"left", "left", "Left", "ArrowLeft", "ArrowLeft", 37},
	{"up", "up", "Up", "ArrowUp", "ArrowUp", 38},
	{"right", "right", "Right", "ArrowRight", "ArrowRight", 39},
	{"down", "down", "Down", "ArrowDown", "ArrowDown", 40},
	{"shift", "lshift", "Shift", "Shift", "ShiftLeft", 16},
	{"ctrl", "lctrl", "Ctrl", "Control", "ControlLeft", 17},
	{"alt", "lalt", "Alt", "Alt", "AltLeft", 18},
	{"comma", ",", "Comma", ",", "Comma", 188},
	{"period", ".", "Period", ".", "Period", 190},
	{"slash", "/", "Slash", "/", "Slash", 191},
	{"minus", "-", "Minus", "-", "Minus", 189},
	{"equals", "=", "Equal", "=", "Equal", 187},
}

// Keys returns every key.
func Keys() []Key {
	keys := slices.Clone(namedKeys)
	for c := 'A'; c <= 'Z'; c++ {
		lower := strings.ToLower(string(c))
		keys = append(keys, Key{lower, lower, string(c), lower, "Key" + string(c), int(c)})
	}
	for c := '0'; c <= '9'; c++ {
		keys = append(keys, Key{string(c), string(c), string(c), string(c), "Digit" + string(c), int(c)})
	}
	for n := 1; n <= 12; n++ {
		upper := "F" + strconv.Itoa(n)
		keys = append(keys, Key{strings.ToLower(upper), strings.ToLower(upper), upper, upper, upper, 111 + n})
	}
	return keys
}

// KeyNames lists the keys for a message.
func KeyNames() string {
	var names []string
	for _, key := range namedKeys {
		names = append(names, key.Name)
	}
	return strings.Join(names, ", ") + ", a to z, 0 to 9, f1 to f12"
}
