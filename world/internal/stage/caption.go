package stage

import "fmt"

// Caption is a label's text with a number in it. It is formatted again only
// when it changes, so that a steady frame does not allocate.
type Caption struct {
	format, text string
	value        float64
}

// Of returns the value in a format that has one floating-point verb.
func (c *Caption) Of(format string, value float64) string {
	if format != c.format || value != c.value {
		*c = Caption{format, fmt.Sprintf(format, value), value}
	}
	return c.text
}
