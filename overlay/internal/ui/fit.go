package ui

import "sort"

// Fit returns a line of text, cut with an ellipsis if it is too wide.
func Fit(text string, width float32) string {
	return shorten(text, func(text string) bool { return Width(text) <= width })
}

func shorten(text string, fits func(string) bool) string {
	if text == "" || fits(text) {
		return text
	}
	letters := []rune(text)
	tooMany := sort.Search(len(letters), func(n int) bool { return !fits(string(letters[:n]) + "…") })
	return string(letters[:max(tooMany-1, 0)]) + "…"
}
