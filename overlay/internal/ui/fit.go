package ui

import "sort"

// Fit returns a line of text, cut with an ellipsis if it is too wide.
func Fit(text string, width float32) string {
	if Width(text) <= width {
		return text
	}
	letters := []rune(text)
	tooMany := sort.Search(len(letters), func(n int) bool { return Width(string(letters[:n])+"…") > width })
	return string(letters[:max(tooMany-1, 0)]) + "…"
}
