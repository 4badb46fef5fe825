// Package status draws the bar's segments and publishes them as tmux options.
package status

import (
	"strconv"
	"strings"

	"bed-down/internal/config"
	"bed-down/internal/gauge"
	"bed-down/internal/session"
	"bed-down/internal/transcript"
	"bed-down/internal/words"
	"bed-down/tmux"
)

const gaugeCells = 5

type glyphs struct {
	full, empty, compacted string
	marks                  [3]string // by gauge.Level
}

var (
	unicodeGlyphs = glyphs{"▰", "▱", "┄", [3]string{"○", "◐", "●"}}
	asciiGlyphs   = glyphs{"=", ".", "~", [3]string{".", "+", "!"}}
)

// Look draws segments as a pane's options ask.
type Look config.Values

// Segment draws a session, such as "▰▰▰▰▱ 86% SOON".
func (l Look) Segment(s *session.Session) string {
	glyph, tokens := l.glyphs(), s.Reading.Tokens
	bar, percent, count, verdict, colour := strings.Repeat(glyph.empty, gaugeCells), "", "", string(s.Reading.State), config.ColourUnknown
	switch s.Reading.State {
	case transcript.Measured:
		figure := s.Limits.Figure(tokens)
		filled := int(min(figure, 100)) * gaugeCells / 100
		bar = strings.Repeat(glyph.full, filled) + strings.Repeat(glyph.empty, gaugeCells-filled)
		percent, count = strconv.FormatInt(figure, 10)+"%", words.Rounded(tokens)
		verdict, colour = s.Limits.Step(tokens), colourOf(s.Level())
	case transcript.Compacted:
		bar = strings.Repeat(glyph.compacted, gaugeCells)
	case transcript.Fresh:
	}
	return l.paint(colour, fill(config.Values(l).Text(config.Format), map[string]string{
		"gauge": bar, "percent": percent, "tokens": count, "verdict": verdict,
		"budget": words.Rounded(s.Limits.Budget), "name": tmux.Literal(words.OneLine(s.Name)),
	}))
}

// Unknown draws a client whose size cannot be told.
func (l Look) Unknown() string {
	return l.paint(config.ColourUnknown, "context ?")
}

// Mark draws a window's worst level.
func (l Look) Mark(level gauge.Level) string {
	return l.paint(colourOf(level), l.glyphs().marks[level])
}

// Tally counts the sessions that need a person.
type Tally struct{ Now, Soon, Waiting int }

// Summary draws a tally, such as "1 NOW 2 SOON", or nothing if all is well.
func (l Look) Summary(tally Tally) string {
	now, soon := "NOW", "SOON"
	if strings.EqualFold(config.Values(l).Text(config.Scale), string(gauge.Hull)) {
		now, soon = "Red", "Amber"
	}
	var parts []string
	add := func(count int, label string, colour config.Option) {
		if count > 0 {
			parts = append(parts, l.paint(colour, strconv.Itoa(count)+" "+label))
		}
	}
	add(tally.Now, now, config.ColourNow)
	add(tally.Soon, soon, config.ColourSoon)
	add(tally.Waiting, "waiting", config.ColourWaiting)
	return strings.Join(parts, " ")
}

func (l Look) glyphs() *glyphs {
	if ascii, _ := config.Values(l).Switch(config.ASCII); ascii {
		return &asciiGlyphs
	}
	return &unicodeGlyphs
}

func colourOf(level gauge.Level) config.Option {
	return [...]config.Option{config.ColourOK, config.ColourSoon, config.ColourNow}[level]
}

// paint styles text, then returns to the style that the theme had there.
func (l Look) paint(colour config.Option, text string) string {
	style := strings.TrimSuffix(strings.TrimPrefix(strings.TrimSpace(config.Values(l).Text(colour)), "#["), "]")
	switch {
	case style == "none", style == "default":
		return text
	case !strings.ContainsAny(style, "=, "):
		style = "fg=" + style
	}
	return "#[push-default]#[" + style + "]" + text + "#[default]#[pop-default]"
}

// fill replaces each {field}. An empty field takes the space after it along.
func fill(format string, fields map[string]string) string {
	var text strings.Builder
	for {
		before, rest, opened := strings.Cut(format, "{")
		text.WriteString(before)
		if !opened {
			return text.String()
		}
		name, after, closed := strings.Cut(rest, "}")
		value, known := fields[name]
		switch {
		case !closed || !known:
			value, after = "{", rest
		case value == "":
			after = strings.TrimPrefix(after, " ")
		}
		text.WriteString(value)
		format = after
	}
}
