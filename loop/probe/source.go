package probe

import _ "embed"

// The linker leaves these out of a game that does not call Source.
var (
	//go:embed stepscope.lua
	loveSource string
	//go:embed stepscope.rs
	rustSource string
	//go:embed stepscope.h
	cSource string
)

// Source returns the one source file of the probe for "love" (stepscope.lua),
// "rust" (stepscope.rs) or "c" (stepscope.h).
func Source(name string) (text string, ok bool) {
	switch name {
	case "love":
		return loveSource, true
	case "rust":
		return rustSource, true
	case "c":
		return cSource, true
	}
	return "", false
}
