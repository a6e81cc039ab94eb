// Package expect holds a run's result to conditions such as dropped_ms<100, so
// that a script or a CI job can fail on them.
package expect

import (
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/stepscope/stepscope/cmd/internal/report/phrase"
	"github.com/stepscope/stepscope/cmd/internal/study"
)

var operators = map[string]func(measured, value float64) bool{
	"<":  func(measured, value float64) bool { return measured < value },
	"<=": func(measured, value float64) bool { return measured <= value },
	"=":  func(measured, value float64) bool { return measured == value },
	">=": func(measured, value float64) bool { return measured >= value },
	">":  func(measured, value float64) bool { return measured > value },
}

// operatorMarks includes the ! of !=, so that the error is about the operator.
const operatorMarks = "<=>!"

// List is the conditions of one command line.
type List []condition

type condition struct {
	text  string // as the user gave it
	key   key
	holds func(measured, value float64) bool
	value float64
}

// Parse reads the arguments of --expect, each of the form KEY<VALUE.
func Parse(texts []string) (List, error) {
	var list List
	for _, text := range texts {
		c, err := parse(text)
		if err != nil {
			return nil, fmt.Errorf("--expect %s: %w", phrase.Echo(text), err)
		}
		list = append(list, c)
	}
	return list, nil
}

func parse(text string) (condition, error) {
	at := strings.IndexAny(text, operatorMarks)
	if at < 0 {
		return condition{}, errors.New("no comparison; want one such as 'dropped_ms<100', in quotes, or the shell takes < and > for itself")
	}
	value := strings.TrimLeft(text[at:], operatorMarks)
	operator := text[at : len(text)-len(value)]

	c := condition{text: text, holds: operators[operator]}
	var err error
	if c.key, err = findKey(strings.TrimSpace(text[:at])); err != nil {
		return condition{}, err
	}
	if c.holds == nil {
		return condition{}, fmt.Errorf("%s is not a comparison; want <, <=, =, >= or >", phrase.Echo(operator))
	}
	c.value, err = c.key.parse(strings.TrimSpace(value))
	return c, err
}

func findKey(name string) (key, error) {
	all := keys()
	names := make([]string, len(all))
	for i, k := range all {
		names[i] = k.name
	}
	if i := slices.Index(names, name); i >= 0 {
		return all[i], nil
	}
	return key{}, fmt.Errorf("%s is not a number or verdict of the result; the nearest is %s, of %s",
		phrase.Echo(name), nearest(name, names), strings.Join(names, ", "))
}

// nearest sets the unit aside, since it is easily left out.
func nearest(name string, names []string) string {
	bare := make([]string, len(names))
	for i := range names {
		bare[i] = strings.TrimSuffix(names[i], "_ms")
	}
	return names[slices.Index(bare, phrase.Nearest(strings.TrimSuffix(name, "_ms"), bare))]
}

// Check returns an error with a line for each condition that the result misses,
// and for each reason why the run cannot vouch for those that it meets.
func (l List) Check(result study.Result) error {
	if len(l) == 0 {
		return nil
	}
	var misses []error
	miss := func(format string, args ...any) { misses = append(misses, fmt.Errorf("--expect "+format, args...)) }
	for _, c := range l {
		if measured, text := c.key.read(result); !result.Knows(c.key.name) {
			miss("%s failed: could not see %s, since the game told only its frame times", phrase.Echo(c.text), c.key.name)
		} else if !c.holds(measured, c.value) {
			miss("%s failed: %s is %s", phrase.Echo(c.text), c.key.name, text)
		}
	}
	if result.UnseenStalls > 0 {
		miss("failed: %s showed in no frame, so the run did not test it; the run ended too soon, or the game skips long frames",
			phrase.Count(result.UnseenStalls, "injected stall"))
	}
	if result.LostFrames > 0 && !slices.ContainsFunc(l, func(c condition) bool { return c.key.name == "lost_frames" }) {
		miss("failed: the game ran %s that did not reach the scope, and may have been the worst; to allow some, add a condition on lost_frames",
			phrase.Count(int(result.LostFrames), "frame"))
	}
	if result.EndedEarly && !slices.ContainsFunc(l, func(c condition) bool { return c.key.verdict }) {
		miss("failed: the run was given up as a spiral after %s, so its figures are not of the whole run; to allow that, add a condition on verdict",
			phrase.Ms(result.RealMs))
	}
	return errors.Join(misses...)
}
