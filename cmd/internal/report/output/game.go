package output

// Watch gives a game's value in the latest frame, to the formats that keep values.
func (f *Files) Watch(name string, value float64) {
	for _, s := range f.streams {
		s.frames.Watch(name, value)
	}
}

// Language names the game's language, to the formats that keep it.
func (f *Files) Language(name string) {
	for _, s := range f.streams {
		s.frames.Language(name)
	}
}
