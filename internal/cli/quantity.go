package cli

import (
	"errors"
	"math"
	"strconv"
	"strings"
	"time"

	"example.com/headstart/net/link"
)

// The parsers here know how a quantity is spelled. What is too much for a link
// is for package link to say.

func parseDelay(text string) (time.Duration, error) {
	d, ok := parseDuration(text, time.Millisecond)
	if !ok {
		return 0, errors.New("want a time of 0 or more, such as 150ms; a bare number is milliseconds")
	}
	return d, nil
}

func parseShare(text string) (link.Share, error) {
	percent, ok := parseNumber(strings.TrimSuffix(fold(text), "%"))
	if !ok {
		return 0, errors.New("want a percentage from 0 to 100, such as 2%")
	}
	return link.Share(percent / 100), nil
}

func parseBurst(text string) (float64, error) {
	packets, ok := parseNumber(text)
	if !ok {
		return 0, errors.New("want a number of packets, such as 3")
	}
	return packets, nil
}

var bitsPer = map[string]link.BitRate{"": 1, "bit": 1, "kbit": 1e3, "mbit": 1e6, "gbit": 1e9}

func parseBitRate(text string) (link.BitRate, error) {
	text = fold(text)
	number := strings.TrimRight(text, "kmgbit")
	unit, known := bitsPer[text[len(number):]]
	rate, ok := parseMultiple(number, unit)
	if !known || !ok {
		return 0, errors.New("want a rate such as 256kbit or 2mbit, or 0 for no limit")
	}
	return rate, nil
}

// parseDuration takes Go's notation, or a bare number of the given unit.
func parseDuration(text string, unit time.Duration) (time.Duration, bool) {
	if d, ok := parseMultiple(text, unit); ok {
		return d, true
	}
	d, err := time.ParseDuration(fold(text))
	return d, err == nil && d >= 0
}

// parseMultiple returns a number times unit, unless that overflows. It rounds
// nothing down to zero, which often means "no limit".
func parseMultiple[T ~int64](text string, unit T) (T, bool) {
	n, ok := parseNumber(text)
	product := math.Round(n * float64(unit))
	if !ok || product >= math.MaxInt64 {
		return 0, false
	}
	if n > 0 {
		product = max(product, 1)
	}
	return T(product), true
}

// parseNumber takes only what is finite and not negative.
func parseNumber(text string) (float64, bool) {
	n, err := strconv.ParseFloat(strings.TrimSpace(text), 64)
	return n, err == nil && n >= 0 && !math.IsInf(n, 0)
}

func fold(text string) string { return strings.ToLower(strings.TrimSpace(text)) }
