package settings

import (
	"errors"
	"fmt"
	"image"
	"math"
	"strconv"
	"strings"
	"time"

	"github.com/stepscope/stepscope/cmd/internal/report/phrase"
)

const week = 7 * 24 * time.Hour

func refuse(cause, want string) error { return errors.New(cause + "; want " + want) }

func parseNumber(text string, least, most float64, want string) (float64, error) {
	n, err := strconv.ParseFloat(text, 64)
	switch {
	case err != nil && !errors.Is(err, strconv.ErrRange), math.IsNaN(n):
		return 0, refuse("not a number", want)
	case n < least || n > most:
		return 0, refuse("out of range", want)
	}
	return n, nil
}

func parseWhole(text string, least, most float64, want string) (float64, error) {
	n, err := parseNumber(text, least, most, want)
	if err == nil && n != math.Trunc(n) {
		return 0, refuse("not a whole number", want)
	}
	return n, err
}

func parseDuration(text string, least, most time.Duration, want string) (time.Duration, error) {
	d, err := time.ParseDuration(strings.ReplaceAll(text, " ", ""))
	if err != nil {
		if _, err := strconv.ParseFloat(text, 64); err == nil {
			return 0, refuse("no unit (ms, s, m or h)", want)
		}
		return 0, refuse("not a duration such as 250ms", want)
	}
	if d < least || d > most {
		return 0, refuse("out of range", want)
	}
	return d, nil
}

func parseSwitch(text string) (bool, error) {
	switch strings.ToLower(text) {
	case "true", "on", "yes", "1":
		return true, nil
	case "false", Off, "no", "0":
		return false, nil
	}
	return false, refuse("not a switch's value", "true or false")
}

func parseFrames(text string) ([]time.Duration, error) {
	const want = "milliseconds from 0 to 604800000 (a week), separated by commas, as in 17,17,1004"
	var frames []time.Duration
	for item := range strings.SplitSeq(text, ",") {
		item = strings.TrimSpace(item)
		ms, err := parseNumber(strings.TrimSuffix(item, "ms"), 0, float64(week/time.Millisecond), want)
		if err != nil {
			return nil, fmt.Errorf("frame %d, %s, is %w", len(frames)+1, phrase.Echo(item), err)
		}
		frames = append(frames, time.Duration(math.Round(ms*float64(time.Millisecond))))
	}
	return frames, nil
}

// SmallestWindow is the least size that the overlay can be laid out in.
var SmallestWindow = image.Pt(320, 240)

func parseSize(text string) (image.Point, error) {
	const most = 8192
	want := fmt.Sprintf("WIDTHxHEIGHT from %dx%d to %dx%[3]d", SmallestWindow.X, SmallestWindow.Y, most)
	w, h, found := strings.Cut(strings.ToLower(text), "x")
	if !found {
		return image.Point{}, refuse("not a size", want)
	}
	width, err := parseWhole(w, float64(SmallestWindow.X), most, want)
	if err != nil {
		return image.Point{}, err
	}
	height, err := parseWhole(h, float64(SmallestWindow.Y), most, want)
	return image.Pt(int(width), int(height)), err
}
