package ui

import (
	"iter"
	"strings"
	"unicode"
	"unicode/utf8"
)

// Wrap breaks words into lines no wider than width: at spaces, between Chinese
// characters, and inside a word if it must.
func (p *Pen) Wrap(words string, width float64, s Style) []string {
	var lines []string
	line := ""
	add := func(piece string) {
		if line != "" && p.Width(strings.TrimSuffix(line+piece, " "), s) > width {
			lines, line = append(lines, strings.TrimSuffix(line, " ")), ""
		}
		line += piece
	}
	for piece := range unbreakable(oneLine(words)) {
		if p.Width(strings.TrimSuffix(piece, " "), s) <= width {
			add(piece)
			continue
		}
		if line != "" {
			lines, line = append(lines, strings.TrimSuffix(line, " ")), ""
		}
		for _, r := range piece {
			add(string(r))
		}
	}
	return append(lines, line)
}

// oneLine joins lines, and leaves one space between words. Chinese has none where a line ended.
func oneLine(words string) string {
	var joined strings.Builder
	for line := range strings.Lines(words) {
		if line = strings.Join(strings.Fields(line), " "); line == "" {
			continue
		}
		before, _ := utf8.DecodeLastRuneInString(joined.String())
		after, _ := utf8.DecodeRuneInString(line)
		if joined.Len() > 0 && !closeUp(before, after) {
			joined.WriteByte(' ')
		}
		joined.WriteString(line)
	}
	return joined.String()
}

// closeUp reports whether two characters are written with no space between them.
func closeUp(a, b rune) bool {
	return isChinese(a) && (isChinese(b) || unicode.IsPunct(a) || unicode.IsPunct(b)) || isChinese(b) && (unicode.IsPunct(b) || a == '”')
}

// unbreakable yields the pieces between which a line may end, each with the space that follows it.
func unbreakable(line string) iter.Seq[string] {
	return func(yield func(string) bool) {
		start, before := 0, rune(0)
		for i, r := range line {
			if i > 0 && mayBreak(before, r) {
				if !yield(line[start:i]) {
					return
				}
				start = i
			}
			before = r
		}
		yield(line[start:])
	}
}

// mayBreak reports whether a line may end between two characters. Punctuation stays with the character that it opens or closes.
func mayBreak(a, b rune) bool {
	bound := b == ' ' || unicode.In(a, unicode.Ps, unicode.Pi) || unicode.In(b, unicode.Pe, unicode.Pf, unicode.Po)
	return a == ' ' || (isChinese(a) || isChinese(b)) && !bound
}
